"""How the log refers to a character."""

from collections.abc import Iterable

from gmscreen.model.character import Character
from gmscreen.rules.record import Record


class Named(Record, frozen=True):
    """A character as the log mentions one. An id of 0 is nobody in the cast."""

    id: int
    name: str  # at the time
    unseen: bool = False  # the players did not know of this NPC at the time: unseen, hidden or out of sight


def named(who: Character) -> Named:
    return Named(who.id, who.name, who.unseen)


def all_named(characters: Iterable[Character]) -> tuple[Named, ...]:
    """These characters as the log mentions them, each once and in order."""
    return tuple(dict.fromkeys(map(named, characters)))
