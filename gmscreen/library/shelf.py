"""The library of one rule set."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell
from gmscreen.names import fold
from gmscreen.rules.sets import rule_set

if TYPE_CHECKING:
    from gmscreen.importers.reading import CharactersRead


def _key(name: str) -> str:
    return fold(name.replace("-", " "))


class Shelf:
    """The creatures and spells that come with the rules and, if there is a `home` folder, the GM's own."""

    def __init__(self, rules_name: str, home: Path | None = None) -> None:
        self._rules_name = rules_name
        self._home = home

    @cached_property
    def _bundled(self) -> "CharactersRead":
        from gmscreen.importers.bundled import read_bundled

        return read_bundled(rule_set(self._rules_name))

    def kinds(self) -> Sequence[Kind]:
        return [each.as_kind() for each in self._bundled.characters]

    def spells(self) -> Sequence[Spell]:
        return self._bundled.spells

    def kind(self, name: str) -> Kind | None:
        return next((kind for kind in self.kinds() if _key(kind.name) == _key(name)), None)

    def spell(self, name: str) -> Spell | None:
        return next((spell for spell in self.spells() if _key(spell.name) == _key(name)), None)
