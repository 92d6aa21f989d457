"""Foundry's ways to write a check: [[/check dex dc=15]], [[/save wis 12]] and @Check[reflex|dc:20]."""

import re

from gmscreen.prose.skill_words import ABILITIES, canonical

ENRICHER = re.compile(
    r"(?:\[\[/(?P<verb>check|skill|save|tool|concentration)\b(?P<terms>[^\[\]]{1,200})\]\]"
    r"|@Check\[(?P<options>[^\[\]]{1,200})\])(?:\{[^{}\n]{0,120}\})?"
)
_DC = re.compile(r"(?:\bdc[=:]\"?|\s)([0-9]{1,2})\b")
_CODES = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
    "thief": "Thieves' Tools",
}


def enricher_dc(enricher: re.Match[str]) -> int | None:
    dc = _DC.search(enricher["terms"] or enricher["options"])
    return int(dc[1]) if dc else None


def enricher_skills(enricher: re.Match[str]) -> tuple[str, ...]:
    """What it rolls. An ability counts only where no skill is named."""
    if enricher["verb"] == "concentration":
        return ("Concentration",)
    terms = enricher["terms"] or re.sub(r"\|(?!type:)[^|]*", "", enricher["options"])
    named = []
    for word in re.findall(r"[A-Za-z-]+", terms):
        spaced = re.sub(r"-|(?<=[a-z])(?=[A-Z])", " ", word)
        if skill := _CODES.get(word) or canonical(spaced):
            named.append(skill)
    if enricher["verb"] == "save":
        return tuple(f"{name} save" if name in ABILITIES else name for name in named)
    return tuple([name for name in named if name not in ABILITIES] or named)
