"""A character that was read from a file or a paste, and is not yet in the cast."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from gmscreen import names
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.origins import CharacterOrigin, fingerprint
from gmscreen.model.powers import Repertoire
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
    pc: bool | None = None  # None if the source does not say
    gives: frozenset[str] = frozenset()  # the sheet's fields, traits or single skills that the source speaks for
    block: str = ""  # the stat block, whole
    # As the source gives them, even where the sheet cannot hold them.
    hit_points: int | None = None
    saves: Mapping[str, int] = {}
    defences: Mapping[str, int] = {}
    likely_pc: bool = False  # it is from a kind of file that players mostly keep
    uncorrected: CharacterOrigin | None = None  # as it was read, if the GM has corrected it in the preview
    repertoire: Repertoire = Repertoire()
    particulars: Particulars = Particulars()
    kind_name: str = ""  # where it differs from the name, as for each of several copies
    common_name: str = ""  # its name as read, if that is a sort of creature, such as Guard, and no person's

    @classmethod
    def of_kind(cls, name: str, kind: Kind) -> "ImportedCharacter":
        gives = frozenset((*kind.sheet.traits, "size", "speed", "conditionals"))
        return cls(
            name,
            kind.sheet,
            gives=gives,
            block=kind.text,
            repertoire=kind.repertoire,
            particulars=kind.particulars,
            kind_name=kind.name,
        )

    @property
    def describes_kind(self) -> bool:
        """Whether more was read than a sheet and a text."""
        return self.repertoire != Repertoire() or self.particulars != Particulars()

    def as_kind(self) -> Kind:
        return Kind(self.kind_name or self.name, self.sheet, self.repertoire, self.particulars, self.block)

    def is_pc(self, old: Character | None) -> bool:
        """Whether it is imported as a PC. `old` is the character that it updates."""
        if self.pc is not None:
            return self.pc
        return old.pc if old else self.likely_pc

    def corrected(self, **changes: Any) -> "ImportedCharacter":
        """A copy with the GM's corrections to the name, the sheet or `pc`, which later imports will respect."""
        return replace(
            self, uncorrected=self.uncorrected or CharacterOrigin(self.name, self.sheet, 0, self.pc), **changes
        )

    def as_read(self) -> "ImportedCharacter":
        """A copy without the GM's corrections."""
        read = self.uncorrected
        if read is None:
            return self
        return replace(self, name=read.name, sheet=read.sheet, pc=read.pc, uncorrected=None)

    def origin(self, earlier: CharacterOrigin | None = None) -> CharacterOrigin:
        """The record of this import to keep on the character. What it is silent on stays as `earlier` has it."""
        read = self.as_read()
        block = fingerprint("block", self.block)
        if earlier is None:
            return CharacterOrigin(read.name, read.sheet, block, read.pc)
        return CharacterOrigin(
            read.name,
            read.over(earlier.sheet),
            block if self.block else earlier.block,
            earlier.pc if read.pc is None else read.pc,
        )

    def over(self, old: Sheet) -> Sheet:
        """The old sheet with all that the source gives. Whatever it is silent on stays."""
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
