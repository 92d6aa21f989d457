"""Going back: to a backup, or to a character who was removed."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import BringBack
from gmscreen.formatting import count, day_and_time
from gmscreen.storage import backups
from gmscreen.storage.backups import Backup

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, press
from ..widgets.grid import Grid
from ..widgets.page import Window
from ..widgets.text import Text

NO_HEADINGS = ("", "", "")
_DESCRIBED = 25  # Only the newest say what they hold, since each must be unpacked for that.
_OCCASIONS = {"upgrade": "Before the upgrade", "conflict": "The copy not chosen"}


def backup_rows(folder: Path, restore: Callable[[Backup], object]) -> Iterator[list[Cell]]:
    for place, backup in enumerate(backups.listed(folder)):
        try:
            about = _describe(backup) if place < _DESCRIBED or backup.occasion else ""
        except Refusal as refusal:
            yield [Cell(backup.when), Cell(str(refusal), "failure"), Cell()]
        else:
            yield [Cell(backup.when), Cell(about, "muted"), press("Restore", partial(restore, backup))]


def _describe(backup: Backup) -> str:
    campaign = backup.read().campaign
    about = f"{day_and_time(campaign.clock)}, {campaign.scene.name}, {count(len(campaign.cast), 'character')}"
    return f"{_OCCASIONS[backup.occasion]}: {about}" if backup.occasion else about


class BackupsWindow(Window):
    extent = (60, 40)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Backups and removed characters")
        self.backups = Grid("Backups")
        self.removed = Grid("Removed")
        self._none = Text(tone="muted")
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
        folder = self.session.game.store.folder
        self.backups.fill(NO_HEADINGS, backup_rows(folder, self._restore), grow=(1,), left=(0, 1))
        rows = [
            [
                Cell(who.name),
                Cell("PC" if who.pc else "NPC", "muted"),
                press("Bring back", self.play_on_click(BringBack(who.id))),
            ]
            for who in reversed(list(self.campaign.removed.values()))
        ]
        self.removed.fill(NO_HEADINGS, rows)
        self._none.put("" if rows else "Nobody has been removed.")
