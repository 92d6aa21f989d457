"""A TinyDB storage that holds every change back until one commit."""

from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from gmscreen import limits
from gmscreen.errors import NotSaved
from gmscreen.storage import atomic

Tables = dict[str, dict[str, Any]]


class Committing(Storage):
    """TinyDB swaps in a new dict for each table that it changes, so a shallow copy is a snapshot."""

    def __init__(self, path: Path, tables: Tables, saved: bytes) -> None:
        self.saved = saved
        self._path, self._committed, self._staged = path, tables, dict(tables)
        self._encoded: dict[str, tuple[dict[str, Any], msgspec.Raw]] = {}

    def read(self) -> Tables:
        return self._staged

    def write(self, data: Tables) -> None:
        self._staged = data

    def check(self) -> None:
        """A hand edit, or a sync from another machine, is somebody's work."""
        if self._path.exists() and self._path.read_bytes() != self.saved:
            raise NotSaved(f"Another program has changed {self._path.name}, so it is left as it is.")

    def commit(self) -> None:
        for name, table in self._staged.items():
            if name not in self._encoded or self._encoded[name][0] is not table:
                self._encoded[name] = table, msgspec.Raw(msgspec.json.encode(table))
        data = msgspec.json.encode({name: self._encoded[name][1] for name in self._staged})
        if len(data) > limits.CAMPAIGN_MEGABYTES * 10**6:
            raise NotSaved(f"The campaign would be over the limit of {limits.CAMPAIGN_MEGABYTES} MB.")
        atomic.write(self._path, data)
        self._committed, self.saved = dict(self._staged), data

    def roll_back(self) -> None:
        self._staged = dict(self._committed)
