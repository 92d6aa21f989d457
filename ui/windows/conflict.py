"""A sync has left several copies of a campaign: the GM sees how each one ends, and chooses."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from gmscreen.errors import Refusal
from gmscreen.formatting import count, day_and_time
from gmscreen.model.log import Entry
from gmscreen.narration.events import in_full
from gmscreen.storage import conflicts
from gmscreen.storage.conflicts import Version

from .. import theme
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button
from ..widgets.cells import Cell
from ..widgets.grid import Grid
from ..widgets.text import Text

_EXPLANATION = (
    "This campaign was saved in more than one place, and syncing has kept each copy. Choose the one to go on with. "
    "The rest are kept for good, under Backups."
)


class ConflictWindow(QDialog):
    """It is shown before the campaign is opened, so it is no Page."""

    def __init__(self, folder: Path, over: QWidget | None) -> None:
        super().__init__(over)
        self.setWindowTitle("Which copy of the campaign?")
        self._failure = Text(tone="failure", wrap=True)
        current, *copies = conflicts.versions(folder)
        later = Button("Decide later", self.reject, tip=f"Open {current.path.name}, and ask again next time.")
        layout = column(
            Text(_EXPLANATION, wrap=True),
            (row((self._side([current]), 1), (self._side(copies), 1), gap=16), 1),
            self._failure,
            row(1, later),
            gap=10,
        )
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.resize(theme.em(76), theme.em(38))

    def _side(self, versions: list[Version]) -> QWidget:
        if len(versions) == 1:
            return self._describe(versions[0])
        tabs = QTabWidget()
        tabs.setDocumentMode(True)
        for number, version in enumerate(versions, 1):
            tabs.addTab(self._describe(version), f"Copy {number} of {len(versions)}")
        return tabs

    def _describe(self, version: Version) -> QWidget:
        name = Text(version.path.name, bold=True)
        campaign = version.campaign
        if campaign is None:
            return boxed(column(name, Text(version.trouble, "failure", wrap=True), 1), version.path.name)
        entries = count(version.entries, "entry", "entries")
        about = Text(f"{entries} · {day_and_time(campaign.clock)} · {campaign.scene.name}", "muted")
        log = Grid(f"The last entries of {version.path.name}", fills=True)
        log.fill(("Played", "Last entries, newest first"), map(_log_row, version.last_entries), grow=(1,), left=(0, 1))
        choose = Button("Go on with this one", partial(self._choose, version))
        return boxed(column(name, about, (log, 1), choose), version.path.name)

    def _choose(self, version: Version) -> None:
        try:
            conflicts.choose(version)
        except Refusal as refusal:
            self._failure.put(str(refusal))
        else:
            self.accept()


def _log_row(entry: Entry) -> list[Cell]:
    text = in_full(entry.event)
    return [Cell(_real_time(entry.at), "muted"), Cell(" · ".join(text.splitlines()), tip=text)]


def _real_time(at: int) -> str:
    if not at:  # The entry stands in for a lost stretch of the log.
        return ""
    return f"{datetime.fromtimestamp(at):%d %b %Y, %H:%M}"
