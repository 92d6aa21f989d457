"""Reading the text of a character's stat block: one that the GM types, or one saved before there were kinds."""

import re
from contextlib import suppress

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.cast.blocks import SetBlock
from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.blocks.figures import read_figures
from gmscreen.importers.draft import CharacterDraft, has_defences
from gmscreen.importers.mapping import is_save
from gmscreen.importers.repertoires import repertoire_of
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import Campaign
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Particulars
from gmscreen.rules.ruleset import RuleSet

_NO_NAME = "Unnamed"
_SAVES_LINE = re.compile(r"\b(?:Saving Throws|Saves)\b.*")
_SAVE = re.compile(r"\b(Str|Dex|Con|Int|Wis|Cha|STR|DEX|CON|INT|WIS|CHA)[a-z]* ([-+][0-9]{1,3})\b")


def read_block(name: str, text: str, rules: RuleSet) -> ImportedCharacter:
    """What a text says of one creature. It may be mere notes, such as “AC 15, rapier +7 (1d6+1)”."""
    read = _as_a_whole_block(name, text, rules) or _as_notes(name, text, rules)
    if read.repertoire.powers or not text:
        return read
    repertoire, particulars = repertoire_of(text, rules)
    known = particulars if read.particulars == Particulars() else read.particulars
    return replace(read, repertoire=repertoire.with_own(read.repertoire), particulars=known)


def _as_a_whole_block(name: str, text: str, rules: RuleSet) -> ImportedCharacter | None:
    for attempt in (text, f"{name}\n{text}") if text else ():
        with suppress(Refusal):
            found = [each for each in read_text(attempt, rules).characters if each.block]
            if len({each.block for each in found}) == 1:
                title = found[0].kind_name or found[0].name
                return replace(found[0], name=name if title == _NO_NAME else title, kind_name="", block=text)
    return None


def _as_notes(name: str, text: str, rules: RuleSet) -> ImportedCharacter:
    """The figures that a text names. It says nothing of the others, so they stay as they are."""
    draft = CharacterDraft(name, rules)
    body = cleaned(text)
    read_figures(body, has_defences(rules), draft)
    for line in _SAVES_LINE.findall(body)[:1]:
        for ability, bonus in _SAVE.findall(line):
            skill = f"{rules.ability_names[ability.lower()]} save"
            if is_save(skill, rules):
                draft.add_total(skill, int(bonus))
    read = draft.to_character()
    return ImportedCharacter(name, read.sheet, gives=frozenset(read.sheet.traits), block=text)


def block_edit(campaign: Campaign, who: int, text: str) -> SetBlock:
    """The request that gives a character this text as its stat block."""
    character = campaign.character(who)
    name = names.unnumbered(character.name)
    old_text = campaign.block_of(character)
    earlier = replace(read_block(name, old_text, campaign.rules), block="") if old_text else None
    return SetBlock(who, read_block(name, names.prose(text), campaign.rules), earlier)
