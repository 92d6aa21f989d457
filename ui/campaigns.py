"""The GM's campaigns: making, finding and opening them."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from gmscreen import names
from gmscreen.model.campaign import new_campaign
from gmscreen.storage import conflicts
from gmscreen.storage.backups import Backup
from gmscreen.storage.document import FILE
from gmscreen.storage.store import Store

from . import settings


class Campaigns(QObject):
    opened = Signal(object)  # a Store, for whoever holds the window to put in it
    import_wanted = Signal(object)  # the QMimeData of an adventure, for the campaign that was just opened

    def __init__(self, home: Path) -> None:
        super().__init__()
        self.home = home
        self.settings = settings.load(home)

    def remember(self) -> None:
        settings.save(self.settings, self.home)

    def put_first(self, folder: Path) -> None:
        """Put a campaign first among the recent ones. It usually is already, and the start need not wait for a save."""
        before = self.settings.recent
        self.settings.opened(folder)
        if self.settings.recent != before:
            self.remember()

    def known(self) -> list[Path]:
        """The folders of the recent campaigns, and then any others in the home folder."""
        recent = [Path(folder) for folder in self.settings.recent]
        files = sorted(self.home.glob(f"*/{FILE}"), key=lambda path: path.stat().st_mtime, reverse=True)
        at_home = [path.parent.resolve() for path in files]
        return list(dict.fromkeys(recent + at_home))

    def open(self, folder: Path) -> None:
        """Opens a campaign, by its folder or its campaign.json. If it has conflicted copies, the GM chooses first."""
        if folder.name == FILE:
            folder = folder.parent
        if conflicts.copies(folder):
            from .windows.conflict import ConflictWindow

            window = ConflictWindow(folder, QApplication.activeWindow())
            window.exec()
            window.deleteLater()
        self.opened.emit(Store.open(folder))

    def recover(self, folder: Path, backup: Backup) -> None:
        self.opened.emit(Store.recover(folder, backup))

    def create(self, name: str, rules: str) -> None:
        from gmscreen.storage.archive import free_folder

        name = names.tidy(name, "A campaign")
        self.opened.emit(Store.create(free_folder(self.home, name), new_campaign(name, rules)))

    def sample(self, rules: str) -> None:
        from gmscreen import samples
        from gmscreen.storage.archive import free_folder

        self.opened.emit(samples.create_sample(free_folder(self.home, samples.NAMES[rules]), rules))
