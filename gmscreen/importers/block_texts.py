"""Reading the text of a character's stat block: one that the GM types, or one saved before there were kinds."""

from contextlib import suppress

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.cast.blocks import SetBlock
from gmscreen.importers.repertoires import repertoire_of
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import Campaign
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Particulars
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet

_NO_NAME = "Unnamed"


def read_block(name: str, text: str, rules: RuleSet) -> ImportedCharacter:
    """What a text says of one creature. Mere notes, such as “rapier +7 (1d6+1)”, give powers and no figures."""
    read = _as_a_whole_block(name, text, rules) or ImportedCharacter(name, Sheet(), block=text)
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


def block_edit(campaign: Campaign, who: int, text: str) -> SetBlock:
    """The request that gives a character this text as its stat block."""
    character = campaign.character(who)
    name = names.unnumbered(character.name)
    old_text = campaign.block_of(character)
    earlier = replace(read_block(name, old_text, campaign.rules), block="") if old_text else None
    return SetBlock(who, read_block(name, names.prose(text), campaign.rules), earlier)
