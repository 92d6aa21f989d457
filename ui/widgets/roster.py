"""The cast list: a name, passives and chips for each, in an order that can be dragged."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from .. import theme
from .buttons import ENTER, adding
from .cells import Index
from .text import CENTRE, RIGHT, draw_line, tip

_ROOT = QModelIndex()
_NUMBER_WIDTH = 2.6


class Member(NamedTuple):
    """One with no id is a heading."""

    id: int
    name: str
    passives: tuple[str, ...] = ()
    chips: tuple[str, ...] = ()
    picked: bool = False
    away: bool = False


class _Members(QAbstractListModel):
    rows: Sequence[Member] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled if index.isValid() and self.rows[index.row()].id else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        member = self.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("\n".join((member.name, *member.chips)))
        return member.name if role == Qt.ItemDataRole.DisplayRole else None


class _MemberPainter(QStyledItemDelegate):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def _chips(self, member: Member) -> Iterator[tuple[str, QRect]]:
        metrics, room = QFontMetrics(theme.font(0.88)), self._roster.viewport().width() - 12
        x, y = 0, theme.em(1.95)
        for chip in member.chips:
            wide = min(room, metrics.horizontalAdvance(chip) + 12)
            if x and x + wide > room:
                x, y = 0, y + theme.em(1.5)
            yield chip, QRect(6 + x, y, wide, theme.em(1.3))
            x += wide + 3

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        member = self._roster.members.rows[index.row()]
        return QSize(10, max((box.bottom() + 6 for _, box in self._chips(member)), default=theme.em(2.1)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        member, box = self._roster.members.rows[index.row()], option.rect
        focused = option.state & QStyle.StateFlag.State_HasFocus or index.row() == self._roster.drop_at
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour("accent") if focused else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("chosen") if member.picked else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        line = QRect(box.left() + 6, box.top(), box.width() - 12, theme.em(2.1))
        painter.setFont(theme.font())
        painter.setPen(theme.colour("muted"))
        for passive in reversed(member.passives):
            painter.drawText(line, RIGHT, passive)
            line.setRight(line.right() - theme.em(_NUMBER_WIDTH))
        painter.setFont(theme.font(bold=bool(member.id)))
        painter.setPen(theme.colour("text" if member.id and not member.away else "muted"))
        draw_line(painter, line.adjusted(0, 0, theme.em(0.8), 0), member.name)
        painter.setFont(theme.font(0.88))
        for chip, place in self._chips(member):
            place = place.translated(box.topLeft())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("control"))
            painter.drawRoundedRect(place, place.height() / 2, place.height() / 2)
            painter.setPen(theme.colour("text"))
            draw_line(painter, place.adjusted(4, 0, -4, 0), chip, CENTRE)


class Roster(QListView):
    picked = Signal(int, bool)  # who, and whether it adds to the selection
    opened = Signal(int)
    dropped = Signal(int, int)  # who, and in whose place

    def __init__(self, menu: Callable[..., object]) -> None:
        super().__init__()
        self.members, self.drop_at, self._held = _Members(self), -1, 0
        self.setModel(self.members)
        self.setItemDelegate(_MemberPainter(self))
        self.setAccessibleName("Cast")
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: menu(self.viewport().mapToGlobal(at)))

    def put(self, rows: Sequence[Member]) -> None:
        if [each.id for each in rows] != [each.id for each in self.members.rows]:
            scrolled = self.verticalScrollBar().value()
            self.members.beginResetModel()
            self.members.rows = rows
            self.members.endResetModel()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        elif rows != self.members.rows:
            self.members.rows = rows
            self.doItemsLayout()
        picked = [place for place, each in enumerate(rows) if each.picked]
        if len(picked) == 1 and picked[0] != self.currentIndex().row():
            self.setCurrentIndex(self.members.index(picked[0]))

    def _under(self, event: QMouseEvent) -> Member | None:
        index = self.indexAt(event.position().toPoint())
        return self.members.rows[index.row()] if index.isValid() and self.members.rows[index.row()].id else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        member, right = self._under(event), event.button() == Qt.MouseButton.RightButton
        self._held = member.id if member and not right else 0
        if member and not (right and member.picked):
            self.picked.emit(member.id, adding())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        member = self._under(event)
        self.drop_at = self.members.rows.index(member) if member and self._held not in (0, member.id) else -1
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, place, self._held, self.drop_at = self._held, self.drop_at, 0, -1
        if held and place >= 0:
            self.dropped.emit(held, self.members.rows[place].id)
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if member := self._under(event):
            self.opened.emit(member.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if before.isValid() and event.key() in ENTER:
            self.opened.emit(self.members.rows[before.row()].id)
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            self.picked.emit(self.members.rows[self.currentIndex().row()].id, adding() and not event.text())
