"""Finding the kind that a plain name means: “goblins” are Goblin Warriors."""

import re
from collections.abc import Iterable

from gmscreen.importers.plurals import singular
from gmscreen.model.imported import loose_name
from gmscreen.model.kinds import Kind
from gmscreen.names import fold

# The 2014 name of each creature that SRD 5.2 renamed, other than by adding “Warrior”.
_RENAMED = {
    "acolyte": "priest acolyte",
    "androsphinx": "sphinx of valor",
    "azer": "azer sentinel",
    "centaur": "centaur trooper",
    "cult fanatic": "cultist fanatic",
    "flying sword": "animated flying sword",
    "giant poisonous snake": "giant venomous snake",
    "gynosphinx": "sphinx of lore",
    "half red dragon veteran": "half dragon",
    "merfolk": "merfolk skirmisher",
    "minotaur": "minotaur of baphomet",
    "poisonous snake": "venomous snake",
    "quipper": "piranha",
    "rug of smothering": "animated rug of smothering",
    "shrieker": "shrieker fungus",
    "swarm of poisonous snakes": "swarm of venomous snakes",
    "swarm of quippers": "swarm of piranhas",
    "thug": "tough",
    "tribal warrior": "warrior infantry",
    "veteran": "warrior veteran",
}
_QUALIFIER = re.compile(r"\(.*|,\s*\d.*")  # as in “Orc, 1st-Level Warrior”


def with_former_names(names: Iterable[str]) -> frozenset[str]:
    """These names of kinds, and what the 2014 books called any of them."""
    present = frozenset(names)
    folded = set(map(fold, present))
    return present.union(former for former, name in _RENAMED.items() if name in folded)


def _any_order(name: str) -> str:
    """A key that is the same for “Bear, Black” and “black bears”."""
    return " ".join(sorted(loose_name(word) for word in fold(name).split()))


class KindsByName:
    """An index of kinds. Of two with one name, the later wins."""

    def __init__(self, kinds: Iterable[Kind]) -> None:
        self._exact = {fold(kind.name): kind for kind in kinds}
        self._loose: dict[str, Kind] = {}

    def exactly(self, name: str) -> Kind | None:
        return self._exact.get(fold(name))

    def meant_by(self, name: str) -> Kind | None:
        spellings = (fold(name), fold(singular(name)))
        usual = [_RENAMED.get(spelling, f"{spelling} warrior") for spelling in spellings]
        for spelling in (*spellings, *usual):
            if spelling in self._exact:
                return self._exact[spelling]
        if not self._loose:
            self._index_loosely()
        keys = (key for spelling in spellings for key in (_any_order(spelling), loose_name(spelling)))
        return next((self._loose[key] for key in keys if key and key in self._loose), None)

    def _index_loosely(self) -> None:
        for kind in reversed(self._exact.values()):
            self._loose[_any_order(_QUALIFIER.sub("", kind.name))] = kind
        for kind in self._exact.values():
            self._loose[loose_name(kind.name)] = kind
            self._loose[_any_order(kind.name)] = kind
