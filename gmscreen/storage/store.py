"""Opening and saving a campaign folder. The state, undo history and newest log entries share one atomic file."""

import shutil
import time
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Damaged, NotSaved, Refusal, Unopenable
from gmscreen.model.campaign import Campaign
from gmscreen.model.history import History
from gmscreen.model.log import Entry
from gmscreen.storage import atomic, backups, document, lock, notices, segments
from gmscreen.storage.attachments import Attachments, Opener, opener_of
from gmscreen.storage.document import FILE, ONLY, Meta, Saved
from gmscreen.storage.migrations import FORMAT
from gmscreen.storage.older_log import OlderLog
from gmscreen.storage.segments import SegmentFile
from gmscreen.storage.tables import Database


def holds_campaign(folder: Path) -> bool:
    """Whether a folder has a campaign. A log or backups count even without campaign.json, as they are worth keeping."""
    return (folder / FILE).exists() or bool(backups.listed(folder) or segments.on_disk(folder))


def discard_unfinished(folder: Path) -> None:
    """Delete a folder that was made for a copy, unless the copy was finished. Half would pass for a damaged one."""
    if not (folder / FILE).exists():
        shutil.rmtree(folder, ignore_errors=True)


class Store:
    """An open campaign, as it was last saved. Get one from `create`, `open`, `adopt` or `recover`."""

    def __init__(self, folder: Path, held: lock.Lock, database: Database, state: Saved) -> None:
        self.folder = folder
        self.attachments = Attachments(folder)
        self._lock = held
        self._database = database
        self._state = state
        self._older = OlderLog(folder)
        self._backed_up = 0.0
        self._is_of_earlier_format = False  # on the disk

    @classmethod
    def create(
        cls, folder: Path, campaign: Campaign, log: Sequence[Entry] = (), files: Mapping[str, bytes | Path] = {}
    ) -> "Store":
        """Save a new campaign, with the pictures that it names in `files`."""
        attached = {name: opener_of(source) for name, source in files.items()}
        return cls.adopt(folder, Saved(campaign, History(), None, list(log)), (), attached)

    @classmethod
    def adopt(cls, folder: Path, state: Saved, older: Iterable[SegmentFile], attached: Mapping[str, Opener]) -> "Store":
        """Create a campaign folder from existing state, log segments and attachments, as for a copy or an import."""
        made = False
        try:
            if holds_campaign(folder):
                raise Unopenable(f"{folder} already holds a campaign.")
            with suppress(FileExistsError):
                folder.mkdir(parents=True)
                made = True
            with lock.taken(folder) as held:
                Attachments(folder).take_in(attached)
                for file in older:
                    segments.write(folder, file)
                return cls._first_saved(folder, held, state)
        except (OSError, NotSaved) as error:
            if made:
                discard_unfinished(folder)
            raise Unopenable(f"A campaign cannot be made in {folder}: {_reason(error)}") from None

    @classmethod
    def _first_saved(cls, folder: Path, held: lock.Lock, state: Saved) -> "Store":
        """Create a store and write its first campaign.json."""
        empty_state = Saved(_without_tables(state.campaign), History(), state.segment, [])
        store = cls(folder, held, Database(folder / FILE, {}, b""), empty_state)
        store.save(state.campaign, state.tail, state.history)
        return store

    @classmethod
    def open(cls, folder: Path) -> "Store":
        """Open and lock a campaign. One in an earlier format is backed up, and then saved in the current format."""
        if not holds_campaign(folder):
            raise Unopenable(f"There is no campaign in {folder}.")
        with lock.taken(folder) as held:
            try:
                saved = atomic.read(folder / FILE, limits.CAMPAIGN_MEGABYTES)
            except Refusal as refusal:
                raise Damaged(f"{refusal}{_offer_of_backup(folder)}") from None
            try:
                found = document.decode(saved)
            except Refusal as refusal:
                raise Damaged(f"{folder / FILE} {refusal} It was left as it is.{_offer_of_backup(folder)}") from None
            store = cls(folder, held, Database(folder / FILE, found.tables, saved), found.state)
            if found.saved_in < FORMAT:
                store._upgrade()
            atomic.remove_leftovers(folder)
            atomic.remove_leftovers(store.attachments.folder)
            return store

    def _upgrade(self) -> None:
        """Save in the current format. Only campaign.json is replaced, atomically, so a kill leaves a whole campaign.

        A folder that cannot be written still opens, and its first save does the upgrade.
        """
        self._is_of_earlier_format = True
        with suppress(NotSaved):
            self.save(self.campaign, (), self.history)

    def _back_up_earlier_format(self) -> None:
        try:
            backups.keep_for_good(self.folder, self.saved, "upgrade")
        except OSError as error:
            raise NotSaved(
                "The campaign is from an earlier GM Screen. It must be backed up before it is upgraded, "
                f"and that failed: {_reason(error)}"
            ) from None
        self._backed_up = time.time()

    @classmethod
    def recover(cls, folder: Path, backup: backups.Backup) -> "Store":
        """Opens a backup in place of a damaged campaign.json, which is set aside. Newer log segments stay."""
        state = backup.read().state._replace(history=History())
        with lock.taken(folder) as held:
            furthest = OlderLog(folder).furthest_after(state.segment)
            if furthest and furthest != state.segment and furthest.last >= state.entries:
                state = state._replace(segment=furthest, tail=[])
            notice = notices.recovered(state.entries + 1, state.campaign, backup.when)
            try:
                if (folder / FILE).exists():
                    (folder / FILE).rename(folder / backups.FOLDER / f"unreadable-{time.time_ns()}.json")
            except OSError as error:
                raise Unopenable(f"{folder / FILE} could not be set aside: {_reason(error)}") from None
            return cls._first_saved(folder, held, state._replace(tail=[*state.tail, notice]))

    def copy_to(self, folder: Path, *, allow_gaps: bool = False, copied: Container[str] = ()) -> "Store":
        """`copied` is what `copy_attachments_to` returned, if that went ahead."""
        attached = {name: opener for name, opener in self.attachments.openers().items() if name not in copied}
        return Store.adopt(folder, self._state, self.segment_files(allow_gaps=allow_gaps), attached)

    def copy_attachments_to(self, folder: Path) -> set[str]:
        """The slow part of a copy to a new folder, which may run while play goes on. Returns the files dealt with."""
        attached = self.attachments.openers()
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise Unopenable(f"A campaign cannot be made in {folder}: {_reason(error)}") from None
        try:
            Attachments(folder).take_in(attached)
        except NotSaved:
            discard_unfinished(folder)
            raise
        return set(attached)

    def segment_files(self, *, allow_gaps: bool = False) -> list[SegmentFile]:
        """The older log, for a copy. Raises LogIncomplete if some of it cannot be read, unless gaps are allowed."""
        return self._older.files(self._state.segment, allow_gaps=allow_gaps)

    @property
    def campaign(self) -> Campaign:
        return self._state.campaign

    @property
    def history(self) -> History:
        return self._state.history

    @property
    def entries(self) -> int:
        """How many entries the log has."""
        return self._state.entries

    @property
    def saved(self) -> bytes:
        """campaign.json, as this store last read or wrote it."""
        return self._database.saved

    def entry(self, number: int) -> Entry | None:
        """Look up a log entry, reading at most one segment. None if it does not exist, or its segment is lost."""
        state = self._state
        if not 1 <= number <= state.entries:
            return None
        if number > state.sealed_entries:
            return state.tail[number - state.sealed_entries - 1]
        return self._older.entry(state.segment, number)

    def newest_first(self) -> Iterator[Entry]:
        """Iterate over the log as it is now, reading each segment only when it is reached."""
        return chain(reversed(self._state.tail), self._older.newest_first(self._state.segment))

    def back_up(self) -> None:
        try:
            backups.make(self.folder, self.saved)
        except OSError as error:
            raise NotSaved(f"A backup could not be made: {_reason(error)}") from None
        self._backed_up = time.time()

    def save(self, campaign: Campaign, entries: Sequence[Entry], history: History) -> None:
        """Saves the campaign, its new log entries and its history, or none of them: after NotSaved nothing changed."""
        document.check_history(history, self.entries + len(entries))
        try:
            self._check_still_ours()
            if self._is_of_earlier_format:
                self._back_up_earlier_format()
            self._back_up_if_due()
            sealed = self._older.seal(self._state.segment, [*self._state.tail, *entries])
            state = Saved(campaign, history, sealed.newest, sealed.tail)
            self._stage(state)
            self._database.commit()
        except BaseException as error:
            self._database.roll_back()
            if isinstance(error, OSError):
                raise NotSaved(f"The campaign could not be saved: {_reason(error)}") from None
            raise
        self._state = state
        self._is_of_earlier_format = False

    def _check_still_ours(self) -> None:
        """Raise NotSaved if the folder is gone, the lock is lost, or another program has changed campaign.json."""
        if not self.folder.is_dir():
            raise NotSaved(f"The folder {self.folder} is gone.")
        self._lock.hold()
        self._database.check_unchanged()

    def _back_up_if_due(self) -> None:
        has_saved_play = bool(self.saved and self.entries)
        if has_saved_play and abs(time.time() - self._backed_up) >= backups.EVERY:
            with suppress(NotSaved):  # With room for only one of the two, the save matters more.
                self.back_up()

    def _stage(self, new: Saved) -> None:
        """Put the records that differ from the last save into the database, ready to commit."""
        old = self._state
        campaign = new.campaign
        segment = new.segment.name if new.segment else None
        meta = Meta(
            FORMAT,
            tuple(campaign.cast),
            tuple(campaign.scenes),
            tuple(campaign.removed),
            segment,
            tuple(campaign.kinds),
            tuple(campaign.maps),
        )
        stage = self._database.stage
        for name, record in (("meta", meta), ("campaign", _without_tables(campaign)), ("history", new.history)):
            stage(name, {ONLY: None}, {ONLY: record})
        stage("characters", old.campaign.cast, campaign.cast)
        stage("removed", old.campaign.removed, campaign.removed)
        stage("kinds", old.campaign.kinds, campaign.kinds)
        stage("scenes", old.campaign.scenes, campaign.scenes)
        stage("maps", old.campaign.maps, campaign.maps)
        stage("log", _by_number(old.tail), _by_number(new.tail))

    def close(self) -> None:
        self._lock.release()


def _without_tables(campaign: Campaign) -> Campaign:
    """The campaign less the parts that have tables of their own."""
    return replace(campaign, cast={}, scenes={}, removed={}, kinds={}, maps={})


def _by_number(entries: list[Entry]) -> dict[int, Entry]:
    return {entry.number: entry for entry in entries}


def _reason(error: OSError | Refusal) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)


def _offer_of_backup(folder: Path) -> str:
    found = backups.listed(folder)
    return f" The window can restore a backup; the newest is of {found[0].when}." if found else ""
