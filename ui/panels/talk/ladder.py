"""The upright ladder of attitudes, and the marks of progress."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.players.percentages import percentages
from gmscreen.rules.talk import TalkRules

from ... import theme
from ...widgets.board import INSET, Board, BoardTile, text_width, wash, write
from ...widgets.text import RIGHT, tip

_MOST_PIPS = 6


class Rung(NamedTuple):
    """One attitude. Its name has all the room that it needs, and its cost has what is left."""

    attitude: str
    cost: str
    chance: str
    chance_tone: str
    tone: str  # empty unless the NPC stands here
    name_width: int
    is_top: bool
    is_bottom: bool

    @property
    def spoken(self) -> str:
        parts = (f"{self.attitude} (now)" if self.tone else self.attitude, self.cost, self.chance)
        return ", ".join(filter(None, parts))

    def paint(self, painter: QPainter, box: QRect) -> None:
        if self.tone:
            wash(painter, box, theme.tint(self.tone))
        self._paint_rail(painter, box)
        words = box.adjusted(INSET + theme.em(1.4), 0, -INSET, 0)
        write(painter, words, self.attitude, self.tone or "text", bold=bool(self.tone))
        write(painter, words, self.chance, self.chance_tone, bold=True, align=RIGHT)
        cost = words.adjusted(self.name_width + theme.em(0.8), 0, -text_width(f" {self.chance}", bold=True), 0)
        write(painter, cost, self.cost, "text" if self.tone else "muted", 0.92)

    def _paint_rail(self, painter: QPainter, box: QRect) -> None:
        centre = QPointF(box.left() + INSET + theme.em(0.4), box.top() + box.height() / 2)
        top = centre.y() if self.is_top else box.top()
        bottom = centre.y() if self.is_bottom else box.bottom() + 1
        if not self.tone:
            painter.setPen(QPen(theme.colour("line"), 2, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(QPointF(centre.x(), top), QPointF(centre.x(), bottom))
        radius = theme.em(0.38)
        painter.setPen(QPen(theme.tint(self.tone), radius * 1.4) if self.tone else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(self.tone or "line"))
        painter.drawEllipse(centre, radius, radius)


class Ladder(Board):
    """The attitudes, with the best on top and the present one lit. Choosing a rung sets it by hand."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__("Attitude ladder", (1.5, 2.3))
        self._choose = choose
        self.step = ""

    def put(self, rules: TalkRules, now: str, landings: Mapping[str, Fraction]) -> None:
        """`landings` is the chance of each attitude after a roll, if there is one that moves it."""
        self.step = now
        steps = rules.ladder
        start = steps.index(now)
        chances = [landings.get(step, Fraction(0)) for step in steps]
        figures = percentages(chances, range(start + 1, len(steps))) if landings else [""] * len(steps)
        name_width = max(text_width(step, bold=True) for step in steps)
        totals = rules.lowest_totals(now)
        rows = []
        for place, step in enumerate(steps):
            is_top = place == len(steps) - 1
            figure = figures[place] if chances[place] else ""
            tone = rules.tone(step) if step == now else ""
            move_tone = _tone_of_move(place - start, is_top)
            rung = Rung(step, rules.cost(step), figure, move_tone, tone, name_width, is_top, place == 0)
            about = [f"{step}: {rung.cost}"]
            if step in totals:
                about.append(f"It takes a total of {totals[step]}.")
            if step != now:
                about.append("Click to set this attitude by hand.")
            rows.append([BoardTile(rung, None if step == now else partial(self._choose, step), "\n".join(about))])
        self.fill(rows[::-1])


def _tone_of_move(steps: int, is_top: bool) -> str:
    if steps > 1 or is_top:
        return "strong"
    return {1: "moderate", 0: "weak"}.get(steps, "failure")


class ProgressPips(QWidget):
    """How near the conflict is to being resolved. It is empty under rules that count no progress."""

    def __init__(self) -> None:
        super().__init__()
        self._done = 0
        self._needed = 0
        self.setAccessibleName("Progress")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def put(self, done: int, needed: int) -> None:
        if (done, needed) == (self._done, self._needed):
            return
        self._done = done
        self._needed = needed
        self.setAccessibleDescription(f"{done} of {needed}")
        self.setToolTip(tip(f"{done} of the {needed} steps that resolve the conflict") if needed else "")
        self.updateGeometry()
        self.update()

    def _marks_width(self) -> int:
        return self._needed * theme.em(1.05) if self._needed <= _MOST_PIPS else text_width("20 of 20")

    def sizeHint(self) -> QSize:
        return QSize(text_width("Resolved  ", 0.92) + self._marks_width() + INSET if self._needed else 0, theme.em(1))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._needed:
            return
        is_resolved = self._done >= self._needed
        tone = "strong" if is_resolved else "accent"
        box = self.rect().adjusted(0, 0, -INSET, 0)
        words = box.adjusted(0, 0, -self._marks_width() - 3, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            word = "Resolved" if is_resolved else "Progress"
            write(painter, words, word, tone if is_resolved else "muted", 0.92, align=RIGHT)
            if self._needed > _MOST_PIPS:
                write(painter, box, self.accessibleDescription(), tone, align=RIGHT)
                return
            painter.setPen(QPen(theme.colour(tone), 1.2))
            for place in range(self._needed):
                painter.setBrush(theme.colour(tone) if place < self._done else Qt.BrushStyle.NoBrush)
                centre = QPointF(words.right() + 4 + (place + 0.55) * theme.em(1.05), self.height() / 2)
                painter.drawEllipse(centre, theme.em(0.33), theme.em(0.33))
