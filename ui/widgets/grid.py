"""The one table view: ledgers, odds, sheets and lists are all grids of cells."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QSizePolicy, QTableView

from .. import theme
from .buttons import ENTER, Chip, pop_menu
from .cells import PADDING, Cell, CellPainter, Cells, Index

_MEASURED_ROWS = 60


class Grid(QTableView):
    """As tall as its rows, and it scrolls only when it is given less, down to `least` rows."""

    def __init__(self, name: str, least: int = 2, *, fills: bool = False) -> None:
        super().__init__()
        self.cells = Cells(self)
        self._least, self._grow, self._widths = least, tuple[int, ...](), list[int]()
        self._shrink: tuple[int, ...] = ()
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
        """The `grow` columns share the spare width, and give way first, with those in `shrink`."""
        cells = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        before = self.sizeHint()
        self.cells.left, self._grow, self._shrink = left, tuple(grow), tuple(shrink)
        self.cells.put(tuple(headings), cells)
        self.horizontalHeader().setVisible(any(headings))
        self._measure()
        self.viewport().update()
        if before != self.sizeHint():
            self.updateGeometry()

    def _measure(self) -> None:
        plain, bold = QFontMetrics(theme.font()), QFontMetrics(theme.font(bold=True))
        self.verticalHeader().setDefaultSectionSize(self._row_height)
        self.horizontalHeader().setFixedHeight(theme.em(1.6))
        widths = [plain.horizontalAdvance(heading) for heading in self.cells.headings]
        for row in self.cells.rows[:_MEASURED_ROWS]:
            for place, cell in enumerate(row[: len(widths)]):
                wide = (bold if cell.look == "bold" else plain).horizontalAdvance(cell.text[:120])
                widths[place] = max(widths[place], wide + 4 * (cell.look == "button"), theme.em(2) * bool(cell.edit))
        self._widths = [wide + 2 * PADDING for wide in widths]
        self._share()

    def _share(self) -> None:
        loose = {*self._grow, *self._shrink}.intersection(range(len(self._widths)))
        widths = [w if n in loose else min(w, theme.em(22)) for n, w in enumerate(self._widths)]
        room = self.viewport().width() - sum(w for n, w in enumerate(widths) if n not in loose)
        spare = max(0, room - sum(widths[n] for n in loose)) // max(1, len(loose.intersection(self._grow)))
        for done, place in enumerate(sorted(loose, key=widths.__getitem__)):
            fair = max(theme.em(4.5 if place else 5.5), room // (len(loose) - done))
            widths[place] = widths[place] + spare * (place in self._grow) if spare else min(widths[place], fair)
            room -= widths[place]
        for place, wide in enumerate(widths):
            self.setColumnWidth(place, wide)

    @property
    def _row_height(self) -> int:
        return theme.em(1.92)

    def _height(self, rows: int) -> int:
        sideways = 8 * (self.horizontalScrollBar().maximum() > 0)
        return (rows * self._row_height + theme.em(1.6) * any(self.cells.headings) + sideways) if rows else 0

    def sizeHint(self) -> QSize:
        return QSize(theme.em(16), self._height(len(self.cells.rows)))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(8), self._height(min(self._least, len(self.cells.rows))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share()
        super().resizeEvent(event)
        # A slice of a row reads as a fault, so it is masked. Hiding would give up the place in the layout.
        sliced = not self._least and self.height() < self._row_height
        self.setMask(QRegion(0, 0, 1, 1) if sliced else QRegion())
        self.updateGeometry()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index == self.currentIndex():
            self._use(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        cell = self.cells.cell(index)
        if self.state() == QAbstractItemView.State.EditingState:
            event.accept()
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self._use(index)
        elif cell.edit and not cell.choices and event.text().isprintable() and event.text():
            self.edit(index)
            if editor := self.indexWidget(index):
                editor.keyPressEvent(event)
        else:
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
