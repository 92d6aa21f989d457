"""The GM's campaigns: making, finding and opening them."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gmscreen import names
from gmscreen.model.campaign import RuleSetName, new_campaign
from gmscreen.storage.backups import Backup
from gmscreen.storage.document import FILE
from gmscreen.storage.store import Store

from . import settings


class Library(QObject):
    opened = Signal(object)  # a Store, for whoever holds the window to put in it

    def __init__(self, home: Path) -> None:
        super().__init__()
        self.home, self.settings = home, settings.load(home)

    def remember(self) -> None:
        settings.save(self.settings, self.home)

    def known(self) -> list[Path]:
        """The recent ones, and then any others in the home folder."""
        at_home = sorted(self.home.glob(f"*/{FILE}"), key=lambda path: -path.stat().st_mtime)
        return list(dict.fromkeys((*map(Path, self.settings.recent), *(path.parent.resolve() for path in at_home))))

    def open(self, folder: Path) -> None:
        self.opened.emit(Store.open(folder.parent if folder.name == FILE else folder))

    def recover(self, folder: Path, backup: Backup) -> None:
        self.opened.emit(Store.recover(folder, backup))

    def create(self, name: str, rules: RuleSetName) -> None:
        from gmscreen.storage.archive import free_folder

        name = names.tidy(name, "A campaign")
        self.opened.emit(Store.create(free_folder(self.home, name), new_campaign(name, rules)))

    def sample(self, rules: RuleSetName) -> None:
        from gmscreen import samples
        from gmscreen.storage.archive import free_folder

        self.opened.emit(samples.create_sample(free_folder(self.home, samples.NAMES[rules]), rules))

    def unpack(self, path: Path) -> None:
        from gmscreen.storage.archive import unpack

        self.opened.emit(unpack(path, self.home))
