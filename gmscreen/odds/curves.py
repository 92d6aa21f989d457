"""One roll's chances across every DC or level, for charts."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.plan import Attempt, Plan
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances, gather, mixed
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet


def own_totals(plan: Plan, attempt: Attempt) -> dict[int, int]:
    """A roller's totals, with any helpers and without any opponents."""
    return mixed(
        (weight, rolls.totals(plan.aided(attempt, helpers))) for helpers, weight in rolls.helping(plan).items()
    )


def across(
    rules: RuleSet, plan: Plan, attempt: Attempt, places: range | None = None
) -> dict[int, dict[Outcome, Fraction]]:
    """For each DC or level, the chance of each outcome. The plan's own target is ignored."""
    return at_targets(rules, plan, attempt, {place: rules.target_at(place) for place in places or rules.scale})


def at_targets(
    rules: RuleSet, plan: Plan, attempt: Attempt, targets: Mapping[int, Target]
) -> dict[int, dict[Outcome, Fraction]]:
    """The chance of each outcome against each of these targets, by the same keys."""
    totals = own_totals(plan, attempt)
    curve = {}
    for place, target in targets.items():
        bands = rules.bands(attempt.who.sheet, attempt.check.skill, target)
        check = replace(attempt.check, bands=bands, floor=rules.outcomes[0], lift=0)
        if check.naturals_decide or check.natural_outcomes:
            alone = replace(plan, rollers=(replace(attempt, check=check),), opponents=(), contest=False)
            (spread,) = rolls.outcomes(rules, alone)
        else:
            spread = gather((check.grade(total), weight) for total, weight in totals.items())
        found = chances(spread)
        curve[place] = {outcome: found.get(outcome, Fraction(0)) for outcome in rules.outcomes}
    return curve


def success(outcomes: Mapping[Outcome, Fraction]) -> Fraction:
    """The chance of any success."""
    return sum((likely for outcome, likely in outcomes.items() if outcome.success), Fraction(0))
