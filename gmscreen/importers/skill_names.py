"""What the rule set calls a skill that a file names."""

import re
from functools import lru_cache

from gmscreen import names
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import RULE_SETS, rule_set

_RENAMED = {"thievery": "Sleight of Hand", "heal": "Medicine", "nature": "Survival", "streetwise": "Socialize"}
# Skills of the parent games that neither rule set has.
_ELSEWHERE = (
    "Alchemy; Animal Empathy; Autohypnosis; Dungeoneering; Fly; History; Innuendo; Intuit Direction; Linguistics; "
    "Nature; Pick Pocket; Psicraft; Read Lips; Religion; Scry; Speak Language; Streetwise; Thievery; "
    "Use Psionic Device; Wilderness Lore"
)


@lru_cache(maxsize=8)
def _own(rules: RuleSet) -> dict[str, str]:
    return {_key(name): name for name in (*rules.other_skills, *rules.skills)}


@lru_cache(maxsize=8)
def _familiar(rules: RuleSet) -> frozenset[str]:
    every = (rules, *map(rule_set, RULE_SETS))
    return frozenset((*map(_key, _ELSEWHERE.split(";")), *(key for each in every for key in _own(each))))


def _key(name: str) -> str:
    # A PDF drops spaces, and adds them inside words.
    return names.fold(name).replace(" ", "")


def is_skill(name: str, rules: RuleSet) -> bool:
    """Whether any d20 game known here has it, with or without a specialty."""
    return _key(re.split(r"[(:]", name, maxsplit=1)[0]) in _familiar(rules)


def spelled(name: str, rules: RuleSet) -> str:
    """The rule set's spelling of the same words, or else the file's."""
    own = _own(rules)
    if _key(name) in own:
        return own[_key(name)]
    if parts := re.fullmatch(r"([^(:]+)(?:\((.+)\)|:(.+))", name):
        base = parts[1].strip()
        return f"{own.get(_key(base), base)} ({(parts[2] or parts[3]).strip()})"
    return name


def renamed(name: str, rules: RuleSet) -> str:
    """The rule set's own skill, where it has this one under another name."""
    other = _RENAMED.get(_key(name), name)
    return other if name not in rules.skills and other in rules.skills else name
