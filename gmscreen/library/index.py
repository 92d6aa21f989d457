"""The library's contents at one moment, arranged for finding."""

import re
from functools import cached_property

from gmscreen.library.own_file import Contents
from gmscreen.library.plain_names import KindsByName
from gmscreen.library.search import Listing, listing, rating
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell
from gmscreen.names import fold

_ROLE = re.compile(r"\bLevel \d{1,2}((?: \(?[A-Z][a-z]+\)?){1,4})")
_TAGS = re.compile(
    r"^\W{0,3}(?:[LNC][GNE]? )?(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\b[^(\n]{1,40}\(([^)\n]+)", re.M
)
_HEAD_OF_A_BLOCK = 300


class Index:
    """The bundled creatures and spells with the GM's own, which hide any of the same name. All are in name order."""

    def __init__(self, bundled: Contents, own: Contents) -> None:
        self.own = own
        self._bundled = bundled

    @cached_property
    def kinds(self) -> list[Kind]:
        by_name = {fold(kind.name): kind for kind in (*self._bundled.kinds, *self.own.kinds)}
        return [by_name[name] for name in sorted(by_name)]

    @cached_property
    def spells_by_name(self) -> dict[str, Spell]:
        by_name = {fold(spell.name): spell for spell in (*self._bundled.spells, *self.own.spells)}
        return {name: by_name[name] for name in sorted(by_name)}

    @cached_property
    def kinds_by_name(self) -> KindsByName:
        return KindsByName(self.kinds)

    @cached_property
    def own_names(self) -> set[str]:
        return {fold(kind.name) for kind in self.own.kinds} | {fold(spell.name) for spell in self.own.spells}

    @cached_property
    def kind_listings(self) -> list[Listing[Kind]]:
        return [listing(kind, kind.name, _sort_of(kind), rating(kind.particulars.challenge)) for kind in self.kinds]

    @cached_property
    def spell_listings(self) -> list[Listing[Spell]]:
        return [listing(spell, spell.name, _about(spell), spell.level) for spell in self.spells_by_name.values()]


def _sort_of(kind: Kind) -> str:
    """Its type, with the role and the tags at the head of its block, such as “Solo Soldier” and “goblinoid”."""
    found = (pattern.search(kind.text[:_HEAD_OF_A_BLOCK]) for pattern in (_ROLE, _TAGS))
    return " ".join((kind.particulars.type, *(re.sub(r"\W+", " ", each[1]) for each in found if each)))


def _about(spell: Spell) -> str:
    return " ".join((spell.school, *spell.levels, "" if spell.level else "cantrip"))
