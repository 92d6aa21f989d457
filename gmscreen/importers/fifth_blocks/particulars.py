"""A block's type, challenge, XP and senses, and its lines of resistances and immunities."""

import re

from gmscreen.importers.fifth_blocks.entries import SENSES, entry_text
from gmscreen.importers.splitting.fifth_titles import CREATURE_TYPE
from gmscreen.model.kinds import Particulars

_CHALLENGE = re.compile(
    r"\b(?:Challenge(?: Rating)?|CHALLENGE|CR)[\s:]{1,3}(1/[248]|[½¼⅛]|0?\.\d+|\d{1,2})(?![\d/])(.*)"
)
_XP = re.compile(r"XP (\d[\d,]{0,8})|(\d[\d,]{0,8}) ?XP", re.IGNORECASE)
_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅛": "1/8", "0.5": "1/2", "0.25": "1/4", "0.125": "1/8"}
_TYPE = re.compile(rf"\b(?!swarm)({CREATURE_TYPE})s?\b|\b(monstrosit)ies", re.IGNORECASE)
_DEFENCE = re.compile(
    r"\b(?:^|(?=[A-Z]))(?i:(?:damage\s|(?P<conditions>condition\s))?"
    r"(?P<what>resistance|immunit|vulnerabilit)(?:ies|y|s)?)"
    r"\b(?! to\b)[ \t]?:?",
    re.MULTILINE,
)
_DEFENCE_END = re.compile(r"\b(?:Senses|SENSES|Languages?|Challenge|CR|Gear|Skills|Saving Throws|Proficiency)\b|\n#")
_LINE_NAMES = {"resistance": "resistances", "immunit": "immunities", "vulnerabilit": "vulnerabilities"}
_LONGEST_LINE = 400


def read_particulars(title: str, head: str) -> Particulars:
    """`title` is what stands from the size to the first figure, and `head` from there to the first power."""
    creature_type = _TYPE.search(title)
    challenge = _CHALLENGE.search(head)
    xp = _XP.search(challenge[2].replace(" ,", ",")) if challenge else None
    senses = SENSES.search(head)
    return Particulars(
        type=(creature_type[1] or "monstrosity").lower() if creature_type else "",
        challenge=_FRACTIONS.get(challenge[1], challenge[1]) if challenge else "",
        xp=int((xp[1] or xp[2]).replace(",", "")[:6]) if xp else None,
        senses=entry_text(head, senses) if senses else "",
    )


def read_defence_lines(head: str) -> dict[str, str]:
    """The lines as `read_repertoire` takes them."""
    labels = list(_DEFENCE.finditer(head))
    lines: dict[str, str] = {}
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(head)], strict=False):
        name = "condition immunities" if label["conditions"] else _LINE_NAMES[label["what"].lower()]
        listed = _DEFENCE_END.split(head[label.end() : end])[0].strip().partition("\n\n")[0]
        lines.setdefault(name, " ".join(listed[:_LONGEST_LINE].split()))
    return lines
