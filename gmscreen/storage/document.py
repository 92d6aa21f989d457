"""The layout of campaign.json, and decoding it with full validation."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.unread_blocks import with_blocks_read
from gmscreen.model import soundness
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.history import History
from gmscreen.model.kinds import Kind
from gmscreen.model.log import Entry
from gmscreen.model.maps import GameMap
from gmscreen.model.scene import Scene
from gmscreen.rules.record import Record
from gmscreen.storage import migrations, segments
from gmscreen.storage.segments import Segment
from gmscreen.storage.tables import Tables

FILE = "campaign.json"
# Notepad puts this before whatever it saves.
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# The id of the record in a table that has only one.
ONLY = 1
_FIRST_WITH_KINDS = 3
_TABLES = {"meta", "campaign", "history", "characters", "removed", "kinds", "scenes", "maps", "log"}

T = TypeVar("T")


class Meta(Record, frozen=True):
    """The file's format version, and the order of the characters and scenes, which TinyDB's tables do not keep."""

    format: int
    cast: tuple[int, ...]
    scenes: tuple[int, ...]
    removed: tuple[int, ...] = ()
    segment: str | None = None  # the name of the newest log segment
    kinds: tuple[int, ...] = ()
    maps: tuple[int, ...] = ()


class Saved(NamedTuple):
    """Everything that one save writes. `tail` is the log entries that come after the newest segment."""

    campaign: Campaign
    history: History
    segment: Segment | None
    tail: list[Entry]

    @property
    def sealed_entries(self) -> int:
        """The number of log entries that are in segment files."""
        return self.segment.last if self.segment else 0

    @property
    def entries(self) -> int:
        return self.sealed_entries + len(self.tail)


class CampaignFile(NamedTuple):
    """A decoded campaign.json. `tables` and `state` are in the current format, and `saved_in` is the file's own."""

    tables: Tables
    state: Saved
    saved_in: int

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign


def decode(data: bytes) -> CampaignFile:
    """Decode a campaign.json of any released format.

    A refusal's text has no subject ("is empty."), so the caller puts the file's name before it.
    """
    if not data.strip():
        raise Refusal("is empty.")
    try:
        found = msgspec.json.decode(data.removeprefix(BYTE_ORDER_MARK))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"is cut short or damaged ({error}).") from None
    try:
        version = msgspec.convert(found["meta"][str(ONLY)]["format"], int)
    except (KeyError, TypeError, msgspec.ValidationError):
        raise Refusal("is not a GM Screen campaign: it has no format version.") from None
    found = migrations.campaign_tables(found, version)
    try:
        tables = _record(found, Tables, "the file")
        state = _state(tables)
        if version < _FIRST_WITH_KINDS:
            state = _with_kinds_made(tables, state)
        return CampaignFile(tables, state, version)
    except Refusal as refusal:
        raise Refusal(f"has a mistake in it. {refusal}") from None


def check_history(history: History, entries: int) -> None:
    """Refuse an undo history that is too long, or that refers to entries outside the log."""
    for numbers in (history.undoable, history.redoable):
        limits.at_most("steps to undo or redo", len(numbers), limits.UNDO_STEPS)
        if numbers and not 1 <= min(numbers) <= max(numbers) <= entries:
            raise Refusal("A step to undo or redo is not in the log.")


def _state(tables: Tables) -> Saved:
    if unknown := tables.keys() - _TABLES:
        raise Refusal(f"The table “{min(unknown)}” does not belong in a campaign.")
    meta = _only_record(tables, "meta", Meta)
    campaign = replace(
        _only_record(tables, "campaign", Campaign),
        cast=_records(tables, "characters", meta.cast, Character),
        removed=_records(tables, "removed", meta.removed, Character),
        kinds=_records(tables, "kinds", meta.kinds, Kind),
        scenes=_records(tables, "scenes", meta.scenes, Scene),
        maps=_records(tables, "maps", meta.maps, GameMap),
    )
    soundness.check(campaign)
    segment = _newest_segment(meta)
    state = Saved(campaign, _only_record(tables, "history", History), segment, _tail(tables, segment))
    check_history(state.history, state.entries)
    return state


def _with_kinds_made(tables: Tables, state: Saved) -> Saved:
    """Turn the stat blocks of an earlier format into kinds, both in the state and in its tables."""
    campaign = with_blocks_read(state.campaign)
    for name, records in (("characters", campaign.cast), ("removed", campaign.removed), ("kinds", campaign.kinds)):
        if records:
            tables[name] = msgspec.to_builtins(records, str_keys=True)
    tables["meta"][str(ONLY)]["kinds"] = list(campaign.kinds)
    return state._replace(campaign=campaign)


def _newest_segment(meta: Meta) -> Segment | None:
    if meta.segment is None:
        return None
    segment = segments.named(meta.segment)
    if segment is None:
        raise Refusal(f"“{meta.segment[: limits.NAME]}” cannot be the name of a log segment.")
    return segment


def _tail(tables: Tables, segment: Segment | None) -> list[Entry]:
    first = segment.last + 1 if segment else 1
    tail = _records(tables, "log", range(first, first + len(tables.get("log", ()))), Entry)
    if any(entry.number != number for number, entry in tail.items()):
        raise Refusal("The log's entries are out of order.")
    return list(tail.values())


def _only_record(tables: Tables, name: str, kind: type[T]) -> T:
    return _records(tables, name, [ONLY], kind)[ONLY]


def _records(tables: Tables, name: str, ids: Iterable[int], kind: type[T]) -> dict[int, T]:
    """The records with these ids, in this order. The table must hold no others."""
    table = tables.get(name, {})
    wanted = {str(each): each for each in ids}
    if missing := wanted.keys() - table.keys():
        raise Refusal(f"Record {min(missing)} of “{name}” is missing.")
    if extra := table.keys() - wanted.keys():
        raise Refusal(f"Record {min(extra)} of “{name}” is not expected.")
    return {each: _record(table[key], kind, f"{name} {key}") for key, each in wanted.items()}


def _record(data: Any, kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"In {where}: {error}.") from None
