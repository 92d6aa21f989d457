"""A list whose rows paint themselves from plain values, and are used by a click or by Enter."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from .. import theme
from .buttons import ENTER, finish_current
from .painted_list import PaintedList, RowState
from .text import tip

Row = TypeVar("Row")
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Model(QAbstractListModel):
    def __init__(self, view: "RowList[Any]") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self._view.rows)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_spoken = role == Qt.ItemDataRole.AccessibleTextRole
        return self._view.words(self._view.rows[index.row()]) if is_spoken else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "RowList[Any]") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(1, self._view.row_height(self._view.rows[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        self._view.draw_row(painter, option, index.row(), self._view.rows[index.row()])


class RowList(PaintedList, Generic[Row]):
    """A subclass says how a row is measured, painted, spoken and used."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setObjectName("body")  # The theme gives it no ground and no frame.
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)

    def row_height(self, row: Row) -> int:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, box: QRect, row: Row, is_hovered: bool) -> None:
        raise NotImplementedError

    def words(self, row: Row) -> str:
        """The row as a screen reader says it."""
        raise NotImplementedError

    def tip_at(self, row: Row, box: QRect, point: QPoint) -> str:
        raise NotImplementedError

    def use(self, row: Row, box: QRect, point: QPoint | None) -> None:
        """Act on a click at `point` or, with no point, on Enter or Space."""
        raise NotImplementedError

    def paint_content(self, painter: QPainter, box: QRect, place: int, state: RowState) -> None:
        self.paint_row(painter, box, self.rows[place], state.is_hovered)
        if state.is_focused:
            painter.setPen(theme.colour("text"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def put(self, rows: Sequence[Row]) -> None:
        old = self.rows
        if len(rows) != len(old):
            self._replace_all(rows)
            return
        self.rows = rows
        self.repaint_changed(old, rows)
        if any(was != now and self.row_height(was) != self.row_height(now) for was, now in zip(old, rows, strict=True)):
            self.scheduleDelayedItemsLayout()

    def _replace_all(self, rows: Sequence[Row]) -> None:
        current = self.currentIndex().row()
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self.rows = rows
        self._model.endResetModel()
        if current >= 0:
            self.setCurrentIndex(self._model.index(min(current, len(rows) - 1)))
            self.verticalScrollBar().setValue(scrolled)

    def box_of(self, place: int) -> QRect:
        return self.row_box(self._model.index(place))

    def go_to(self, place: int) -> None:
        """Bring a row into sight, and put the keyboard's place on it."""
        self.setCurrentIndex(self._model.index(place))
        self.scrollTo(self._model.index(place))

    @property
    def current_row(self) -> Row | None:
        """The row that the keyboard's place is on."""
        place = self.currentIndex().row()
        return self.rows[place] if 0 <= place < len(self.rows) else None

    def step(self, step: int) -> None:
        """Move the keyboard's place by so many rows, round the ends."""
        if self.rows:
            self.go_to((self.currentIndex().row() + step) % len(self.rows))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(16), theme.em(5))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(8), theme.em(5))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if event.button() == Qt.MouseButton.LeftButton and index.isValid() and index == self.currentIndex():
            row = self.rows[index.row()]
            box = self.row_box(index)
            finish_current()
            self.use(row, box, point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.key() in (*ENTER, Qt.Key.Key_Space):
            self.use(self.rows[index.row()], self.row_box(index), None)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        index = self.indexAt(event.pos())
        text = self.tip_at(self.rows[index.row()], self.row_box(index), event.pos()) if index.isValid() else ""
        QToolTip.showText(event.globalPos(), tip(text), self)
        return True

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.scheduleDelayedItemsLayout()
