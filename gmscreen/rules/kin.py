"""The skill of one rule set that is nearest to a skill of any d20 game. The table is `assets/rules/kin.toml`."""

import tomllib
from functools import cache, lru_cache

from gmscreen.folders import ASSETS
from gmscreen.names import fold
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import family


@cache
def _kin() -> dict[str, list[str]]:
    table = tomllib.loads((ASSETS / "rules" / "kin.toml").read_text(encoding="utf-8"))
    return {fold(name): others for name, others in table.items()}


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


def nearest(rules: RuleSet, name: str) -> str | None:
    """The skill itself if the rule set has it, or else its nearest kin, if it has any."""
    kin = _kin().get(fold(name)) or _kin().get(fold(family(name)), [])
    return next(filter(None, (own(rules, each) for each in (name, *kin))), None)
