"""What an importer hands back, and how it reports on the way."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Literal

from gmscreen import names
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.powers import Spell
from gmscreen.rules.record import Record

# What a number without a sign stands for in a party sheet.
Plain = Literal["ranks", "totals"]
# Called with how many are done, and of how many. It stops the reading by raising `Cancelled`.
Progress = Callable[[int, int], None]
_LONGEST_QUOTE = 60
_FEWEST_GROUPED = 3
_MOST_NAMED = 30


class Cancelled(Exception):
    """Raised to stop a reading whose result is no longer wanted."""


class CharactersRead(Record, frozen=True):
    """The characters found in a file or a paste, and a warning for each thing that was left out or guessed."""

    characters: tuple[ImportedCharacter, ...]
    warnings: tuple[str, ...] = ()
    plain: Plain | None = None  # how a sheet's unsigned numbers were read, if it had any
    notes: tuple[str, ...] = ()  # how the skills of another game were mapped, and the senses that no sheet holds
    sources: Mapping[str, str] = {}  # by name, what a character was read from, where that is not its block
    namesakes: frozenset[str] = frozenset()  # the names of those who had one name in the source
    spells: tuple[Spell, ...] = ()


def ignore_progress(done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


def grouped(warnings: Iterable[str]) -> list[str]:
    """Warnings or notes for people to read. What is said of three or more names is said once, with the names last."""
    parted = [warning.partition(": ") for warning in warnings]
    bearers: dict[str, dict[str, None]] = {}
    for name, _, text in parted:
        bearers.setdefault(text, {})[name] = None
    lines = []
    for name, colon, text in parted:
        alike = bearers[text]
        if not text or len(alike) < _FEWEST_GROUPED:
            lines.append(f"{name}{colon}{text}")
        elif name == next(iter(alike)):
            named = [*islice(alike, _MOST_NAMED)]
            named += [f"{len(alike) - _MOST_NAMED:,} more"] if len(alike) > _MOST_NAMED else []
            lines.append(f"{text[0].upper()}{text[1:]} This holds for {len(alike):,}: {names.listed(named)}.")
    return list(dict.fromkeys(lines))


def quoted(text: object) -> str:
    """A piece of the source in quotation marks, short enough for a warning."""
    # Cut first, as the source may be megabytes long, with room for the spaces that will go.
    words = names.one_line(str(text)[: _LONGEST_QUOTE * 4])
    if len(words) > _LONGEST_QUOTE:
        return f"“{words[:_LONGEST_QUOTE]}…”"
    return f"“{words}”"
