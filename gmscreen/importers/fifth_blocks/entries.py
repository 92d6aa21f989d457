"""The labelled entries at the head of a block, such as “Speed 30 ft.” and “Skills Stealth +6”."""

import re

DECIMAL_CHALLENGES = {"00": "0", "0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_NUMBER = r"(?:\d{1,3},\d{3}|\d{1,9})"


def _label(words: str) -> str:
    """A pattern for a label: in any case at the start of a line, and with a capital within one."""
    initials = "".join(word[0] + word[0].upper() for word in words.split("|"))
    # Most places fail at the first letter, and are spared the rest.
    start = f"(?=[{initials}])" if initials.isalpha() else ""
    return rf"{start}\b(?:^|(?=[A-Z]))(?i:{words})(?![A-Za-z])"


def _number_after(words: str, sign: str = "") -> re.Pattern[str]:
    return re.compile(rf"{_label(words)}[\s:.]{{0,4}}(?P<number>{sign}{_NUMBER})(?![\dd])", re.MULTILINE)


ARMOR = _number_after(r"armou?r\sclass|ac")
HIT_POINTS = _number_after(r"hit\spoints|hp")
SPEED = _number_after(r"speed(?::?\swalk(?:ing)?)?")
INITIATIVE = _number_after("initiative|init", sign=r"(?:[-+] ?|(?=0))")
PASSIVE = re.compile(r"passive\s+(?:perception|wisdom\s\(perception\))[\s:]{0,4}(?P<number>\d{1,3})", re.IGNORECASE)
SAVES = re.compile(_label(r"saving\sthrows|saves") + r"(?:[ \t]?:|\.)?", re.MULTILINE)
SKILLS = re.compile(_label("skills|skill(?=:)") + r"(?:[ \t]?:|\.)?", re.MULTILINE)
SENSES = re.compile(_label("senses") + r"(?:[ \t]?:|\.)?", re.MULTILINE)
SECTION = re.compile(
    r"(?:(?:bonus|legendary|lair|mythic|villain|special) )?(?:actions?|reactions?|traits?)\b|regional effects|spell",
    re.IGNORECASE,
)
_NEXT_LABEL = re.compile(
    _label(
        r"saving\sthrows|skills|senses|languages?|challenge|cr|proficiency|gear|armou?r\sclass|hit\spoints|speed"
        r"|(?:damage\s|condition\s)?(?:resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies))|actions|traits"
    ),
    re.MULTILINE,
)
_UNFINISHED = re.compile(r"(?:[,;]|\b(?i:passive|perception|of|animal))$")
_GOES_ON = re.compile(r"[-+(\d]|(?i:passive)\b|ft\b|[^.]{1,30}[-+] ?\d+(?:,|$)|[a-z]")
_LONGEST_ENTRY = 600


def entry_text(text: str, label: re.Match[str]) -> str:
    """What follows a label, on one line, though a PDF may have wrapped it."""
    stretch = _NEXT_LABEL.split(text[label.end() : label.end() + _LONGEST_ENTRY], maxsplit=1)[0]
    entry = ""
    for line in filter(None, map(str.strip, stretch.split("\n"))):
        if entry and not _UNFINISHED.search(entry) and not _GOES_ON.match(line):
            break
        entry += " " + line
    return " ".join(entry.split())
