"""A campaign folder: campaign.json holds the state and the newest of the log, so both share one commit."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from msgspec.structs import replace
from tinydb import TinyDB
from tinydb.table import Document as Row

from gmscreen import limits
from gmscreen.errors import Damaged, NotSaved, Refusal, Unopenable
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry, Event
from gmscreen.storage import atomic, backups, document, segments
from gmscreen.storage.document import FILE, FORMAT, SEGMENT, Document, Meta
from gmscreen.storage.tables import Committing


def holds_campaign(folder: Path) -> bool:
    """Even one that has lost its campaign.json, since its log and backups are still worth keeping."""
    return (folder / FILE).exists() or bool(backups.listed(folder) or segments.on_disk(folder))


@contextmanager
def _locked(folder: Path) -> Iterator[FileLock]:
    """Held on afterwards, unless the block fails. The system frees it when the process dies."""
    lock = FileLock(folder / "campaign.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Unopenable(f"{folder} is open in another window or terminal. Close that one first.") from None
    except OSError:
        pass  # A folder that takes no lock takes no save either, and can still be read.
    try:
        yield lock
    except BaseException:
        lock.release()
        raise


def _bare(campaign: Campaign) -> Campaign:
    return replace(campaign, cast={}, scenes={}, removed={})


class Store:
    def __init__(self, folder: Path, lock: FileLock, held: Document, saved: bytes = b"") -> None:
        self.folder, self.campaign = folder, held.campaign
        self._lock, self._segments, self._tail = lock, held.segments, held.tail
        self._storage = Committing(folder / FILE, held.tables, saved)
        self._db = TinyDB(storage=lambda: self._storage)
        self._backed_up = 0.0

    @classmethod
    def create(cls, folder: Path, campaign: Campaign, log: Sequence[Entry] = ()) -> "Store":
        return cls.adopt(folder, campaign, iter(()), 0, log)

    @classmethod
    def adopt(
        cls, folder: Path, campaign: Campaign, older: Iterator[tuple[int, bytes]], count: int, tail: Sequence[Entry]
    ) -> "Store":
        """A new folder for a campaign that has a past: `older` is what there is of its `count` log segments."""
        try:
            if holds_campaign(folder):
                raise Unopenable(f"{folder} already holds a campaign.")
            folder.mkdir(parents=True, exist_ok=True)
            with _locked(folder) as lock:
                for number, data in older:
                    segments.write(folder, number, data)
                return cls._begun(folder, lock, campaign, count, tail)
        except (OSError, NotSaved) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            raise Unopenable(f"A campaign cannot be made in {folder}: {reason}") from None

    @classmethod
    def _begun(cls, folder: Path, lock: FileLock, campaign: Campaign, count: int, tail: Sequence[Entry]) -> "Store":
        store = cls(folder, lock, Document({}, _bare(campaign), count, []))
        store.save(campaign, tail)
        return store

    @classmethod
    def open(cls, folder: Path) -> "Store":
        if not holds_campaign(folder):
            raise Unopenable(f"There is no campaign in {folder}.")
        with _locked(folder) as lock:
            try:
                saved = atomic.read(folder / FILE, limits.CAMPAIGN_MEGABYTES)
            except Refusal as refusal:
                raise Damaged(f"{refusal}{_offer(folder)}") from None
            try:
                return cls(folder, lock, document.decode(saved), saved)
            except Refusal as refusal:
                raise Damaged(f"{folder / FILE} {refusal} It was left as it is.{_offer(folder)}") from None

    @classmethod
    def recover(cls, folder: Path, backup: backups.Backup) -> "Store":
        """For a campaign that will not open. Its file is set aside, and log segments newer than the backup stay."""
        _, campaign, count, tail = backup.read()
        if (newest := max(segments.on_disk(folder), default=0)) > count:
            count, tail = newest, []
        event = Event("prep", f"Restored the backup of {backup.when}")
        entry = Entry(count * SEGMENT + len(tail) + 1, campaign.clock, int(time.time()), campaign.scene.name, event)
        with _locked(folder) as lock:
            try:
                if (folder / FILE).exists():
                    (folder / FILE).rename(folder / "backups" / f"unreadable-{time.time_ns()}.json")
            except OSError as error:
                raise Unopenable(f"{folder / FILE} could not be set aside: {error.strerror}.") from None
            return cls._begun(folder, lock, campaign, count, [*tail, entry])

    def copy_to(self, folder: Path) -> "Store":
        return Store.adopt(folder, self.campaign, self.older(), self._segments, self._tail)

    @property
    def entries(self) -> int:
        return self._segments * SEGMENT + len(self._tail)

    @property
    def saved(self) -> bytes:
        return self._storage.saved

    def older(self) -> Iterator[tuple[int, bytes]]:
        """Each log segment that is still there."""
        for number in range(1, self._segments + 1):
            with suppress(OSError):
                yield number, (self.folder / segments.name(number)).read_bytes()

    def back_up(self) -> None:
        try:
            backups.make(self.folder, self.saved)
        except OSError as error:
            raise NotSaved(f"A backup could not be made: {error.strerror}.") from None
        self._backed_up = time.time()

    def save(self, campaign: Campaign, new: Sequence[Entry]) -> None:
        """All of it, or none: after NotSaved this store is as it was."""
        try:
            self._save(campaign, [*self._tail, *new])
        except BaseException as error:
            self._storage.roll_back()
            if isinstance(error, Timeout):
                raise NotSaved("The campaign has been opened in another window or terminal.") from None
            if isinstance(error, OSError):
                raise NotSaved(f"The campaign could not be saved: {error.strerror}.") from None
            raise

    def _save(self, campaign: Campaign, tail: list[Entry]) -> None:
        if not self.folder.is_dir():
            raise NotSaved(f"The folder {self.folder} is gone.")
        if not self._lock.is_locked:
            self._lock.acquire()
        self._storage.check()
        if self.entries and abs(time.time() - self._backed_up) >= backups.EVERY:
            with suppress(NotSaved):  # With room for only one of the two, the save matters more.
                self.back_up()
        count = self._segments
        while len(tail) > SEGMENT:
            count += 1
            segments.write(self.folder, count, msgspec.json.encode(tail[:SEGMENT]))
            tail = tail[SEGMENT:]
        meta = Meta(FORMAT, count, tuple(campaign.cast), tuple(campaign.scenes), tuple(campaign.removed))
        self._stage("meta", {1: None}, {1: meta})
        self._stage("campaign", {1: None}, {1: _bare(campaign)})
        self._stage("characters", self.campaign.cast, campaign.cast)
        self._stage("removed", self.campaign.removed, campaign.removed)
        self._stage("scenes", self.campaign.scenes, campaign.scenes)
        self._stage("log", {e.number: e for e in self._tail}, {e.number: e for e in tail})
        self._storage.commit()
        self.campaign, self._segments, self._tail = campaign, count, tail

    def _stage(self, name: str, old: Mapping[int, Any], new: Mapping[int, Any]) -> None:
        """Records are immutable, so one that is the same object needs no work."""
        if old is new:
            return
        table = self._db.table(name, cache_size=0)
        if stale := [key for key, record in old.items() if new.get(key) is not record and table.contains(doc_id=key)]:
            table.remove(doc_ids=stale)
        if fresh := [(key, record) for key, record in new.items() if old.get(key) is not record]:
            table.insert_multiple(Row(msgspec.to_builtins(record, str_keys=True), key) for key, record in fresh)

    def newest_first(self) -> Iterator[Entry]:
        """The log as it is now. A segment is read only when the reader gets to it."""
        return self._read_back(self._tail, self._segments)

    def _read_back(self, tail: list[Entry], count: int) -> Iterator[Entry]:
        yield from reversed(tail)
        for number in range(count, 0, -1):
            yield from reversed(segments.read(self.folder, number))

    def close(self) -> None:
        self._db.close()
        self._lock.release()


def _offer(folder: Path) -> str:
    found = backups.listed(folder)
    return f" The window can restore a backup; the newest is of {found[0].when}." if found else ""
