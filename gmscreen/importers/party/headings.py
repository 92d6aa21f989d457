"""What a heading in a party sheet stands for."""

import re
from typing import Literal, NamedTuple

from gmscreen import limits, names
from gmscreen.importers.skill_names import is_skill
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

# An "unknown" heading may yet prove to be a skill of the GM's own, and an "ignored" one cannot.
Kind = Literal["name", "ability", "field", "skill", "unknown", "ignored"]

_NAME_WORDS = ("name", "names", "character", "characters", "character name", "char", "pc", "pcs", "pc name", "hero")
_NAME = re.compile(r"(?:party member|member|adventurer|hero|player character|char)s?(?: name)?")
_PASSIVE = re.compile(r"passive (?P<before>[a-z ]+)|(?P<after>[a-z ]+) passive")
_ABILITY_SAVE = re.compile(r"(?P<ability>[a-z]+) (?:save|saves|saving throw|st)")
_FIELDS_BY_WORDS = {
    **dict.fromkeys(("quest", "quest bonus"), "quest"),
    **dict.fromkeys(("acp", "armor check penalty", "armour check penalty", "armor penalty"), "acp"),
    **dict.fromkeys(("hp", "hps", "hit points", "hitpoints"), "hp"),
    **dict.fromkeys(("ac", "armor class", "armour class"), "armor"),
    **dict.fromkeys(("init", "initiative"), "initiative"),
    **dict.fromkeys(("surges", "healing surges", "surges per day", "surges day", "surgesday"), "surges"),
    **dict.fromkeys(("level", "lvl", "lv", "character level"), "level"),
    **{field: field for field in ("race", "size", "speed", "conditionals")},
}
_INITIATIVE_BONUS = re.compile(r"init(?:iative)? ?(?:bonus|mod|modifier)")
_MOST_HIT_POINTS = re.compile(r"(?:max|maximum|total) ?(?:hp|hit points)|(?:hp|hit points) ?(?:max|maximum|total)")
_SAVES_BY_WORD = {"fort": "fortitude", "fortitude": "fortitude", "ref": "reflex", "reflex": "reflex", "will": "will"}
_SAVE = re.compile(
    rf"(?P<word>{'|'.join(_SAVES_BY_WORD)})(?: (?P<bonus>save|saving throw|bonus)| (?P<defence>def|defen[cs]e))?"
)
_PARTS_BY_WORDS = {
    **dict.fromkeys(("rank", "ranks"), "ranks"),
    **dict.fromkeys(("total", "mod", "modifier", "bonus"), "totals"),
    "other": "other",
    "passive bonus": "passive",
}
# “Climb ranks”, “Climb (total)” or “climb_mod”.
_SKILL_AND_PART = re.compile(rf"(?P<skill>.+?)[\s_]+\(?(?P<part>{'|'.join(_PARTS_BY_WORDS)})\)?", re.IGNORECASE)
# These hold signed numbers too, and would pass for skills of the GM's own.
_NOT_SKILLS = re.compile(
    r"(?:mods?$|modifiers?$|bonus$|saves?$|"
    r"init|initiative|ref|reflex|will|bab|base attack|attack|melee|ranged|damage|grapple|cmb|proficiency|prof|"
    rf"passive|ac|hp|level|{'|'.join(ABILITY_WORDS)})\b"
)


class ColumnHeading(NamedTuple):
    text: str
    kind: Kind
    key: str = ""  # which ability, field or skill
    part: str = ""  # which of a skill's numbers, or which kind of hit points or save, where the heading says

    @property
    def known(self) -> bool:
        return self.kind not in ("unknown", "ignored")

    @property
    def meaning(self) -> "ColumnHeading":
        """The heading without its wording, which makes “Str” equal to “Strength”."""
        return self._replace(text="")


def read_heading(text: str, rules: RuleSet) -> ColumnHeading:
    if len(text) > 2 * limits.NAME:
        return ColumnHeading(text, "ignored")
    folded = names.fold(text)
    if folded in _NAME_WORDS or _NAME.fullmatch(folded):
        return ColumnHeading(text, "name")
    ability = ABILITY_WORDS.get(folded.removesuffix(" score"))
    if ability:
        return ColumnHeading(text, "ability", ability)
    if _INITIATIVE_BONUS.fullmatch(folded):
        return ColumnHeading(text, "field", "initiative", "bonus")
    if folded in _FIELDS_BY_WORDS:
        return ColumnHeading(text, "field", _FIELDS_BY_WORDS[folded])
    if _MOST_HIT_POINTS.fullmatch(folded):
        return ColumnHeading(text, "field", "hp", "most")
    if save := _SAVE.fullmatch(folded):
        kind = next((kind for kind in ("bonus", "defence") if save[kind]), "")
        return ColumnHeading(text, "field", _SAVES_BY_WORD[save["word"]], kind)
    skill = " ".join(text.rstrip(" :*").split())
    part = ""
    if found := _SKILL_AND_PART.fullmatch(skill):
        skill = found["skill"]
        part = _PARTS_BY_WORDS.get(found["part"].lower(), "")
    if (save := _ABILITY_SAVE.fullmatch(names.fold(skill))) and save["ability"] in ABILITY_WORDS:
        own_save = f"{rules.ability_names[ABILITY_WORDS[save['ability']]]} save"
        if own_save in (*rules.skills, *rules.other_skills):
            return ColumnHeading(text, "skill", own_save, part)
    if passive := _PASSIVE.fullmatch(folded):
        sense = (passive["before"] or passive["after"]).title()
        if is_skill(sense, rules):
            return ColumnHeading(text, "skill", sense, "passive score")
    if is_skill(skill, rules):
        return ColumnHeading(text, "skill", skill, part)
    if not folded or _NOT_SKILLS.match(folded):
        return ColumnHeading(text, "ignored")
    return ColumnHeading(text, "skill" if part else "unknown", skill, part)
