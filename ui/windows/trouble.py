"""A campaign would not open: why, and the ways on. It is shown without one, so it is no Page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from gmscreen.errors import Damaged, Refusal

from .. import theme
from ..campaigns import Campaigns
from ..widgets import files
from ..widgets.arranging import column
from ..widgets.buttons import Chip, Chips
from ..widgets.grid import Grid
from ..widgets.text import Text
from .backups import NO_HEADINGS, backup_rows


class Trouble(QDialog):
    def __init__(self, campaigns: Campaigns, folder: Path, refusal: Refusal, over: QWidget | None = None) -> None:
        super().__init__(over)
        self._campaigns = campaigns
        self.setWindowTitle("The campaign could not be opened")
        self.reason = Text(tone="failure", wrap=True)
        self.backups = Grid("Backups")
        self._buttons = Chips()
        layout = column(self.reason, (self.backups, 9), 1, self._buttons, gap=10)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.resize(theme.em(56), theme.em(26))
        self._explain(folder, refusal)

    def _explain(self, folder: Path, refusal: Refusal) -> None:
        campaigns = self._campaigns
        self.reason.put(str(refusal))
        rows = backup_rows(folder, lambda backup: self._try(folder, partial(campaigns.recover, folder, backup)))
        self.backups.fill(NO_HEADINGS, rows if isinstance(refusal, Damaged) else (), grow=(1,), left=(0, 1))
        self._buttons.fill(
            (
                Chip("Try again", partial(self._open, folder)),
                Chip("Open another…", partial(files.open_folder, self, "Open a campaign", campaigns.home, self._open)),
                Chip("Open a sample", partial(self._try, folder, partial(campaigns.sample, "graded"))),
                Chip("Close", self.reject),
            )
        )

    def _open(self, folder: Path) -> None:
        self._try(folder, partial(self._campaigns.open, folder))

    def _try(self, folder: Path, act: Callable[[], None]) -> None:
        try:
            act()
        except Refusal as refusal:
            self._explain(folder, refusal)
        else:
            self.accept()
