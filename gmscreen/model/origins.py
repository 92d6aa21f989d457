"""What an import gave, kept so that a later import can tell the GM's edits from changes to the source."""

from collections.abc import Mapping
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from gmscreen.model.powers import Repertoire
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet

R = TypeVar("R", bound=Record)
V = TypeVar("V")
_ABSENT = object()


class CharacterOrigin(Record, frozen=True):
    """A character as the source last gave it."""

    name: str
    sheet: Sheet
    block: int  # the fingerprint of the stat block
    pc: bool | None = None
    adventure: int | None = None  # the `RoomOrigin.adventure` that gave it, if one did
    repertoire: Repertoire = Repertoire()  # of a PC. An NPC has its kind instead.


def fingerprint(kind: str, text: str) -> int:
    """A checksum of a text, so that a campaign need not hold it twice. Spacing makes no difference to it."""
    return crc32(" ".join((kind, *text.split())).encode("utf-8", "replace"))


def merged_sheet(original: Sheet, edited: Sheet, revised: Sheet) -> Sheet:
    """A three-way merge: each figure is the edited one if that differs from the original, and else the revised."""
    return replace(
        merged_fields(original, edited, revised),
        abilities=_merged_entries(original.abilities, edited.abilities, revised.abilities),
        skills=_merged_entries(original.skills, edited.skills, revised.skills),
        traits=_merged_entries(original.traits, edited.traits, revised.traits),
    )


def merged_fields(original: R, edited: R, revised: R) -> R:
    """The revised record, with each field that was edited since the original."""
    names = (name for name in edited.__struct_fields__ if getattr(edited, name) != getattr(original, name))
    return replace(revised, **{name: getattr(edited, name) for name in names})


def _merged_entries(original: Mapping[str, V], edited: Mapping[str, V], revised: Mapping[str, V]) -> dict[str, V]:
    merged = {}
    for key in {**edited, **revised}:
        winner = revised if edited.get(key, _ABSENT) == original.get(key, _ABSENT) else edited
        if key in winner:
            merged[key] = winner[key]
    return merged
