"""A campaign folder: campaign.json holds the state and the newest of the log, so both share one commit."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from tinydb import TinyDB
from tinydb.table import Document

from gmscreen.errors import NotSaved, Refusal, Unopenable
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.log import Entry
from gmscreen.model.scene import Scene
from gmscreen.rules.record import Record
from gmscreen.storage import atomic
from gmscreen.storage.tables import Committing, Tables

FORMAT = 1
FILE = "campaign.json"
SEGMENT = 200


class Meta(Record, frozen=True):
    format: int
    segments: int
    cast: tuple[int, ...]
    scenes: tuple[int, ...]


def holds_campaign(folder: Path) -> bool:
    return (folder / FILE).exists()


class Store:
    def __init__(self, folder: Path, tables: Tables, campaign: Campaign, segments: int, tail: list[Entry]) -> None:
        self.folder, self.campaign = folder, campaign
        self._segments, self._tail = segments, tail
        self._storage = Committing(folder / FILE, tables)
        self._db = TinyDB(storage=lambda: self._storage)

    @classmethod
    def create(cls, folder: Path, campaign: Campaign, log: Sequence[Entry] = ()) -> "Store":
        if holds_campaign(folder):
            raise Unopenable(f"{folder} already holds a campaign.")
        store = cls(folder, {}, replace(campaign, cast={}, scenes={}), 0, [])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            store.save(campaign, log)
        except (OSError, NotSaved) as error:
            raise Unopenable(f"A campaign cannot be made in {folder}: {error}") from None
        return store

    @classmethod
    def open(cls, folder: Path) -> "Store":
        try:
            tables = msgspec.json.decode((folder / FILE).read_bytes(), type=Tables)
            meta = msgspec.convert(tables["meta"]["1"], Meta)
            campaign = replace(
                msgspec.convert(tables["campaign"]["1"], Campaign, str_keys=True),
                cast={n: msgspec.convert(tables["characters"][str(n)], Character, str_keys=True) for n in meta.cast},
                scenes={n: msgspec.convert(tables["scenes"][str(n)], Scene, str_keys=True) for n in meta.scenes},
            )
            tail = msgspec.convert(list(tables.get("log", {}).values()), list[Entry])
        except (OSError, KeyError, msgspec.MsgspecError, Refusal) as error:
            raise Unopenable(f"{folder / FILE} cannot be opened: {error}") from None
        return cls(folder, tables, campaign, meta.segments, tail)

    @property
    def entries(self) -> int:
        return self._segments * SEGMENT + len(self._tail)

    def save(self, campaign: Campaign, new: Sequence[Entry]) -> None:
        """All of it, or none: after NotSaved this store is as it was."""
        segments, tail = self._segments, [*self._tail, *new]
        try:
            while len(tail) > SEGMENT:
                segments += 1
                self._segment(segments).parent.mkdir(exist_ok=True)
                atomic.write(self._segment(segments), msgspec.json.encode(tail[:SEGMENT]))
                tail = tail[SEGMENT:]
            meta = Meta(FORMAT, segments, tuple(campaign.cast), tuple(campaign.scenes))
            self._stage("meta", {1: None}, {1: meta})
            self._stage("campaign", {1: None}, {1: replace(campaign, cast={}, scenes={})})
            self._stage("characters", self.campaign.cast, campaign.cast)
            self._stage("scenes", self.campaign.scenes, campaign.scenes)
            self._stage("log", {e.number: e for e in self._tail}, {e.number: e for e in tail})
            self._storage.commit()
        except OSError as error:
            self._storage.roll_back()
            raise NotSaved(f"The campaign could not be saved: {error.strerror}.") from None
        self.campaign, self._segments, self._tail = campaign, segments, tail

    def _stage(self, name: str, old: Mapping[int, Any], new: Mapping[int, Any]) -> None:
        """Records are immutable, so one that is the same object needs no work."""
        if old is new:
            return
        table = self._db.table(name, cache_size=0)
        if stale := [key for key, record in old.items() if new.get(key) is not record and table.contains(doc_id=key)]:
            table.remove(doc_ids=stale)
        if fresh := [(key, record) for key, record in new.items() if old.get(key) is not record]:
            table.insert_multiple(Document(msgspec.to_builtins(record, str_keys=True), key) for key, record in fresh)

    def _segment(self, number: int) -> Path:
        return self.folder / "log" / f"{number:06}.json"

    def newest_first(self) -> Iterator[Entry]:
        """The log as it is now. A segment is read only when the reader gets to it."""
        return self._read_back(self._tail, self._segments)

    def _read_back(self, tail: list[Entry], segments: int) -> Iterator[Entry]:
        yield from reversed(tail)
        for number in range(segments, 0, -1):
            yield from reversed(msgspec.json.decode(self._segment(number).read_bytes(), type=list[Entry]))

    def close(self) -> None:
        self._db.close()
