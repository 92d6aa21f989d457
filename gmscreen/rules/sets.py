"""The rule sets by name."""

from functools import lru_cache

from gmscreen.rules.book import Book, HouseRule
from gmscreen.rules.classic import Classic
from gmscreen.rules.graded import Graded
from gmscreen.rules.ruleset import RuleSet

RULE_SETS: dict[str, type[RuleSet]] = {"classic": Classic, "graded": Graded}


@lru_cache(maxsize=32)
def rule_set(name: str, house: tuple[HouseRule, ...] = ()) -> RuleSet:
    """Refuses house rules that make no sense."""
    return RULE_SETS[name](Book(name, house))
