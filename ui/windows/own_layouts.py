"""Layouts that the GM has saved."""

from functools import partial
from typing import TYPE_CHECKING

from gmscreen import names

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, cross, press
from ..widgets.fields import Field
from ..widgets.grid import Grid
from ..widgets.page import Window

if TYPE_CHECKING:
    from ..window import MainWindow


class OwnLayouts(Window):
    extent = (38, 20)

    def __init__(self, session: Session, window: "MainWindow") -> None:
        super().__init__(session, "My layouts")
        self._window, self._saved = window, window.library.settings.layouts
        self.name, self.grid = Field("Layout name", "A name for the panels as they are now"), Grid("My layouts")
        save = Button("Save", partial(self.attempt, self._save), look="main")
        self.name.returnPressed.connect(save.click)
        self.lay_out(row((self.name, 1), save), (self.grid, 9), 1)

    def _save(self) -> None:
        self._saved[names.tidy(self.name.text(), "A layout")] = self._window.dock_state()
        self.name.clear()
        self._changed_list()

    def _forget(self, name: str) -> None:
        del self._saved[name]
        self._changed_list()

    def _changed_list(self) -> None:
        self._window.library.remember()
        self.refresh()

    def _use(self, name: str) -> None:
        self._window.restore_docks(self._saved[name], "")
        self.close()

    def refresh(self) -> None:
        rows = ([Cell(n), press("Use", partial(self._use, n)), cross(partial(self._forget, n))] for n in self._saved)
        self.grid.fill(("",) * 3, rows)
