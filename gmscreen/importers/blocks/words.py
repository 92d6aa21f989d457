"""The words that stat blocks share. Every repeat in these patterns is bounded, which keeps reading linear."""

import re

from gmscreen.importers.draft import SIZES


def _any_of(words: str) -> str:
    """A pattern for any of the phrases that semicolons part, with any one space or line break inside them."""
    return "|".join(word.strip().replace(" ", r"\s") for word in words.split(";"))


_LABELS = (
    "Abilities; AC; Advancement; Alignment; Armor Class; Atk; Attack; Base Atk; Base Attack; Challenge Rating; "
    "Climate/Terrain; Combat Gear; Deity; Ecology; Environment; Epic Feats; Equipment; Feat; Feats; Fort; "
    "Full Attack; Gear; Hit Dice; Hook; Init; Initiative; Language; Languages; Level Adjustment; Melee; "
    "Modifiers; Organization; Other Gear; Possessions; Racial Modifier; Racial Modifiers; Ranged; Saves; Senses; "
    "Skill Tricks; Skills; Special Abilities; Special Attacks; Special Qualities; Speed; Spell-Like Abilities; "
    "Spellbook; Spells; SQ; Statistics; Tactics; Traits; Treasure"
)
_TYPES = (
    "aberration; aberrant; animal; beast; construct; deathless; dragon; elemental; fey; giant; humanoid; immortal; "
    "magical; monstrous; natural; ooze; outsider; plant; shadow; shapechanger; swarm; undead; vermin"
)
SIZE = "|".join(SIZES)
# The name of a field, such as “Feats”, which ends the field before it.
LABEL = re.compile(
    rf"(?<![^\W\d])(?<!Speak\s)(?:{_any_of(_LABELS)}|{_any_of(_LABELS.upper())}|Racial\smodifiers?)(?![^\W_]|-[a-z])"
)
# “Skills”, “Skill:” or “Skills and Feats:”.
SKILLS_LABEL = re.compile(r"(?<![^\W\d])(?:Skills|SKILLS|Skill(?=:))(?:\s?(?:and|&|/)\s?Feats)?\s?:?")
# “Large Giant”, with the label or the alignment that may stand before it: “Size/Type:”, “Usually CE”.
SIZE_AND_TYPE = re.compile(
    r"(?:\bSize\s?(?:/|and)\s?Type\s?:?\s{0,2})?"
    r"(?:\b(?:(?:Always|Usually|Often)\s)?(?:(?:[LNC][GNE]|N)(?:\sor\s|/)){0,2}"
    r"(?:[LNC][GNE]|T?N|Any(?:\s[a-z]{3,12})?)(?:\s\([^()]{1,30}\))?\s)?"
    rf"(?<!\bof\s)(?i:(?P<size>{SIZE})(?:[-\s]{{1,2}}sized?)?\s{{1,2}}(?:{_any_of(_TYPES)}))"
)
# “Small natural humanoid”: a size, an origin and a type.
FOURTH_EDITION_TYPE = re.compile(
    rf"\b(?:{SIZE})\s(?i:aberrant|elemental|fey|immortal|natural|shadow)\s(?i:animate|beast|humanoid|magical\sbeast)"
)
# In text with no line breaks a name follows the block before, which most often ends in a feat or a language.
CLOSING_WORDS = frozenset(
    re.findall(
        r"\w+",
        "Abyssal Acrobatic Agile Aklo Alertness Aquan Archery Athletic Attack Auran Blow Casting Celestial Charge "
        "Cleave Combat Common Deceitful Diehard Disarm Dodge Draconic Dwarven Elven Endurance Evil Expertise Feint "
        "Fight Fighting Finesse Fortitude Gnome Good Grapple Hover Ignan Infernal Initiative Materials Mobility "
        "Multiattack Negotiator Neutral None Orcish Overrun Penetration Persuasive Reflexes Run Rush Shot Snatch "
        "Spell Standard Stealthy Strike Sunder Sylvan Terran Toughness Track Trample Trip Unaligned Undercommon "
        "Will Wingover Acrobatics Climb Perception Stealth Survival Swim",
    )
)
