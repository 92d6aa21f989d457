"""One roll's chances across every DC or level, for charts."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.odds.plans import helping, totals
from gmscreen.odds.spread import chances, gather, mixed
from gmscreen.operations.plan import Attempt, Plan
from gmscreen.rules.check import Modifier, succeeded
from gmscreen.rules.ruleset import RuleSet


def own_totals(plan: Plan, attempt: Attempt) -> dict[int, int]:
    """With her helpers, and whoever she faces left aside."""
    return mixed((weight, totals(attempt, plan.aided(attempt.check, many))) for many, weight in helping(plan).items())


def across(
    rules: RuleSet, plan: Plan, attempt: Attempt, places: range | None = None, shifts: tuple[Modifier, ...] = ()
) -> dict[int, dict[str, Fraction]]:
    """For each DC or level, the chance of each outcome. It owes nothing to the plan's own target."""
    spread, curve = own_totals(plan, attempt), {}
    for place in places or rules.scale:
        bands = rules.bands(attempt.who.sheet, attempt.check.skill, replace(rules.target_at(place), shifts=shifts))
        check = replace(attempt.check, bands=bands, floor=rules.outcomes[0], lift=0)
        found = chances(gather((check.outcome(total), weight) for total, weight in spread.items()))
        curve[place] = {outcome: found.get(outcome, Fraction(0)) for outcome in rules.outcomes}
    return curve


def success(outcomes: dict[str, Fraction]) -> Fraction:
    return sum((likely for outcome, likely in outcomes.items() if succeeded(outcome)), Fraction(0))
