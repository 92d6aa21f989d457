"""The one table view: ledgers, odds, sheets and lists are all grids of cells."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QTableView,
    QWidget,
)

from .. import theme
from .buttons import ENTER, Chip, pop_menu
from .cells import PADDING, Cell, CellPainter, Cells, Index, take_typed

_MEASURED_ROWS = 60
_MEASURED_LETTERS = 120
_SCROLL_BAR_HEIGHT = 8
_MOVES = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End)


@lru_cache(maxsize=4096)
def _width_of(text: str, size: int, bold: bool) -> int:
    font = theme.font(bold=bold)
    font.setPixelSize(size)
    return QFontMetrics(font).horizontalAdvance(text)


def untitled(columns: int) -> tuple[str, ...]:
    """The headings of a grid that shows none."""
    return tuple("" for _ in range(columns))


class Grid(QTableView):
    """A table as tall as its rows. It scrolls only when it is given less, down to `least` rows.

    With `fills` it takes all the height that it is offered.
    """

    def __init__(self, name: str, least: int = 2, *, fills: bool = False, row_scale: float = 1) -> None:
        super().__init__()
        self.cells = Cells(self)
        self._least = least
        self._row_scale = row_scale
        self._growing: set[int] = set()
        self._shrinking: set[int] = set()
        self._natural_widths: list[int] = []
        self._moved_by_key = False
        self._has_spans = False
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self.cells))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalHeader().hide()
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setSectionsClickable(False)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Expanding if fills else policy.Maximum)

    def fill(
        self,
        headings: Sequence[str],
        rows: Iterable[Sequence[Cell | str]],
        grow: Iterable[int] = (0,),
        left: Sequence[int] = (0,),
        shrink: Iterable[int] = (),
    ) -> None:
        """Shows these rows.

        The `grow` columns share any spare width. They and the `shrink` columns give way when there is too little.
        The `left` columns are aligned left, and the rest are centred.
        """
        cells = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        old_size = self.sizeHint()
        old_rows = self.cells.rows
        self._growing = set(grow)
        self._shrinking = self._growing.union(shrink)
        self.cells.left_aligned = left
        self.cells.put(tuple(headings), cells)
        self.horizontalHeader().setVisible(any(headings))
        self._join_cells()
        self._measure()
        self._repaint_changes(old_rows)
        if old_size != self.sizeHint():
            self.updateGeometry()

    def _repaint_changes(self, old_rows: Sequence[Sequence[Cell]]) -> None:
        """Painting is the dearest part of a refresh, and most actions change few cells."""
        if [len(row) for row in old_rows] != [len(row) for row in self.cells.rows]:
            self.viewport().update()
            return
        for row, (old_cells, cells) in enumerate(zip(old_rows, self.cells.rows, strict=True)):
            for column, (old, cell) in enumerate(zip(old_cells, cells, strict=True)):
                if old.appearance != cell.appearance:
                    self.update(self.cells.index(row, column))

    def _join_cells(self) -> None:
        spans = [
            (row, column, cell.span)
            for row, cells in enumerate(self.cells.rows)
            for column, cell in enumerate(cells)
            if cell.span > 1
        ]
        if spans or self._has_spans:
            self.clearSpans()
        self._has_spans = bool(spans)
        for row, column, span in spans:
            self.setSpan(row, column, 1, span)

    def _measure(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.row_height)
        self.horizontalHeader().setFixedHeight(self._heading_height)
        size = theme.em(1)
        widths = [_width_of(heading, size, False) for heading in self.cells.headings]
        for row in self.cells.rows[:_MEASURED_ROWS]:
            for column, cell in enumerate(row[: len(widths)]):
                if cell.span > 1:
                    continue
                width = _width_of(cell.text[:_MEASURED_LETTERS], size, cell.look == "bold")
                if cell.look == "button":
                    width += 4
                if cell.edit:
                    width = max(width, theme.em(4.5 if cell.hint else 2))
                widths[column] = max(widths[column], width)
        self._natural_widths = [width + 2 * PADDING for width in widths]
        self._share_width()

    def _share_width(self) -> None:
        widths = list(self._natural_widths)
        flexible = [column for column in range(len(widths)) if column in self._shrinking]
        growing = [column for column in flexible if column in self._growing]
        room = self.viewport().width()
        for column in range(len(widths)):
            if column not in flexible:
                widths[column] = min(widths[column], theme.em(22))
                room -= widths[column]
        spare_each = (room - sum(widths[column] for column in flexible)) // max(1, len(growing))
        if spare_each > 0:
            for column in growing:
                widths[column] += spare_each
        else:
            # Narrowest first, so that what one leaves of its even share goes to the wider ones.
            flexible.sort(key=lambda column: widths[column])
            for done, column in enumerate(flexible):
                least = theme.em(5.5 if column == 0 else 4.5)
                even_share = room // (len(flexible) - done)
                widths[column] = min(widths[column], max(least, even_share))
                room -= widths[column]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    @property
    def row_height(self) -> int:
        return theme.em(1.92 * self._row_scale)

    @property
    def _heading_height(self) -> int:
        return theme.em(1.6)

    def _height_of(self, rows: int) -> int:
        if not rows:
            return 0
        height = rows * self.row_height
        if any(self.cells.headings):
            height += self._heading_height
        if self.horizontalScrollBar().maximum() > 0:
            height += _SCROLL_BAR_HEIGHT
        return height

    def sizeHint(self) -> QSize:
        return QSize(theme.em(16), self._height_of(len(self.cells.rows)))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(8), self._height_of(min(self._least, len(self.cells.rows))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)
        self.verticalScrollBar().setEnabled(self.height() >= self.row_height)  # With no row in sight, it is not drawn.
        self.updateGeometry()  # The sideways scroll bar may have come or gone.

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._keeps(event):
            event.accept()
            return True
        return super().event(event)

    def _keeps(self, key: QKeyEvent) -> bool:
        """A cell keeps a digit only if the GM has just moved to it. Any other is a die for the roller."""
        return key.text().isdigit() and self._moved_by_key and self.cells.cell(self.currentIndex()).is_typed_in

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._moved_by_key = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        self._moved_by_key = False
        super().closeEditor(editor, hint)

    def finish(self) -> None:
        """Hands in a cell that is half typed."""
        editor = self.indexWidget(self.currentIndex())
        if editor is None:
            return
        edit = take_typed(editor, self.cells.cell(self.currentIndex()))
        self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        if edit:
            edit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._moved_by_key = False
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index == self.currentIndex():
            self._use(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if is_editing and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.finish()
            self._moved_by_key = True
            super().keyPressEvent(event)
        elif is_editing:
            event.accept()
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self._use(index)
        elif self.cells.cell(index).is_typed_in and event.text() and event.text().isprintable():
            self.edit(index)
            if editor := self.indexWidget(index):
                editor.keyPressEvent(event)
        else:
            self._moved_by_key = event.key() in _MOVES
            super().keyPressEvent(event)

    def _use(self, index: Index) -> None:
        cell = self.cells.cell(index)
        if cell.edit and cell.choices:
            chips = (Chip(choice, partial(cell.edit, choice), choice == cell.text) for choice in cell.choices)
            pop_menu(self, chips, self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
        elif cell.edit:
            self.edit(index)
        elif cell.act:
            cell.act()
