"""What an importer hands back, and how it reports on the way."""

from collections.abc import Callable
from typing import Literal

from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.record import Record

Plain = Literal["ranks", "totals"]
# Told how many are done, and of how many. It stops the reading by raising `Cancelled`.
Progress = Callable[[int, int], None]
_QUOTED = 60


class Cancelled(Exception):
    """Nobody wants this reading any more."""


class Reading(Record, frozen=True):
    characters: tuple[ImportedCharacter, ...]
    warnings: tuple[str, ...] = ()
    plain: Plain | None = None  # how a sheet's unsigned numbers were read, if it had any


def unwatched(done: int, total: int) -> None:
    """The progress of a reading that nobody follows."""


def quoted(text: object) -> str:
    """A piece of the source, short enough for a warning."""
    words = " ".join("".join(c if c.isprintable() else " " for c in str(text)[: _QUOTED * 4]).split())
    return f"“{words[:_QUOTED]}…”" if len(words) > _QUOTED else f"“{words}”"
