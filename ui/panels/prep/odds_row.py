"""One obstacle among Prep's checks: its name, who is best at it, and its odds as a bar."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.advice.obstacles import Obstacle
from gmscreen.formatting import exactly, percent
from gmscreen.rules.outcome import Outcome

from ... import theme
from ...charts.figure import outcome_word
from ...widgets.arranging import column, row
from ...widgets.buttons import PaintedButton
from ...widgets.drawn import Strip
from ...widgets.text import CENTRE, LEFT, RIGHT, Text, short, tip

_WAITING_OPACITY = 0.3
_BEFORE_THE_NAME = {"concealed": "Find ", "route": "Journey to "}


def _parts(obstacle: Obstacle) -> list[tuple[str, str, Fraction]]:
    """The name, tone and share of each filled part of the bar: the grades of success, or else the one chance."""
    best = obstacle.best
    chance = best.chance if best else obstacle.chance or Fraction(0)
    shares: dict[Outcome, Fraction] = best.shares if best and obstacle.part not in ("concealed", "disarm") else {}
    grades = [(outcome_word(each), each.tone, share) for each, share in shares.items() if each.success]
    if len(grades) > 1 and sum(share for _, _, share in grades) == chance:
        return list(reversed(grades))
    return [("", "strong", chance)]


class _ChanceBar(Strip):
    """A chance as the filled part of a track. Its figure is written in it or, if that is too short, after it."""

    def __init__(self) -> None:
        super().__init__("Chance of success", 1.5)
        self.parts: list[tuple[str, str, Fraction]] = []

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(0.88, bold=True))
            track = QPainterPath()
            track.addRoundedRect(self.rect(), 4, 4)
            painter.fillPath(track, theme.colour("control"))
            painter.setClipPath(track)
            painter.setOpacity(1 if self.isEnabled() else _WAITING_OPACITY)
            left = 0.0
            for (name, _, share), fill in zip(self.parts, self._fills(), strict=True):
                box = QRectF(left, 0, float(share) * self.width(), self.height())
                painter.fillRect(box.adjusted(0, 0, -1 if 0 < share < 1 else 0, 0), fill)
                if self.isEnabled():
                    self._write(painter, box, name, percent(share))
                left = box.right()

    def _fills(self) -> list[QColor]:
        return theme.spread_fills([tone for _, tone, _ in self.parts])

    def _write(self, painter: QPainter, box: QRectF, name: str, figure: str) -> None:
        labels = (f"{name} {figure}".strip(), figure)
        fitting = [each for each in labels if painter.fontMetrics().horizontalAdvance(each) < box.width() - 4]
        if fitting:
            painter.setPen(QColor(theme.INK))
            painter.drawText(box, CENTRE, fitting[0])
        elif len(self.parts) == 1:
            painter.setPen(theme.colour("text"))
            painter.drawText(QRectF(box.right() + 6, 0, self.width(), box.height()), LEFT, figure)


class ObstacleRow(PaintedButton):
    """A click or Enter opens it. It is checked while it is open."""

    def __init__(self) -> None:
        super().__init__()
        self._name = Text(bold=True)
        self._target = Text()
        self._target.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._best = Text(tone="muted", scale=0.92, align=RIGHT)
        self._best.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._bar = _ChanceBar()
        self._note = Text(tone="muted", scale=0.92, wrap=True)
        self._has_figures = False
        layout = column(row(self._name, self._target, 1, self._best, gap=7), self._bar, self._note, gap=3)
        layout.setContentsMargins(6, 4, 6, 5)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def put(self, obstacle: Obstacle, target: str, short_names: Mapping[str, str]) -> None:
        best = obstacle.best
        party = obstacle.party
        name = f"{_BEFORE_THE_NAME.get(obstacle.part, '')}{obstacle.name}"
        self._name.put(name)
        self._target.put(short(target, 16))
        self._best.put(f"{short_names.get(best.who, best.who)} is best, {percent(best.chance)}" if best else "")
        self._bar.parts = _parts(obstacle)
        self._bar.setEnabled(True)
        self._bar.setVisible(obstacle.chance is not None)
        self._bar.update()
        together = f"{party.meaning}: {percent(party.chance)}" if party else ""
        has_bar = obstacle.chance is not None
        notes = (together if has_bar else obstacle.refused or obstacle.about, *obstacle.warnings)
        note = " · ".join(filter(None, notes))
        self._note.put(note[:1].upper() + note[1:], "weak" if obstacle.refused or obstacle.warnings else "muted")
        if note or not self.isChecked():  # An open row does not shrink, or − and + would move from under the mouse.
            self._note.setVisible(bool(note))
        self._has_figures = has_bar
        grades = (f"{outcome.label}: {exactly(share)}" for outcome, share in best.shares.items()) if best else ()
        self.setToolTip(tip("\n".join((obstacle.about, *((best.text,) if best else ()), *grades))))
        self.setAccessibleName(obstacle.name)
        self.setAccessibleDescription(f"{name} {target}. {self._best.text()}. {note}")

    def wait(self) -> None:
        """Take out the figures, which no longer hold. The row keeps its size."""
        if self._has_figures:
            self._bar.setEnabled(False)
            self._best.put("…")
            self._note.put("…" if self._note.text() else "", "muted")
            self.setToolTip("")

    def nextCheckState(self) -> None:
        """Keeps a click from toggling it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour("text") if self.hasFocus() else Qt.PenStyle.NoPen)
            if self.isChecked() or self.underMouse():
                painter.setBrush(theme.colour("chosen") if self.isChecked() else theme.tint("line"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
