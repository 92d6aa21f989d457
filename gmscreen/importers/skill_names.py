"""What the rule set calls a skill that a file names."""

import re
from functools import lru_cache

from gmscreen import names
from gmscreen.rules import kin
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import RULE_SETS, rule_set

_ABBREVIATIONS = {"know": "knowledge", "kn": "knowledge", "knowl": "knowledge"}
# Skills of the parent games that no rule set has.
_OTHER_GAMES_SKILLS = (
    "Alchemy; Animal Empathy; Autohypnosis; Dungeoneering; Fly; History; Innuendo; Intuit Direction; Linguistics; "
    "Nature; Pick Pocket; Psicraft; Read Lips; Religion; Scry; Speak Language; Streetwise; Thievery; "
    "Use Psionic Device; Wilderness Lore"
)
# “Craft (bows)” or “Craft: bows”.
_WITH_SPECIALTY = re.compile(r"(?P<skill>[^(:]+)(?:\((?P<in_brackets>.+)\)|:(?P<after_colon>.+))")


def is_skill(name: str, rules: RuleSet) -> bool:
    """Whether any d20 game known here has this skill, with or without a specialty."""
    without_specialty = re.split(r"[(:]", name, maxsplit=1)[0]
    return _key(without_specialty) in _keys_in_any_game(rules)


def rule_set_spelling(name: str, rules: RuleSet) -> str:
    """The rule set's spelling of the same words, or else the file's."""
    spellings = _spellings_by_key(rules)
    if _key(name) in spellings:
        return spellings[_key(name)]
    parts = _WITH_SPECIALTY.fullmatch(name)
    if not parts:
        return name
    skill = parts["skill"].strip()
    specialty = (parts["in_brackets"] or parts["after_colon"]).strip()
    in_full = f"{spellings.get(_key(skill), skill)} ({specialty})"
    return spellings.get(_key(in_full), in_full)


def equivalent_skill(name: str, rules: RuleSet) -> str:
    """The rule set's own skill where it has this one under another name, and otherwise `name`."""
    equivalent = kin.importing().renamed.get(name.title(), name)
    if name not in rules.skills and equivalent in rules.skills:
        return equivalent
    return name


def _key(name: str) -> str:
    """A name without its spaces, since a PDF drops some and adds others inside words."""
    key = names.fold(name).replace(" ", "")
    return _ABBREVIATIONS.get(key, key)


@lru_cache(maxsize=8)
def _spellings_by_key(rules: RuleSet) -> dict[str, str]:
    return {_key(name): name for name in (*rules.other_skills, *rules.skills)}


@lru_cache(maxsize=8)
def _keys_in_any_game(rules: RuleSet) -> frozenset[str]:
    keys = {_key(name) for name in _OTHER_GAMES_SKILLS.split(";")}
    for game in (rules, *map(rule_set, RULE_SETS)):
        keys.update(_spellings_by_key(game))
    return frozenset(keys)
