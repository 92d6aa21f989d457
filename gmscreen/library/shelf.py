"""The library of one rule set. Opening a campaign makes one, so it imports and reads nothing until it is used."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.model import soundness
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell
from gmscreen.names import fold
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set

if TYPE_CHECKING:
    from gmscreen.importers.reading import CharactersRead
    from gmscreen.library.index import Index
    from gmscreen.library.own_file import Contents, OwnFile

FOLDER = "own_library"  # No campaign's folder has an underscore in its name.
_PLAIN_FOE = re.compile(r"(?:plain )?foes? (?:level |cr )?([0-9]{1,3})|level ([0-9]{1,3}) (?:plain )?foes?")
T = TypeVar("T", Kind, Spell)


class Shelf:
    """The creatures and spells that come with the rules, and the GM's own, which are saved if there is a `home`.

    `rules` gives the rules with the campaign's house rules of the moment, from which plain foes are made.
    """

    def __init__(self, rules_name: str, home: Path | None = None, rules: Callable[[], RuleSet] | None = None) -> None:
        self._rules = rules or (lambda: rule_set(rules_name))
        self._rules_name = rules_name
        self._home = home
        self._path = home / FOLDER / f"{rules_name}.json" if home else None
        self._not_bundled = ""
        self._last_index: Index | None = None

    def kinds(self) -> Sequence[Kind]:
        return self._index().kinds

    def spells(self) -> Sequence[Spell]:
        return list(self._index().spells_by_name.values())

    def kind(self, name: str) -> Kind | None:
        """The kind that a plain name means: a goblin is a Goblin Warrior. “Plain foe 3” is made on the spot."""
        if (foe := _PLAIN_FOE.fullmatch(fold(name))) and not self.is_own(name):
            return next(iter(self._plain_foes(int(foe[1] or foe[2]))), None)
        return self._index().kinds_by_name.meant_by(name)

    def _plain_foes(self, level: int | None = None) -> list[Kind]:
        """The plain foe of this level, if there is one, or else those of every level."""
        from gmscreen.library.plain_foes import HIGHEST_LEVEL, plain_foe

        return [plain_foe(self._rules(), each) for each in range(1, HIGHEST_LEVEL + 1) if level in (None, each)]

    def spell(self, name: str) -> Spell | None:
        return self._index().spells_by_name.get(fold(name))

    def search(self, text: str) -> list[Kind]:
        """The kinds that match by name, type and challenge, as in “dragon cr 5” or “undead 1-3”, the best first."""
        from gmscreen.library.search import search

        found = search(self._index().kind_listings, text)
        if fold(text) in ("plain", "plain f", "plain fo", "plain foe", "plain foes", "foe"):
            found += self._plain_foes()
        meant = self.kind(text)
        return [meant, *(kind for kind in found if kind is not meant)] if meant else found

    def search_spells(self, text: str) -> list[Spell]:
        """The spells that match by name, school, class and level, as in “evocation level 3”, the best first."""
        from gmscreen.library.search import search

        return search(self._index().spell_listings, text)

    def is_own(self, name: str) -> bool:
        """Whether the GM added the creature or spell of this name."""
        return fold(name) in self._index().own_names

    def problem(self) -> str:
        """Why a part of the library cannot be read, or an empty string. The other part can still be used."""
        try:
            self._file.read()
        except Refusal as refusal:
            return str(refusal)
        return self._not_bundled or self.conflict()

    def conflict(self) -> str:
        """What to tell the GM of the library's conflicted copies, or an empty string if it has none."""
        from gmscreen.library.conflicted_copies import copies_of

        found = [each.name for each in copies_of(self._path)] if self._path else []
        if not found:
            return ""
        return (
            f"The library has a conflicted copy, which may hold other creatures and spells: {names.listed(found)}. "
            "Merge it in the Library window."
        )

    def merge_copies(self) -> None:
        """Add all that the conflicted copies hold. Nothing is replaced or deleted."""
        self._file.merge_copies()

    def add(self, reading: "CharactersRead") -> None:
        """Save the creatures and spells of an import. Each replaces any of the GM's own that has its name."""
        self._save([each.as_kind() for each in reading.characters], reading.spells)

    def keep(self, kind: Kind) -> None:
        """Save one kind, in place of any of the GM's own that has its name."""
        self._save([replace(kind, name=names.tidy(kind.name, "A creature"))], ())

    def forget(self, name: str) -> None:
        """Delete the GM's own creature of this name, or else the spell. A bundled one that it hid is seen again."""

        def without(own: "Contents") -> "Contents":
            kinds = tuple(kind for kind in own.kinds if fold(kind.name) != fold(name))
            if len(kinds) < len(own.kinds):
                return replace(own, kinds=kinds)
            spells = tuple(spell for spell in own.spells if fold(spell.name) != fold(name))
            if len(spells) == len(own.spells):
                raise Refusal(f"You have added nothing called “{name}” to the library.")
            return replace(own, spells=spells)

        self._file.change(without)

    def _save(self, kinds: Sequence[Kind], spells: Sequence[Spell]) -> None:
        rules = rule_set(self._rules_name)
        for kind in kinds:
            soundness.check_kind(rules, kind)
        self._file.change(lambda own: replace(own, kinds=_joined(own.kinds, kinds), spells=_joined(own.spells, spells)))

    @cached_property
    def _file(self) -> "OwnFile":
        from gmscreen.library.own_file import OwnFile

        return OwnFile(self._path)

    @cached_property
    def _bundled(self) -> "Contents":
        from gmscreen.library.bundled import bundled
        from gmscreen.library.own_file import NOTHING

        try:
            return bundled(self._rules_name, self._home / FOLDER / "cache" if self._home else None)
        except Refusal as refusal:
            self._not_bundled = str(refusal)
            return NOTHING

    def _index(self) -> "Index":
        from gmscreen.library.index import Index
        from gmscreen.library.own_file import NOTHING

        try:
            own = self._file.read()
        except Refusal:
            own = NOTHING  # `problem` tells why.
        if self._last_index is None or self._last_index.own is not own:
            self._last_index = Index(self._bundled, own)
        return self._last_index


def _joined(old: Iterable[T], new: Iterable[T]) -> tuple[T, ...]:
    by_name = {fold(each.name): each for group in (old, new) for each in group}
    return tuple(by_name.values())
