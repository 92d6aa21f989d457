"""Small pictures: outcome bands and the attitude ladder."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.players.percentages import agreeing

from .. import theme
from .text import CENTRE, draw_line, tip

_MOST_PIPS = 12
_LADDER_SCALES = (1, 0.92, 0.84, 0.76)


def pips(done: int, of: int, mark: str = "●") -> str:
    """Progress as a row of marks, such as ●●○."""
    if of > _MOST_PIPS:
        return f"{done} of {of}"
    return (mark * min(done, of)).ljust(of, "○")


def sideways_step(event: QKeyEvent) -> int:
    """-1 for the Left key, 1 for Right, and 0 for any other."""
    if event.key() == Qt.Key.Key_Left:
        return -1
    return 1 if event.key() == Qt.Key.Key_Right else 0


class Band(NamedTuple):
    names: tuple[str, ...]  # longest first; the first that fits is written
    tone: str
    chance: Fraction


def draw_bands(painter: QPainter, box: QRectF, bands: Sequence[Band], headline: Fraction | None = None) -> None:
    """Draws a bar split among outcomes by their chances, each with as much of its label as fits.

    The figures add up to 100, and agree with the `headline` chance that is written elsewhere.
    """
    outline = QPainterPath()
    outline.addRoundedRect(box, box.height() / 7, box.height() / 7)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.INK))
    metrics = painter.fontMetrics()
    left = box.left()
    fills = theme.spread_fills([band.tone for band in bands])
    figures = agreeing([band.chance for band in bands], headline)
    for (names, _, chance), fill, figure in zip(bands, fills, figures, strict=True):
        if not chance:
            continue
        band = QRectF(left, box.top(), float(chance) * box.width(), box.height())
        shape = QPainterPath()
        shape.addRect(band.adjusted(0, 0, -1, 0))
        painter.fillPath(outline.intersected(shape), fill)
        labels = [*(f"{name}: {figure}" for name in names), figure]
        fitting = (label for label in labels if metrics.horizontalAdvance(label) < band.width() - 4)
        painter.drawText(band, CENTRE, next(fitting, ""))
        left = band.right()
    painter.restore()


class Strip(QWidget):
    def __init__(self, name: str, height: float) -> None:
        super().__init__()
        self._height = height
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(self._height))


class Ladder(Strip):
    """The steps of attitude, with the present one lit. A click or an arrow key sets it by hand."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__("Attitude ladder", 1.9)
        self._choose = choose
        self.steps: Sequence[str] = ()
        self.step = ""
        self._tone = "neutral"
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tip("Click a step to set the attitude by hand."))

    def put(self, steps: Sequence[str], step: str, tone: str) -> None:
        self._tone = tone
        self.steps = steps
        self.step = step
        self.setAccessibleDescription(step)
        self.update()

    def _text_scale(self) -> float:
        fitting = (scale for scale in _LADDER_SCALES if sum(self._widths(scale)) <= self.width())
        return next(fitting, _LADDER_SCALES[-1])

    def _widths(self, scale: float) -> list[int]:
        return [
            QFontMetrics(theme.font(scale, bold=step == self.step)).horizontalAdvance(step) + 7 for step in self.steps
        ]

    def boxes(self) -> dict[str, QRect]:
        widths = self._widths(self._text_scale())
        spare_each = (self.width() + 2 - sum(widths)) // max(1, len(widths))
        boxes = {}
        left = 0
        for step, width in zip(self.steps, widths, strict=True):
            boxes[step] = QRect(left, 0, width + spare_each - 2, self.height())
            left += width + spare_each
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self._text_scale()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for step, box in self.boxes().items():
                lit = step == self.step
                painter.setPen(theme.colour("text") if lit and self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.FILLS[self._tone]) if lit else theme.colour("control"))
                painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
                painter.setFont(theme.font(scale, bold=lit))
                painter.setPen(QColor(theme.INK) if lit else theme.colour("muted"))
                draw_line(painter, box, step, CENTRE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for step, box in self.boxes().items():
            if box.contains(event.position().toPoint()) and step != self.step:
                self._choose(step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = sideways_step(event)
        if move:
            place = self.steps.index(self.step) + move
            if 0 <= place < len(self.steps):
                self._choose(self.steps[place])
                return
        super().keyPressEvent(event)
