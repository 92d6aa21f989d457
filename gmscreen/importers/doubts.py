"""What is doubtful about a character who was read, for the GM to look at before she imports."""

import re

from gmscreen import names
from gmscreen.importers.blocks.words import FOURTH_EDITION_TYPE, LABEL, SIZE, SIZE_AND_TYPE
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet

# A name such as “Large Fire Elemental” has capitals, and a type line goes on in lower case or with brackets.
_SIZE_AND_LOWER_CASE = re.compile(rf"(?:{SIZE}) [a-z]+(?: [a-z]+)*(?:,| \()")
_SUBTYPES = re.compile(r"(?:oid)?(?: [Bb]east| [Hh]umanoid)?(?: \(.*\))?")


def doubts(who: ImportedCharacter, rules: RuleSet, old: Character | None, has_namesake: bool = False) -> list[str]:
    """Each doubt, to follow her name. `old` is the character whom she would update."""
    found = []
    if _looks_like_type_line(who.name):
        found.append("the name looks like a line of the block, and not like a name.")
    if has_namesake:
        found.append("another in this import has the same name.")
    if old and (lost := _lost(old.sheet, who.over(old.sheet), rules)):
        found.append(f"the update removes {names.listed(lost)} from the sheet.")
    return found


def _looks_like_type_line(name: str) -> bool:
    if FOURTH_EDITION_TYPE.match(name) or _SIZE_AND_LOWER_CASE.match(name):
        return True
    if label := LABEL.match(name):
        return bool(re.match(r"\s?[-+:\d]", name[label.end() :]))
    size_and_type = SIZE_AND_TYPE.match(name)
    return bool(size_and_type and _SUBTYPES.fullmatch(name, size_and_type.end()))


def _lost(old: Sheet, new: Sheet, rules: RuleSet) -> list[str]:
    lost = [skill for skill in old.skills if skill not in new.skills]
    lost += [field.label for name, field in rules.fields.items() if name in old.traits and name not in new.traits]
    still_conditional = {bonus.skill for bonus in new.conditionals}
    bonuses = (f"a bonus to {bonus.skill}" for bonus in old.conditionals if bonus.skill not in still_conditional)
    return [*lost, *dict.fromkeys(bonuses)]
