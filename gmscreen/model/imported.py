"""A character that was read from a file or a paste, and is not yet in the cast."""

from msgspec.structs import asdict, replace

from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet


class ImportedCharacter(Record, frozen=True):
    name: str
    sheet: Sheet
    pc: bool | None = None  # None leaves a known character as she is, and makes a new one an NPC
    gives: frozenset[str] = frozenset()  # the sheet's fields, or single skills, that the source speaks for

    def over(self, old: Sheet) -> Sheet:
        """An update. Whatever the source is silent on stays as the GM set it."""
        kept = {skill: old.skills[skill] for skill in old.skills if not self.gives & {"skills", skill}}
        given = {field: value for field, value in asdict(self.sheet).items() if field in self.gives}
        given |= {"abilities": {**old.abilities, **self.sheet.abilities}, "skills": {**kept, **self.sheet.skills}}
        return replace(old, **given)
