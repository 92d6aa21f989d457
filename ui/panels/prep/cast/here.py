"""The list of who is in the scene: a row for each group, with − and +."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter

from gmscreen.features.scenes.groups import CreatureGroup, goodwill
from gmscreen.model.campaign import Campaign

from .... import icons, theme
from ....widgets.row_list import RowList
from ....widgets.text import CENTRE, badge_width, draw_badge, draw_line
from . import words

NO_NUMBERS = "No numbers"


class HereRow(NamedTuple):
    group: CreatureGroup
    figures: str
    badges: tuple[tuple[str, str], ...]  # each with its tone


class GroupRowParts(NamedTuple):
    """Where the parts of a row are."""

    text: QRect
    menu: QRect
    fewer: QRect
    many: QRect
    more: QRect


def here_row(campaign: Campaign, group: CreatureGroup) -> HereRow:
    who = group.plainest
    badges = []
    if who.sheet.number("hp") is None:
        badges.append((NO_NUMBERS, "weak"))
    if who.ally:
        badges.append(("Ally", "strong"))
    elif attitude := goodwill(campaign, who):
        badges.append((attitude.title(), "moderate"))
    if who.unseen:
        badges.append(("Unseen", "muted"))
    if fallen := sum(each.fallen for each in group.members):
        badges.append((f"{fallen} down", "muted"))
    return HereRow(group, words.figures(campaign.rules, who.sheet), tuple(badges))


def parts_of(box: QRect) -> GroupRowParts:
    side = theme.em(2)
    more = QRect(box.right() - side - 7, box.center().y() - side // 2 + 1, side, side)
    many = QRect(more.left() - theme.em(1.5), more.top(), theme.em(1.5), side)
    fewer = more.translated(many.left() - side - more.left(), 0)
    menu = fewer.translated(-side - 2, 0)
    return GroupRowParts(
        QRect(box.left() + 8, box.top() + 2, menu.left() - box.left() - 8, box.height() - 4), menu, fewer, many, more
    )


def draw_icon(painter: QPainter, box: QRect, name: str, tone: str = "text") -> None:
    """Paint an icon in the middle of the box that takes its clicks."""
    square = QRect(0, 0, theme.em(1.1), theme.em(1.1)).toRectF()
    square.moveCenter(box.toRectF().center())
    icons.draw(painter, square, name, tone)


class HereList(RowList[HereRow]):
    """Each signal gives the row's group."""

    more_wanted = Signal(object)
    fewer_wanted = Signal(object)
    opened = Signal(object)
    menu_wanted = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__("Who is here")
        self.setUniformItemSizes(True)

    def row_height(self, row: HereRow) -> int:
        return theme.em(3.1)

    def paint_row(self, painter: QPainter, box: QRect, row: HereRow, is_hovered: bool) -> None:
        parts = parts_of(box)
        if is_hovered:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("control"))
            painter.drawRoundedRect(box, 6, 6)
        painter.setPen(theme.colour("line"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(parts.fewer.united(parts.more).toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        draw_icon(painter, parts.menu, "ellipsis", "muted")
        draw_icon(painter, parts.fewer, "minus")
        draw_icon(painter, parts.more, "plus")
        half = parts.text.height() // 2
        painter.setFont(theme.font(bold=True))
        painter.setPen(theme.colour("text"))
        painter.drawText(parts.many, CENTRE | Qt.TextFlag.TextDontClip, str(len(row.group.members)))
        draw_line(painter, parts.text.adjusted(0, 0, 0, -half), row.group.name)
        self._paint_details(painter, parts.text.adjusted(0, half, 0, 0), row)

    def _paint_details(self, painter: QPainter, line: QRect, row: HereRow) -> None:
        painter.setFont(theme.font(0.92))
        painter.setPen(theme.colour("muted"))
        draw_line(painter, line, row.figures)
        left = line.left() + (theme.metrics(0.92).horizontalAdvance(row.figures) + 6 if row.figures else 0)
        painter.setFont(theme.font(0.85))
        for text, tone in row.badges:
            if left + badge_width(text, theme.metrics(0.85)) > line.right() + theme.em(1.5):
                break  # The tool tip has them all.
            left += draw_badge(painter, left, line.center().y() + 1, text, tone) + 4

    def words(self, row: HereRow) -> str:
        details = (row.figures, *(text for text, _ in row.badges))
        return ", ".join(filter(None, (f"{len(row.group.members)} × {row.group.name}", *details)))

    def tip_at(self, row: HereRow, box: QRect, point: QPoint) -> str:
        parts = parts_of(box)
        if parts.more.contains(point):
            return "One more (+)"
        if parts.fewer.contains(point):
            return f"Take out {row.group.plainest.name} (−)"
        if parts.menu.contains(point):
            return "Edit, rename, change sides or remove (Enter)"
        return f"{self.words(row)}\nClick to " + ("read its stat block" if row.figures else "give it numbers")

    def use(self, row: HereRow, box: QRect, point: QPoint | None) -> None:
        parts = parts_of(box)
        if point is None or parts.menu.contains(point) or parts.many.contains(point):
            self.menu_wanted.emit(row.group, self.viewport().mapToGlobal(parts.menu.bottomLeft()))
        elif parts.more.contains(point):
            self.more_wanted.emit(row.group)
        elif parts.fewer.contains(point):
            self.fewer_wanted.emit(row.group)
        else:
            self.opened.emit(row.group)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Right):
            self.more_wanted.emit(self.rows[index.row()].group)
        elif index.isValid() and event.key() in (Qt.Key.Key_Minus, Qt.Key.Key_Left):
            self.fewer_wanted.emit(self.rows[index.row()].group)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index = self.indexAt(event.pos())
        if index.isValid():
            self.menu_wanted.emit(self.rows[index.row()].group, event.globalPos())
