"""Layouts that the GM has saved."""

from functools import partial
from typing import Protocol

from gmscreen import names

from ..campaigns import Campaigns
from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, cross, press
from ..widgets.fields import Field
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window


class Docks(Protocol):
    """What this window needs of the workspace."""

    def state(self) -> bytes: ...

    def restore(self, state: bytes) -> None: ...


class OwnLayouts(Window):
    extent = (38, 20)

    def __init__(self, session: Session, campaigns: Campaigns, docks: Docks) -> None:
        super().__init__(session, "My layouts")
        self._campaigns = campaigns
        self._docks = docks
        self._saved = campaigns.settings.layouts
        self.name = Field("Layout name", "A name for the panels as they are now")
        self.grid = Grid("My layouts")
        save = Button("Save", partial(self.attempt, self._save), look="main")
        self.name.returnPressed.connect(save.click)
        self.lay_out(row((self.name, 1), save), (self.grid, 9), 1)

    def _save(self) -> None:
        self._saved[names.tidy(self.name.text(), "A layout")] = self._docks.state()
        self.name.clear()
        self._list_changed()

    def _forget(self, name: str) -> None:
        del self._saved[name]
        self._list_changed()

    def _list_changed(self) -> None:
        self._campaigns.remember()
        self.refresh()

    def _use(self, name: str) -> None:
        self._docks.restore(self._saved[name])
        self.close()

    def refresh(self) -> None:
        self.grid.fill(untitled(3), map(self._row, self._saved))

    def _row(self, name: str) -> list[Cell]:
        return [Cell(name), press("Use", partial(self._use, name)), cross(partial(self._forget, name))]
