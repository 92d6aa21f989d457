"""The skill of one rule set that is nearest to a skill of any d20 game. The table is `assets/rules/kin.toml`."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from gmscreen.folders import ASSETS
from gmscreen.names import fold
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import Sheet, family


class Importing(NamedTuple):
    """The skills that an import treats otherwise than the rest. The table says how."""

    broad: list[str]
    distant: list[str]
    renamed: dict[str, str]


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "rules" / "kin.toml").read_text(encoding="utf-8"))


@cache
def _kin() -> dict[str, list[str]]:
    return {fold(name): others for name, others in _table().items() if name not in ("importing", "words")}


def importing() -> Importing:
    return Importing(**_table()["importing"])


def kin_of(name: str) -> list[str]:
    """The skills of any game that are like this one, the nearest first."""
    return _kin().get(fold(name)) or _kin().get(fold(family(name)), [])


@lru_cache(maxsize=8)
def _spellings(rules: RuleSet) -> dict[str, str]:
    abilities = {word: rules.ability_names[key] for word, key in ABILITY_WORDS.items()}
    return abilities | {fold(skill): skill for skill in (*rules.other_skills, *rules.skills)}


def own(rules: RuleSet, name: str) -> str | None:
    """The rule set's spelling of a skill, a save or an ability that it has. Any specialty of its skills will do."""
    if found := _spellings(rules).get(fold(name)):
        return found
    base = _spellings(rules).get(fold(family(name)))
    if base and rules.skill(base).specialties:
        return base + name[len(family(name)) :].lower()
    return None


def nearest(rules: RuleSet, name: str, words: Sequence[str] = ()) -> str | None:
    """The skill itself if the rule set has it, or else the kin that `words` first name, or else its nearest."""
    others = kin_of(name)
    meant = [other for word in words for other in others if word in _table()["words"].get(other, ())]
    return next(filter(None, (own(rules, each) for each in (name, *meant, *others))), None)


def is_lent(rules: RuleSet, sheet: Sheet, skill: str) -> bool:
    """Whether the rules lack this skill and the sheet has its figure under one of theirs, as Endure under Endurance."""
    return not own(rules, skill) and any(
        own(rules, other) and sheet.skills.get(other) == sheet.skills[skill] for other in kin_of(skill)
    )
