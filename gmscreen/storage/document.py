"""What campaign.json holds, and reading it whole or not at all."""

from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model import soundness
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.log import Entry
from gmscreen.model.scene import Scene
from gmscreen.rules.record import Record
from gmscreen.storage.tables import Tables

FORMAT = 1
FILE = "campaign.json"
SEGMENT = 200
MOST_SEGMENTS = 999_999
_TABLES = {"meta", "campaign", "characters", "removed", "scenes", "log"}

T = TypeVar("T")


class Meta(Record, frozen=True):
    """A table has no order, so the seating and the order of play are kept here."""

    format: int
    segments: int
    cast: tuple[int, ...]
    scenes: tuple[int, ...]
    removed: tuple[int, ...] = ()


class Document(NamedTuple):
    tables: Tables
    campaign: Campaign
    segments: int
    tail: list[Entry]


def decode(data: bytes) -> Document:
    """A refusal here reads on from the file's name."""
    if not data.strip():
        raise Refusal("is empty.")
    try:
        # Notepad puts a byte-order mark before whatever it saves.
        tables = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"is cut short or damaged ({error}).") from None
    try:
        version = tables["meta"]["1"]["format"]
    except (KeyError, TypeError):
        raise Refusal("is not a GM Screen campaign: it has no format version.") from None
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(f"was saved by a newer GM Screen (format {version}; this one reads {FORMAT}). Update GM Screen.")
    try:
        return _whole(_record(tables, Tables, "the file"))
    except Refusal as refusal:
        raise Refusal(f"has a mistake in it. {refusal}") from None


def _whole(tables: Tables) -> Document:
    if strange := tables.keys() - _TABLES:
        raise Refusal(f"The table “{min(strange)}” does not belong in a campaign.")
    meta = _record(tables["meta"]["1"], Meta, "meta")
    if meta.format != FORMAT or not 0 <= meta.segments <= MOST_SEGMENTS:
        raise Refusal("The format version or the count of log segments is impossible.")
    campaign = replace(
        _records(tables, "campaign", (1,), Campaign)[1],
        cast=_records(tables, "characters", meta.cast, Character),
        removed=_records(tables, "removed", meta.removed, Character),
        scenes=_records(tables, "scenes", meta.scenes, Scene),
    )
    first = meta.segments * SEGMENT + 1
    tail = _records(tables, "log", tuple(range(first, first + len(tables.get("log", ())))), Entry)
    if any(entry.number != number for number, entry in tail.items()):
        raise Refusal("The log's entries are out of order.")
    soundness.check(campaign)
    return Document(tables, campaign, meta.segments, list(tail.values()))


def _records(tables: Tables, name: str, keys: tuple[int, ...], kind: type[T]) -> dict[int, T]:
    table = tables.get(name, {})
    if odd := table.keys() ^ set(map(str, keys)):
        raise Refusal(f"Record {min(odd)} of “{name}” is {'not expected' if min(odd) in table else 'missing'}.")
    return {key: _record(table[str(key)], kind, f"{name} {key}") for key in keys}


def _record(data: Any, kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"In {where}: {error}.") from None
