"""A grid that is filled in like a form: Tab stops at each cell that can be changed, and at no other."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from .grid import Grid

_Hint = QAbstractItemDelegate.EndEditHint


class EntryGrid(Grid):
    def _stops(self) -> list[QModelIndex]:
        return [
            self.cells.index(row, column)
            for row, cells in enumerate(self.cells.rows)
            for column, cell in enumerate(cells)
            if cell.edit
        ]

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        stops = self._stops()
        if stops and event.reason() == Qt.FocusReason.TabFocusReason:
            self.setCurrentIndex(stops[0])
        elif stops and event.reason() == Qt.FocusReason.BacktabFocusReason:
            self.setCurrentIndex(stops[-1])

    def focusNextPrevChild(self, forwards: bool) -> bool:
        stops = self._stops()
        if self.currentIndex() in stops:
            place = stops.index(self.currentIndex()) + (1 if forwards else -1)
            if 0 <= place < len(stops):
                self.setCurrentIndex(stops[place])
                return True
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On a cell with choices, a letter takes the next choice that starts with it."""
        cell = self.cells.cell(self.currentIndex())
        letter = event.text().casefold()
        if not (cell.edit and cell.choices and letter.isalpha()):
            super().keyPressEvent(event)
            return
        fitting = [choice for choice in cell.choices if choice.casefold().startswith(letter)]
        if fitting:
            place = fitting.index(cell.text) + 1 if cell.text in fitting else 0
            cell.edit(fitting[place % len(fitting)])

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, _Hint.NoHint)
        if hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            self.focusNextPrevChild(hint == _Hint.EditNextItem)
