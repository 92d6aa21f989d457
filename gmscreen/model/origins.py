"""What an import gave a character or a scene, kept so that a later import can tell the GM's edits from it."""

from collections.abc import Mapping
from zlib import crc32

from gmscreen.rules.record import Count, Record
from gmscreen.rules.sheet import Sheet


class CharacterOrigin(Record, frozen=True):
    """A character as the source last gave it."""

    name: str
    sheet: Sheet
    block: int  # the fingerprint of the stat block
    pc: bool | None = None
    adventure: int | None = None  # the `RoomOrigin.adventure` that it came with, if any


class RoomOrigin(Record, frozen=True):
    """A room as its adventure last gave it."""

    adventure: int  # the same for all the rooms of one adventure
    title: str = ""  # the adventure's, if it has one
    rooms: tuple[int, ...] = ()  # fingerprints of the names of the rooms on either side of it, itself included
    words: tuple[int, ...] = ()  # a sample of the fingerprints of its words, by which a revised text is known
    occupants: Mapping[str, Count] = {}  # how many of each kind, by folded name


def fingerprint(kind: str, text: str) -> int:
    """A checksum of a text, so that a campaign need not hold it twice. Spacing makes no difference to it."""
    return crc32(" ".join((kind, *text.split())).encode("utf-8", "replace"))
