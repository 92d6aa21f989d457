"""What a heading in a party sheet stands for."""

import re
from typing import Literal, NamedTuple

from gmscreen import limits, names
from gmscreen.importers.skill_names import is_skill
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

Kind = Literal["name", "ability", "field", "skill", "unknown", "ignored"]

_NAMES = ("name", "names", "character", "characters", "character name", "char", "pc", "pcs", "pc name", "hero")
_FIELDS = {
    **dict.fromkeys(("quest", "quest bonus"), "quest"),
    **dict.fromkeys(("acp", "armor check penalty", "armour check penalty", "armor penalty"), "acp"),
    **dict.fromkeys(("fort", "fortitude", "fort save", "fortitude save"), "fortitude"),
    **{field: field for field in ("race", "size", "speed", "conditionals")},
}
_PARTS = {
    **dict.fromkeys(("rank", "ranks"), "ranks"),
    **dict.fromkeys(("total", "mod", "modifier", "bonus"), "totals"),
    "other": "other",
    "passive bonus": "passive",
}
_PART = re.compile(rf"(.+?)[\s_]+\(?({'|'.join(_PARTS)})\)?", re.IGNORECASE)
# These hold signed numbers too, and would pass for skills of the GM's own.
_NOT_SKILLS = re.compile(
    r"(?:init|initiative|ref|reflex|will|bab|base attack|attack|melee|ranged|damage|grapple|cmb|proficiency|prof|"
    rf"passive|ac|hp|level|{'|'.join(ABILITY_WORDS)})\b"
)


class Heading(NamedTuple):
    text: str
    kind: Kind
    key: str = ""
    part: str = ""  # which of a skill's numbers, where the heading says

    @property
    def known(self) -> bool:
        return self.kind not in ("unknown", "ignored")


def heading(text: str, rules: RuleSet) -> Heading:
    if len(text) > 2 * limits.NAME:
        return Heading(text, "ignored")
    folded = names.fold(text)
    if folded in _NAMES:
        return Heading(text, "name")
    if (word := folded.removesuffix(" score")) in ABILITY_WORDS:
        return Heading(text, "ability", ABILITY_WORDS[word])
    if folded in _FIELDS:
        return Heading(text, "field", _FIELDS[folded])
    label = " ".join(text.rstrip(" :*").split())
    parts = _PART.fullmatch(label)
    skill, part = (parts[1], _PARTS.get(parts[2].lower(), "")) if parts else (label, "")
    if is_skill(skill, rules):
        return Heading(text, "skill", skill, part)
    if not folded or _NOT_SKILLS.match(folded):
        return Heading(text, "ignored")
    return Heading(text, "skill" if part else "unknown", skill, part)
