"""The risks of a march, in closed form.

If nothing that befalls one traveller changes another's check, the risk of failing at least once depends only on the
hours before the first failure. One walk through the hours, with nobody failing, then gives every risk. Trial runs check
that, and the march is played out if it is not so.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import Context
from gmscreen.engine.rolling import spend
from gmscreen.engine.throwing import Result
from gmscreen.features.travel.ledger import an_hour_on
from gmscreen.features.travel.march import March, pace, travellers
from gmscreen.model.campaign import Campaign
from gmscreen.odds import playing_out, rolls
from gmscreen.odds.cases import Results
from gmscreen.odds.spread import chance, chances, gather, summed
from gmscreen.odds.trials import TrialRuns, attempt_terms
from gmscreen.rules.check import Check
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet


class Outlook(Record, frozen=True):
    """From now to the end of one hour."""

    hour: int  # since the rest
    risks: dict[int, Fraction]  # each traveller's chance of having failed at least once
    cost: Fraction  # supplies expected to be used
    counts: dict[int, int] | None = None  # how many have failed, where the risks are not independent

    @property
    def failing(self) -> dict[int, int]:
        """How many travellers have failed."""
        if self.counts is not None:
            return self.counts
        return rolls.count({0: risk.denominator - risk.numerator, 1: risk.numerator} for risk in self.risks.values())

    @property
    def anyone(self) -> Fraction:
        return chance(self.failing, bool)


class _Risk(NamedTuple):
    """Of one check."""

    passing: Fraction
    cost: Fraction


def _risk(rules: RuleSet, plan: Plan, attempt: Attempt) -> _Risk:
    (spread,) = rolls.outcomes(rules, replace(plan, rollers=(attempt,)))
    cost = Fraction(0)
    for outcome, likely in chances(spread).items():
        if supplies := rules.travel.toll(outcome).supplies:
            cost += likely * Fraction(str(supplies))
    return _Risk(chance(spread, lambda outcome: outcome.success), cost)


def outlook(campaign: Campaign, context: Context, march: March) -> list[Outlook]:
    """One for each hour of the march."""
    party = travellers(campaign)
    march = replace(march, hours=max(march.hours, march.length(campaign)), until="")
    limits.within("A march, in hours,", march.hours, 1, limits.REPEATS)
    limits.at_most("traveller-hours in a question of odds", march.hours * len(party), limits.ODDS_CHECKS)
    # The NPCs and the other scenes do not march, and carrying them through every hour would be most of the work.
    campaign = replace(campaign, cast={pc.id: pc for pc in party}, scenes={campaign.live: campaign.scene})
    plans = _plans_if_nobody_fails(campaign, context, march)
    hours = _by_formula(campaign, plans)
    if _formula_applies(campaign, march, plans):
        return hours
    return [_played_out(campaign, march, times, hour, context.force) for times, hour in enumerate(hours, 1)]


def _plans_if_nobody_fails(campaign: Campaign, context: Context, march: March) -> list[Plan]:
    plans = []
    for _ in range(march.hours):
        plans.append(march.plan(campaign, context))
        rolls.check_size(plans[-1])
        campaign = an_hour_on(spend(campaign, plans[-1]), pace(campaign))
    return plans


def _by_formula(campaign: Campaign, plans: list[Plan]) -> list[Outlook]:
    risks = dict.fromkeys(campaign.cast, Fraction(0))
    cost = Fraction(0)
    hours = []
    known: list[tuple[Check, _Risk]] = []  # Many hours ask the same checks.
    for hour, plan in enumerate(plans, campaign.road.hours + 1):
        for attempt in plan.rollers:
            risk = next((found for check, found in known if check == attempt.check), None)
            if risk is None or len(plans) == 1:  # A single hour may have dice on the table.
                risk = _risk(campaign.rules, plan, attempt)
                known.append((attempt.check, risk))
            risks = {**risks, attempt.who.id: 1 - (1 - risks[attempt.who.id]) * risk.passing}
            cost += risk.cost
        hours.append(Outlook(hour, risks, cost))
    return hours


def _formula_applies(campaign: Campaign, march: March, plans: list[Plan]) -> bool:
    """Whether those who have not failed keep the checks of `plans`. Each half of the party fails in one run."""
    party = list(campaign.cast)
    halves = (party[::2], party[1::2])

    def falls(plan: Plan) -> list[Results]:
        return [tuple(_trial_result(attempt, halves, run) for attempt in plan.rollers) for run in (0, 1)]

    failed: set[int] = set()
    runs = TrialRuns(campaign, march, plans[0], len(plans), falls)
    for trial in runs.trials(len(plans) - 1, low_dice_too=False):
        if trial.made == 1:
            failed = set()
        failed.update(result.who.id for result in trial.results if not result.outcome.success)
        found = trial.next_plan.rollers if trial.next_plan else ()
        if _checks(found, failed) != _checks(plans[trial.made].rollers, failed):
            return False
    return True


def _trial_result(attempt: Attempt, halves: tuple[list[int], list[int]], run: int) -> Result:
    """A failure for one half. The others succeed: by the most in the first run, and by the least in the second."""
    check = attempt.check
    if attempt.who.id in halves[run]:
        return Result(attempt.who, check, attempt.base + 1, check.floor)
    band = check.bands[0 if run else -1]
    return Result(attempt.who, check, band.lowest, band.outcome)


def _checks(attempts: Iterable[Attempt], left_out: set[int]) -> list[object]:
    return [attempt_terms(attempt) for attempt in attempts if attempt.who.id not in left_out]


def _played_out(campaign: Campaign, march: March, times: int, hour: Outlook, force: bool) -> Outlook:
    """The hour with its risks found by the walker."""
    found = playing_out.who_fails(campaign, march, times, force)
    risks = {who: summed(likely for failed, likely in found.items() if who in failed) for who in hour.risks}
    size = lcm(*(likely.denominator for likely in found.values()))
    counts = gather((len(failed), int(likely * size)) for failed, likely in found.items())
    return replace(hour, risks=risks, counts=counts)
