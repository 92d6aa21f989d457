"""The rule sets by name."""

from functools import lru_cache

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.rules.book import Book, HouseRule
from gmscreen.rules.classic.checks import Classic
from gmscreen.rules.fifth.checks import Fifth
from gmscreen.rules.graded.checks import Graded
from gmscreen.rules.ruleset import RuleSet

RULE_SETS: dict[str, type[RuleSet]] = {kind.name: kind for kind in (Classic, Graded, Fifth)}


@lru_cache(maxsize=32)
def rule_set(name: str, house: tuple[HouseRule, ...] = ()) -> RuleSet:
    """Refuses an unknown name, and house rules that make no sense."""
    if name not in RULE_SETS:
        raise Refusal(f"There is no rule set called “{name[: limits.NAME]}”.")
    return RULE_SETS[name](Book(name, house))
