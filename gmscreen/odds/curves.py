"""One roll's chances across every DC or level, for charts."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.engine.plan import Attempt, Plan
from gmscreen.odds import rolls
from gmscreen.odds.spread import gather, mixed
from gmscreen.rules.check import Band, Check, Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet

_COLUMNS_KEPT = 1024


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
    totals = tuple(own_totals(plan, attempt).items())
    check = attempt.check
    outcomes = tuple(rules.outcomes)
    curve = {}
    for place, target in targets.items():
        bands = rules.bands(attempt.who.sheet, check.skill, target)
        if check.naturals_decide or check.natural_outcomes:
            aimed = replace(attempt, check=replace(check, bands=bands, floor=outcomes[0], lift=0))
            (spread,) = rolls.outcomes(rules, replace(plan, rollers=(aimed,), opponents=(), contest=False))
            found = _in_order(outcomes, spread)
        else:
            found = _by_total(outcomes, totals, bands, check.fails_because)
        curve[place] = dict(zip(outcomes, found, strict=True))
    return curve


@lru_cache(_COLUMNS_KEPT)
def _by_total(
    outcomes: tuple[Outcome, ...], totals: tuple[tuple[int, int], ...], bands: tuple[Band, ...], fails_because: str
) -> tuple[Fraction, ...]:
    """Each outcome's chance, where only the total decides. An evening's charts ask for the same few many times."""
    check = Check("", bands=bands, floor=outcomes[0], fails_because=fails_because)
    return _in_order(outcomes, gather((check.grade(total), weight) for total, weight in totals))


def _in_order(outcomes: tuple[Outcome, ...], spread: Mapping[Outcome, int]) -> tuple[Fraction, ...]:
    size = sum(spread.values())
    return tuple(Fraction(spread.get(outcome, 0), size) for outcome in outcomes)


def success(outcomes: Mapping[Outcome, Fraction]) -> Fraction:
    """The chance of any success."""
    return sum((likely for outcome, likely in outcomes.items() if outcome.success), Fraction(0))
