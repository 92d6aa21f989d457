"""A character that was read from a file or a paste, and is not yet in the cast."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from gmscreen import names
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet

SAVES = ("fortitude", "reflex", "will")
_WORD_ENDING = re.compile(r"(?<=\w{3})(?:ed|es|e|s)\b")


@lru_cache(maxsize=8192)
def loose_name(name: str) -> str:
    """A name without its spaces and word endings, so that “Sticky-tongued toad” is “Sticky-Tongue Toad”."""
    return _WORD_ENDING.sub("", names.fold(name.replace("-", " "))).replace(" ", "")


class ImportedCharacter(Record, frozen=True):
    name: str
    sheet: Sheet
    pc: bool | None = None  # None leaves a known character as she is, and makes a new one an NPC
    gives: frozenset[str] = frozenset()  # the sheet's fields, traits or single skills that the source speaks for
    block: str = ""  # the stat block, whole
    # As the source gives them, even where the sheet cannot hold them.
    hit_points: int | None = None
    saves: Mapping[str, int] = {}
    defences: Mapping[str, int] = {}

    def over(self, old: Sheet) -> Sheet:
        """An update of a sheet. Whatever the source is silent on stays as the GM set it."""
        new = self.sheet
        kept_skills = {skill: held for skill, held in old.skills.items() if not self.gives & {"skills", skill}}
        kept_traits = {trait: held for trait, held in old.traits.items() if trait not in self.gives}
        given_traits = {trait: held for trait, held in new.traits.items() if trait in self.gives}
        return replace(
            old,
            abilities={**old.abilities, **new.abilities},
            skills={**kept_skills, **new.skills},
            traits={**kept_traits, **given_traits},
            conditionals=new.conditionals if "conditionals" in self.gives else old.conditionals,
            size=new.size if "size" in self.gives else old.size,
            speed=new.speed if "speed" in self.gives else old.speed,
        )
