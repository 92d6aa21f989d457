"""campaign.json as a TinyDB database, whose changes are held back until one commit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document as Row

from gmscreen import limits
from gmscreen.errors import NotSaved
from gmscreen.storage import atomic

Tables = dict[str, dict[str, Any]]


class _Encoded(NamedTuple):
    """A table with its JSON and that of each row, so that what is unchanged is not encoded again."""

    table: dict[str, Any]
    rows: dict[str, msgspec.Raw]
    json: msgspec.Raw

    def after(self, table: dict[str, Any]) -> "_Encoded":
        """The same for a later state of the table."""
        if table is self.table:
            return self
        rows = {
            key: self.rows[key] if self.table.get(key) is row else msgspec.Raw(msgspec.json.encode(row))
            for key, row in table.items()
        }
        return _Encoded(table, rows, msgspec.Raw(msgspec.json.encode(rows)))


_EMPTY = _Encoded({}, {}, msgspec.Raw(b"{}"))


class _Staging(Storage):
    """Keeps in memory what TinyDB writes. Its stock JSONStorage writes in place, which a failed write ruins."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


class Database:
    """The tables of campaign.json: `stage` changes in memory, and then `commit` or `roll_back`.

    TinyDB swaps in a new dict for each table that it changes, so a shallow copy of the tables is a snapshot.
    """

    def __init__(self, path: Path, tables: Tables, saved: bytes) -> None:
        self.saved = saved
        self._path = path
        self._committed = tables
        self._staging = _Staging(dict(tables))
        self._tinydb = TinyDB(storage=lambda: self._staging)
        self._encoded: dict[str, _Encoded] = {}

    def check_unchanged(self) -> None:
        """Raise NotSaved if a hand edit or a sync has changed the file, so that nobody's work is overwritten."""
        if self._path.exists() and atomic.contents(self._path) != self.saved:
            raise NotSaved(f"Another program has changed {self._path.name}, so it is left as it is.")

    def stage(self, name: str, old: Mapping[int, object], new: Mapping[int, object]) -> None:
        """Update a table from the `old` records to the `new`. Records that are the same object are skipped."""
        if old is new:
            return
        table = self._tinydb.table(name, cache_size=0)
        stale = [key for key, record in old.items() if new.get(key) is not record and table.contains(doc_id=key)]
        if stale:
            table.remove(doc_ids=stale)
        fresh = [key for key, record in new.items() if old.get(key) is not record]
        if fresh:
            table.insert_multiple(Row(msgspec.to_builtins(new[key], str_keys=True), key) for key in fresh)

    def commit(self) -> None:
        staged = self._staging.tables
        for name, table in staged.items():
            self._encoded[name] = self._encoded.get(name, _EMPTY).after(table)
        data = msgspec.json.encode({name: self._encoded[name].json for name in staged})
        if len(data) > limits.CAMPAIGN_MEGABYTES * 10**6:
            raise NotSaved(f"The campaign would be over the limit of {limits.CAMPAIGN_MEGABYTES} MB.")
        atomic.write(self._path, data)
        self._committed = dict(staged)
        self.saved = data

    def roll_back(self) -> None:
        self._staging.tables = dict(self._committed)
