"""A TinyDB storage that holds every change back until one commit."""

from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from gmscreen.storage import atomic

Tables = dict[str, dict[str, Any]]


class Committing(Storage):
    """TinyDB swaps in a new dict for each table that it changes, so a shallow copy is a snapshot."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self._path, self._committed, self._staged = path, tables, dict(tables)
        self._encoded: dict[str, tuple[dict[str, Any], msgspec.Raw]] = {}

    def read(self) -> Tables:
        return self._staged

    def write(self, data: Tables) -> None:
        self._staged = data

    def commit(self) -> None:
        for name, table in self._staged.items():
            if name not in self._encoded or self._encoded[name][0] is not table:
                self._encoded[name] = table, msgspec.Raw(msgspec.json.encode(table))
        atomic.write(self._path, msgspec.json.encode({name: self._encoded[name][1] for name in self._staged}))
        self._committed = dict(self._staged)

    def roll_back(self) -> None:
        self._staged = dict(self._committed)
