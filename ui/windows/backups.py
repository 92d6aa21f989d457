"""Going back: to a backup, or to a character who was removed."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.formatting import count, day_and_time
from gmscreen.operations.loading import BringBack
from gmscreen.storage import backups
from gmscreen.storage.backups import Backup

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, press
from ..widgets.grid import Grid
from ..widgets.page import Window
from ..widgets.text import Text

_DESCRIBED = 25  # each must be unpacked to say what it holds


def backup_rows(folder: Path, restore: Callable[[Backup], object]) -> Iterator[list[Cell]]:
    for place, backup in enumerate(backups.listed(folder)):
        about = ""
        try:
            if place < _DESCRIBED:
                was = backup.read().campaign
                about = f"{day_and_time(was.clock)}, {was.scene.name}, {count(len(was.cast), 'character')}"
        except Refusal as refusal:
            yield [Cell(backup.when), Cell(str(refusal), "failure"), Cell()]
        else:
            yield [Cell(backup.when), Cell(about, "muted"), press("Restore", partial(restore, backup))]


class BackupsWindow(Window):
    extent = (60, 40)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Backups and removed characters")
        self.backups, self.removed, self._none = Grid("Backups"), Grid("Removed"), Text(tone="muted")
        about = "One is made every ten minutes of play. Restoring backs up the present first, and can be undone."
        self.lay_out(
            row(Text("Backups", bold=True), 1, Button("Back up now", self._back_up, look="small")),
            Text(about, "muted", wrap=True),
            (self.backups, 9),
            Text("Removed characters", bold=True),
            self._none,
            (self.removed, 9),
            1,
        )

    def watches(self) -> object:
        return self.session.version

    def _back_up(self) -> None:
        self.attempt(self.session.game.store.back_up)
        self.refresh()

    def _restore(self, backup: Backup) -> None:
        self.attempt(partial(self.session.game.restore, backup))
        self.refresh()

    def refresh(self) -> None:
        self.backups.fill(("",) * 3, backup_rows(self.session.game.store.folder, self._restore), (1,), (0, 1))
        gone = reversed(list(self.campaign.removed.values()))
        rows = [
            [w.name, Cell("PC" if w.pc else "NPC", "muted"), press("Bring back", self.does(BringBack(w.id)))]
            for w in gone
        ]
        self.removed.fill(("",) * 3, rows)  # type: ignore[arg-type]
        self._none.put("" if rows else "Nobody has been removed.")
