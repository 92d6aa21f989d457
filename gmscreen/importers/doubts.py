"""What is doubtful about the characters that were read, for the GM to look at before importing."""

import re
from collections import Counter
from collections.abc import Collection

from gmscreen import names
from gmscreen.features.cast.importing import ImportCharacters, updated_by
from gmscreen.features.cast.updating import updated
from gmscreen.importers.blocks.words import FOURTH_EDITION_TYPE, LABEL, SIZE, SIZE_AND_TYPE
from gmscreen.model.campaign import Campaign
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet

# A name such as “Large Fire Elemental” has capitals, and a type line goes on in lower case or with brackets.
_SIZE_AND_LOWER_CASE = re.compile(rf"(?:{SIZE}) [a-z]+(?: [a-z]+)*(?:,| \()")
_SUBTYPES = re.compile(r"(?:oid)?(?: [Bb]east| [Hh]umanoid)?(?: \(.*\))?")


def doubts(campaign: Campaign, request: ImportCharacters, namesakes: Collection[str] = ()) -> list[list[str]]:
    """The doubts about each character of an import, worded to follow the name. See `CharactersRead.namesakes`."""
    times_named = Counter(names.fold(who.name) for who in request.imported)
    all_doubts = []
    for index, old in enumerate(updated_by(campaign, request.imported, request.scene)):
        who = request.imported[index]
        found = []
        if _looks_like_type_line(who.name):
            found.append("the name looks like a line of the block, and not like a name.")
        if times_named[names.fold(who.name)] > 1 or who.name in namesakes:
            found.append("another in this import has the same name.")
        if old:
            after = updated(campaign, old, who, index in request.overwritten)
            if lost := _lost(old.sheet, after.sheet, campaign.rules):
                found.append(f"the update removes {names.listed(lost)} from the sheet.")
        all_doubts.append(found)
    return all_doubts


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
