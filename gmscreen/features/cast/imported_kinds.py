"""Giving imported characters their powers: an NPC through a kind, and a PC as its own."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from gmscreen.features.cast.kinds import with_kinds_edited
from gmscreen.model import soundness
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Kind
from gmscreen.model.origins import fingerprint, merged_fields
from gmscreen.model.powers import Repertoire
from gmscreen.names import fold

T = TypeVar("T")


class Arrival(NamedTuple):
    """A character whom an import added or updated, and what the import had of it."""

    who: int
    source: ImportedCharacter
    overwrites: bool = False


def with_repertoires(before: Campaign, after: Campaign, arrivals: Sequence[Arrival]) -> Campaign:
    """Finish an import that has turned `before` into `after`. A revised block edits its kind, and so reaches all."""
    pcs = []
    edits: dict[int, Kind] = {}
    recast: dict[int, Kind] = {}
    following = set()
    for arrival in arrivals:
        who = after.cast[arrival.who]
        old = before.cast.get(who.id)
        if arrival.source.describes_kind:
            soundness.check_kind(after.rules, arrival.source.as_kind())
        if who.pc:
            pcs.append(_with_own(who, old, arrival))
        elif _takes_kind(who, old, arrival):
            kind = arrival.source.as_kind()
            following.add(who.id)
            held = after.kind_of(who)
            is_revision = held is not None and fold(held.name) == fold(kind.name)
            if who.kind is None or not is_revision or edits.setdefault(who.kind, kind) != kind:
                recast[who.id] = kind
    after, keys = with_kinds_edited(after, edits, but=following).with_kinds(recast.values())
    npcs = [replace(after.cast[who], kind=key) for who, key in zip(recast, keys, strict=True)]
    return after.with_characters(*pcs, *npcs)


def _takes_kind(who: Character, old: Character | None, arrival: Arrival) -> bool:
    """Whether the source decides an NPC's kind: not if it is unchanged, or if the GM has rewritten the block."""
    source = arrival.source
    if not source.describes_kind or (source.block and who.block != source.block):
        return False
    if arrival.overwrites or not source.block or old is None or old.kind is None or old.origin is None:
        return True
    return old.origin.block != fingerprint("block", source.block)


def _with_own(who: Character, old: Character | None, arrival: Arrival) -> Character:
    """A PC with the source's powers and traits, and with any that the GM has set since the last import."""
    given = arrival.source.repertoire
    earlier = old.origin.repertoire if old and old.origin else Repertoire()
    if given == Repertoire():
        given = earlier  # A party sheet says nothing of powers.
    elif arrival.overwrites:
        who = replace(who, own=given, kind=None)
    else:
        who = replace(who, own=_merged(earlier, who.own, given), kind=None)
    return replace(who, origin=who.origin and replace(who.origin, repertoire=given))


def _merged(original: Repertoire, edited: Repertoire, revised: Repertoire) -> Repertoire:
    return replace(
        merged_fields(original, edited, revised),
        powers=_merged_items(original.powers, edited.powers, revised.powers),
        damage_traits=_merged_items(original.damage_traits, edited.damage_traits, revised.damage_traits),
        immune_to=_merged_items(original.immune_to, edited.immune_to, revised.immune_to),
    )


def _merged_items(original: Sequence[T], edited: Sequence[T], revised: Sequence[T]) -> tuple[T, ...]:
    """The revised items, less those that the GM took out, and with those that the GM put in."""
    kept = [item for item in revised if item in edited or item not in original]
    return (*kept, *(item for item in edited if item not in original and item not in revised))
