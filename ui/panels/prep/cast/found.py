"""The library's creatures as rows, each with the party's chance against one more of it."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from gmscreen.model.kinds import Kind
from gmscreen.rules.ruleset import RuleSet

from .... import theme
from ....widgets.row_list import RowList
from ....widgets.text import RIGHT, draw_line
from . import words
from .here import draw_icon

_WAITING = "…"


class Chance(NamedTuple):
    """The party's chance as a row shows it, or a dash with the reason in `tip`."""

    text: str
    tone: str
    tip: str
    word: str = ""  # for the risk


# A text stands for an NPC of that name who has no numbers.
Offer = Kind | str


def add_box(box: QRect) -> QRect:
    """The part of a row that adds its creature. The rest opens the stat block."""
    return QRect(box.right() - theme.em(2.8), box.top(), theme.em(2.8), box.height())


class FoundList(RowList[Offer]):
    """The current row is the one that Enter adds."""

    taken = Signal(object)
    opened = Signal(object)
    sight_changed = Signal()  # Other rows may have come into sight.

    def __init__(self, rules: RuleSet) -> None:
        super().__init__("Creatures in the library")
        self.rules = rules
        self.chances: dict[int, Chance] = {}  # by the `id` of a row's kind
        self.is_lending = False  # whether a row gives its numbers to an NPC, and adds nobody
        self.many = 1  # how many a row adds
        self.setUniformItemSizes(True)
        self.verticalScrollBar().valueChanged.connect(self.sight_changed)
        self.selectionModel().currentChanged.connect(lambda: self.viewport().update())

    def kinds_in_sight(self) -> list[Kind]:
        height = self.row_height("")
        top = self.verticalScrollBar().value()
        rows = self.rows[top // height : (top + self.viewport().height()) // height + 1]
        return [row for row in rows if isinstance(row, Kind)]

    def row_height(self, row: Offer) -> int:
        return theme.em(3.2)

    def paint_row(self, painter: QPainter, box: QRect, row: Offer, is_hovered: bool) -> None:
        if row is self.current_row or is_hovered:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("chosen" if row is self.current_row else "control"))
            painter.drawRoundedRect(box, 6, 6)
        draw_icon(painter, add_box(box), "check" if self.is_lending else "plus")
        inner = QRect(box.left() + 8, box.top() + 3, add_box(box).left() - box.left() - 8, box.height() - 6)
        painter.setFont(theme.font())
        if isinstance(row, Kind) and not self.is_lending:
            chance = self.chances.get(id(row), Chance(_WAITING, "muted", ""))
            painter.setPen(theme.colour(chance.tone))
            draw_line(painter, inner.adjusted(0, 0, 0, -inner.height() // 2), chance.text, RIGHT)
            painter.setFont(theme.font(0.85))
            draw_line(painter, inner.adjusted(0, inner.height() // 2, 0, 0), chance.word, RIGHT)
            inner.setRight(inner.right() - theme.metrics(0.85).horizontalAdvance("Walkover") - 6)
            painter.setFont(theme.font())
        self._paint_names(painter, inner, row)

    def _paint_names(self, painter: QPainter, box: QRect, row: Offer) -> None:
        name, challenge, details = self._texts(row)
        top = box.adjusted(0, 0, 0, -box.height() // 2)
        room = top.width() - theme.metrics(0.92).horizontalAdvance(challenge) - 6
        width = min(room, theme.metrics().horizontalAdvance(name) + 1)
        painter.setPen(theme.colour("text"))
        draw_line(painter, QRect(top.left(), top.top(), width, top.height()), name)
        painter.setFont(theme.font(0.92))
        painter.setPen(theme.colour("muted"))
        draw_line(painter, top.adjusted(width + 5, 1, 0, 0), challenge)
        draw_line(painter, box.adjusted(0, box.height() // 2, 0, 0), details)

    def _texts(self, row: Offer) -> tuple[str, str, str]:
        if isinstance(row, str):
            return f"An NPC called “{row}”", "", "A name is enough. Numbers can wait."
        name = row.name if self.many == 1 else f"{self.many} × {row.name}"
        return name, words.challenge(row), words.summary(self.rules, row)

    def words(self, row: Offer) -> str:
        chance = self.chances.get(id(row))
        return ", ".join(filter(None, (*self._texts(row), chance.tip if chance else "")))

    def tip_at(self, row: Offer, box: QRect, point: QPoint) -> str:
        if isinstance(row, str) or add_box(box).contains(point):
            many = "one" if self.many == 1 or isinstance(row, str) else self.many
            return "Take these numbers (Enter)" if self.is_lending else f"Add {many} to the scene (Enter)"
        chance = self.chances.get(id(row))
        lines = (row.name, words.summary(self.rules, row), chance.tip if chance else "", "Click to read its stat block")
        return "\n".join(filter(None, lines))

    def use(self, row: Offer, box: QRect, point: QPoint | None) -> None:
        if point is None or isinstance(row, str) or add_box(box).contains(point):
            self.taken.emit(row)
        else:
            self.opened.emit(row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.sight_changed.emit()
