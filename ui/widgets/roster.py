"""The cast list: a row for each character, which can be selected, dragged to another seat, or asked for its menu."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QMimeData, QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from .. import theme
from .buttons import ENTER
from .cells import Index
from .painted_list import PaintedList, RowState
from .roster_row import HEADING_HEIGHT, LEAST_HEIGHT, ROOMY_HEIGHT, Member, Pill, RowLayout, paint_heading
from .text import tip

_ROOT = QModelIndex()
_DRAGGED_MEMBER = "application/x-gmscreen-member"
_Flag = Qt.ItemFlag
_CHARACTER_FLAGS = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsDragEnabled | _Flag.ItemIsDropEnabled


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
        return _CHARACTER_FLAGS if self.at(index) else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        member = self.rows[index.row()]
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return member.tip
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

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_heading = self._roster.members.at(index) is None
        return QSize(10, theme.em(HEADING_HEIGHT) if is_heading else self._roster.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._roster.draw_row(painter, option, index.row(), self._roster.members.rows[index.row()])


class Roster(PaintedList):
    """The rows say who is selected. The view's own selection only says which row is dragged.

    Every character's row has one height, which depends on how many there are and never on their states.
    """

    keeps_pictures = True
    picked = Signal(list)  # the ids of the whole new selection
    opened = Signal(int)
    cut = Signal(int, list)  # to which scene, and whom to select there
    dropped = Signal(int, int)  # who, and in whose place
    menu_wanted = Signal(int, QPoint)  # whose, and where on the screen
    badges_clicked = Signal(int, object, QPoint)  # whose, the badges of the pill, and where on the screen

    def __init__(self) -> None:
        super().__init__()
        self.members = _Members(self)
        self.row_height = theme.em(ROOMY_HEIGHT)
        self._anchor = 0  # where a selection with Shift starts
        # Queued, so that the rows are not replaced in the middle of the drop.
        self.members.dropped.connect(self.dropped, Qt.ConnectionType.QueuedConnection)
        self.setModel(self.members)
        self.setItemDelegate(_MemberPainter(self))
        self.setAccessibleName("Cast")
        self.setAccessibleDescription("Enter opens the sheet, and the right arrow opens the row’s menu")
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)
        self.setDragDropOverwriteMode(True)  # A drop is on a row, never between two.
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)

    def put(self, rows: Sequence[Member]) -> None:
        """Shows these rows, and repaints only those that have changed."""
        old_rows = self.members.rows
        if [member.id for member in rows] == [member.id for member in old_rows]:
            self.members.rows = rows
            self.repaint_changed(old_rows, rows)
        else:
            scrolled = self.verticalScrollBar().value()
            self.members.beginResetModel()
            self.members.rows = rows
            self.members.endResetModel()
            self._fit_rows()
            self.verticalScrollBar().setValue(scrolled)
        selected = [place for place, member in enumerate(rows) if member.is_selected]
        if len(selected) == 1:
            self._anchor = rows[selected[0]].id
            if selected[0] != self.currentIndex().row():
                self.setCurrentIndex(self.members.index(selected[0]))

    def row_layout(self, index: Index) -> RowLayout:
        return RowLayout(self.members.rows[index.row()], self.row_box(index))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(9.5), theme.em(6))

    def paint_content(self, painter: QPainter, box: QRect, place: int, state: RowState) -> None:
        member = self.members.rows[place]
        if not member.id:
            paint_heading(painter, box, member)
            return
        fill = "chosen" if member.is_selected else "control" if state.is_hovered else ""
        if fill or state.is_focused:
            painter.setPen(theme.colour("accent") if state.is_focused else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        RowLayout(member, box).paint(painter, has_menu=member.is_selected or state.is_hovered or state.is_focused)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._fit_rows()

    def _fit_rows(self) -> None:
        """Makes the rows as tall as lets them all be seen, between a roomy height and the least."""
        characters = sum(1 for member in self.members.rows if member.id)
        room = self.viewport().height() - (len(self.members.rows) - characters) * theme.em(HEADING_HEIGHT)
        self.row_height = max(theme.em(LEAST_HEIGHT), min(theme.em(ROOMY_HEIGHT), room // max(1, characters)))
        self.doItemsLayout()

    # Selecting

    def _choose(self, who: int, held: Qt.KeyboardModifier) -> None:
        """Selects one character. Shift selects all since the last one, and Ctrl adds or drops this one."""
        ids = [member.id for member in self.members.rows if member.id and not member.elsewhere]
        if held & Qt.KeyboardModifier.ShiftModifier and self._anchor in ids and who in ids:
            first, last = sorted((ids.index(self._anchor), ids.index(who)))
            self.picked.emit(ids[first : last + 1])
            return
        self._anchor = who
        if held & Qt.KeyboardModifier.ControlModifier:
            selected = {member.id for member in self.members.rows if member.is_selected}
            self.picked.emit(list(selected.symmetric_difference({who})))
        else:
            self.picked.emit([who])

    def _choose_section(self, row: int) -> None:
        """Selects everyone under the heading that this row is, or is under."""
        rows = self.members.rows
        while rows[row].id:
            row -= 1
        self.picked.emit([member.id for member in takewhile(lambda member: member.id, rows[row + 1 :])])

    def _cut_to(self, member: Member) -> None:
        self.cut.emit(member.elsewhere, [member.id] if member.id else [])

    # The mouse

    def _pill_at(self, at: QPoint) -> Pill | None:
        index = self.indexAt(at)
        if self.members.at(index) is None:
            return None
        return next((pill for pill in self.row_layout(index).pills if pill.box.contains(at)), None)

    def _is_on_menu_button(self, at: QPoint) -> bool:
        index = self.indexAt(at)
        return self.members.at(index) is not None and at.x() >= self.row_layout(index).menu.left() - theme.em(0.5)

    def _open_menu(self, index: Index) -> None:
        if member := self.members.at(index):
            self.menu_wanted.emit(member.id, self.viewport().mapToGlobal(self.row_box(index).topRight()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        member = self.members.rows[index.row()]
        pill = None if event.modifiers() else self._pill_at(at)
        if pill:
            self.badges_clicked.emit(member.id, pill.badges, self.viewport().mapToGlobal(pill.box.bottomLeft()))
        elif self._is_on_menu_button(at):
            self._open_menu(index)
        elif member.elsewhere:
            self._cut_to(member)
        elif member.id:
            super().mousePressEvent(event)
            self._choose(member.id, event.modifiers())
        else:
            self._choose_section(index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        member = self.members.at(self.indexAt(at))
        if member and not self._pill_at(at) and not self._is_on_menu_button(at):
            self.opened.emit(member.id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        self._open_menu(self.indexAt(event.pos()) if is_by_mouse else self.currentIndex())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self._tip_at(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def _tip_at(self, at: QPoint) -> str:
        if pill := self._pill_at(at):
            return "\n".join(line for badge in pill.badges for line in (badge.text, badge.tip) if line)
        if self._is_on_menu_button(at):
            return "Sheet, wounds, conditions and more (→)"
        index = self.indexAt(at)
        return self.members.rows[index.row()].tip if index.isValid() else ""

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.members.at(self.currentIndex())
        if event.text().isdigit():  # a die for the roller, and not the start of a name
            event.ignore()
        elif before and event.key() in ENTER and before.elsewhere:
            self._cut_to(before)
        elif before and event.key() in ENTER:
            self.opened.emit(before.id)
        elif event.key() == Qt.Key.Key_Right:
            self._open_menu(self.currentIndex())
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
        # One who is elsewhere cannot be selected, and Enter cuts to that scene.
        if after and after != before and not only_looking and not after.elsewhere:
            # Shift extends with an arrow key, but not when it makes the capital of a name that is being typed.
            self._choose(after.id, Qt.KeyboardModifier.NoModifier if event.text() else event.modifiers())
