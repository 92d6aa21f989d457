"""The cast list: a name, passives and chips for each, in an order that can be dragged."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from .. import theme
from .buttons import ENTER
from .cells import Index
from .nicknames import nicknames
from .text import CENTRE, RIGHT, draw_line, tip

_ROOT = QModelIndex()
_DRAGGED_MEMBER = "application/x-gmscreen-member"
_MARGIN = 6
# In heights of the text.
_NAME_HEIGHT = 2.1
_PASSIVE_WIDTH = 2.1
_CHIP_SCALE = 0.88


class Member(NamedTuple):
    """A row of the list. One whose id is 0 is a heading."""

    id: int
    name: str
    passives: tuple[str, ...] = ()
    chips: tuple[str, ...] = ()
    picked: bool = False
    away: bool = False
    elsewhere: int = 0  # the scene that the row belongs to, if that is not the live one


class _Members(QAbstractListModel):
    """The rows. A drop only asks for a new order, which comes back from the campaign."""

    dropped = Signal(int, int)
    rows: Sequence[Member] = ()

    def at(self, index: Index) -> Member | None:
        """The character in a row, or None for a heading or no row."""
        if index.isValid() and self.rows[index.row()].id:
            return self.rows[index.row()]
        return None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if self.at(index) is None:
            return flag.NoItemFlags
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled | flag.ItemIsDropEnabled

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        member = self.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole and member.elsewhere:
            return tip("\n".join((member.name, *member.chips, "Click to cut there")))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("\n".join((member.name, *member.chips)))
        return member.name if role == Qt.ItemDataRole.DisplayRole else None

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [_DRAGGED_MEMBER]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = QMimeData()
        dragged.setData(_DRAGGED_MEMBER, str(self.rows[indexes[0].row()].id).encode())
        return dragged

    def dropMimeData(self, dragged: QMimeData, action: Qt.DropAction, row: int, column: int, onto: Index) -> bool:
        who = int(bytes(dragged.data(_DRAGGED_MEMBER).data()))
        target = self.at(onto)
        if target is None or target.id == who or all(member.id != who for member in self.rows):
            return False
        self.dropped.emit(who, target.id)
        return True


class _MemberPainter(QStyledItemDelegate):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def _chip_boxes(self, member: Member) -> Iterator[tuple[str, QRect]]:
        """Each chip with its place in the row. They wrap under the name."""
        metrics = QFontMetrics(theme.font(_CHIP_SCALE))
        room = self._roster.viewport().width() - 2 * _MARGIN
        left = 0
        top = theme.em(1.95)
        for chip in member.chips:
            width = min(room, metrics.horizontalAdvance(chip) + 12)
            if left > 0 and left + width > room:
                left = 0
                top += theme.em(1.5)
            yield chip, QRect(_MARGIN + left, top, width, theme.em(1.3))
            left += width + 3

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        member = self._roster.members.rows[index.row()]
        bottoms = (box.bottom() + _MARGIN for _, box in self._chip_boxes(member))
        return QSize(10, max(bottoms, default=theme.em(_NAME_HEIGHT)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        member = self._roster.members.rows[index.row()]
        # The view keeps a row as wide as it was before the scroll bar came.
        row = QRect(0, option.rect.top(), self._roster.viewport().width(), option.rect.height())
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour("accent") if focused else Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("chosen") if member.picked else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(row.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        self._paint_name_and_passives(painter, row, member)
        self._paint_chips(painter, row, member)

    def _paint_name_and_passives(self, painter: QPainter, row: QRect, member: Member) -> None:
        line = QRect(row.left() + _MARGIN, row.top(), row.width() - 2 * _MARGIN, theme.em(_NAME_HEIGHT))
        painter.setFont(theme.font(1 if member.id else _CHIP_SCALE))
        painter.setPen(theme.colour("muted"))
        for passive in reversed(member.passives):
            painter.drawText(line, RIGHT, passive)
            line.setRight(line.right() - theme.em(_PASSIVE_WIDTH))
        if not member.id:
            draw_line(painter, line, member.name.upper())
            return
        painter.setFont(theme.font(bold=True))
        painter.setPen(theme.colour("muted" if member.away or member.elsewhere else "text"))
        draw_line(painter, line, self._fitting_name(member, painter.fontMetrics(), line.width()))

    def _fitting_name(self, member: Member, metrics: QFontMetrics, room: int) -> str:
        """The name, or else the nickname. If even that is cut, a number at its end is kept."""
        if metrics.horizontalAdvance(member.name) <= room:
            return member.name
        nickname = self._roster.short_names[member.name]
        cut = Qt.TextElideMode.ElideMiddle if nickname[-1].isdigit() else Qt.TextElideMode.ElideRight
        return metrics.elidedText(nickname, cut, room)

    def _paint_chips(self, painter: QPainter, row: QRect, member: Member) -> None:
        painter.setFont(theme.font(_CHIP_SCALE))
        for chip, place in self._chip_boxes(member):
            box = place.translated(row.topLeft())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("control"))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(theme.colour("text"))
            draw_line(painter, box.adjusted(4, 0, -4, 0), chip, CENTRE)


class Roster(QListView):
    """Who looks picked comes from the session. The view's own selection only says which row is dragged."""

    picked = Signal(list)  # the ids of the whole new selection
    opened = Signal(int)
    cut = Signal(int, list)  # to which scene, and whom to pick there
    dropped = Signal(int, int)  # who, and in whose place

    def __init__(self, menu: Callable[[QPoint], object]) -> None:
        super().__init__()
        self.members = _Members(self)
        self.short_names: dict[str, str] = {}
        self._anchor = 0  # where a selection with Shift starts
        # Queued, so that the rows are not replaced in the middle of the drop.
        self.members.dropped.connect(self.dropped, Qt.ConnectionType.QueuedConnection)
        self.setModel(self.members)
        self.setItemDelegate(_MemberPainter(self))
        self.setAccessibleName("Cast")
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)
        self.setDragDropOverwriteMode(True)  # A drop is on a row, never between two.
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: menu(self.viewport().mapToGlobal(at)))

    def put(self, rows: Sequence[Member]) -> None:
        self.short_names = nicknames(member.name for member in rows if member.id)
        if [member.id for member in rows] != [member.id for member in self.members.rows]:
            scrolled = self.verticalScrollBar().value()
            self.members.beginResetModel()
            self.members.rows = rows
            self.members.endResetModel()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        elif rows != self.members.rows:
            self.members.rows = rows
            self.doItemsLayout()
        picked = [place for place, member in enumerate(rows) if member.picked]
        if len(picked) == 1:
            self._anchor = rows[picked[0]].id
            if picked[0] != self.currentIndex().row():
                self.setCurrentIndex(self.members.index(picked[0]))

    def _under(self, event: QMouseEvent) -> Member | None:
        return self.members.at(self.indexAt(event.position().toPoint()))

    def _choose(self, who: int, held: Qt.KeyboardModifier) -> None:
        """Picks her alone. Shift takes all from the last one picked to her, and Ctrl adds or drops her."""
        ids = [member.id for member in self.members.rows if member.id and not member.elsewhere]
        if held & Qt.KeyboardModifier.ShiftModifier and self._anchor in ids and who in ids:
            first, last = sorted((ids.index(self._anchor), ids.index(who)))
            self.picked.emit(ids[first : last + 1])
            return
        self._anchor = who
        if held & Qt.KeyboardModifier.ControlModifier:
            selected = {member.id for member in self.members.rows if member.picked}
            self.picked.emit(list(selected.symmetric_difference({who})))
        else:
            self.picked.emit([who])

    def _choose_section(self, row: int) -> None:
        """Picks everyone under the heading that this row is, or is under."""
        rows = self.members.rows
        while rows[row].id:
            row -= 1
        self.picked.emit([member.id for member in takewhile(lambda member: member.id, rows[row + 1 :])])

    def _cuts(self, row: int) -> bool:
        """Cuts to the scene of that row, if it is another, and says whether it did."""
        member = self.members.rows[row]
        if member.elsewhere:
            self.cut.emit(member.elsewhere, [member.id] if member.id else [])
        return bool(member.elsewhere)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton and self._cuts(index.row()):
            return
        super().mousePressEvent(event)
        member = self.members.at(index)
        if member is None:
            if index.isValid():
                self._choose_section(index.row())
            return
        opens_menu_of_selection = event.button() == Qt.MouseButton.RightButton and member.picked
        if not opens_menu_of_selection:
            self._choose(member.id, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if member := self._under(event):
            self.opened.emit(member.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.members.at(self.currentIndex())
        if event.text().isdigit():  # a die for the tray, and not the start of a name
            event.ignore()
        elif before and event.key() in ENTER:
            if not self._cuts(self.currentIndex().row()):
                self.opened.emit(before.id)
        elif before and event.key() == Qt.Key.Key_Space:
            self._choose(before.id, Qt.KeyboardModifier.ControlModifier)
        elif before and event.matches(QKeySequence.StandardKey.SelectAll):
            self._choose_section(self.currentIndex().row())
        else:
            super().keyPressEvent(event)
            self._follow_cursor(before, event)

    def _follow_cursor(self, before: Member | None, event: QKeyEvent) -> None:
        after = self.members.at(self.currentIndex())
        only_looking = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        # One who is elsewhere cannot be picked, and Enter cuts to her.
        if after and after != before and not only_looking and not after.elsewhere:
            # Shift extends with an arrow key, but not when it makes the capital of a name that is being typed.
            self._choose(after.id, Qt.KeyboardModifier.NoModifier if event.text() else event.modifiers())
