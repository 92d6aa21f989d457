"""Formulas for several rolls in a row. Each gives None unless trial runs show that it applies.

They rest on the row being steady: after the first roll, which has the dice on the table and any advantage that was
waiting, every roll has the same odds.
"""

from fractions import Fraction

from gmscreen.engine.measure import Anyone, Ending, Successes
from gmscreen.engine.plan import Plan
from gmscreen.engine.rolling import Rolling
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import added, chances
from gmscreen.odds.trials import TrialRuns, same_odds, usual_falls
from gmscreen.rules.outcome import Outcome


def steady_plan(
    campaign: Campaign, request: Rolling, first: Plan, times: int, force: bool, *, only_failures: bool = False
) -> Plan | None:
    """The plan of every roll after the first, or None if the row is not steady."""
    later = None
    falls = usual_falls(campaign.rules, only_failures=only_failures)
    for trial in TrialRuns(campaign, request, first, times, falls).trials(times - 1):
        later = later or trial.next_plan
        if later is None or not same_odds(trial.next_plan, later) or not (trial.is_allowed or force):
            return None
    return first if later is None or same_odds(later, first) else later


def successes(
    campaign: Campaign, request: Rolling, plan: Plan, measure: Successes, force: bool
) -> dict[int, Fraction] | None:
    if measure.times == 1:
        return chances(rolls.successes(campaign.rules, plan))
    later = None if measure.until_failure else steady_plan(campaign, request, plan, measure.times, force)
    if later is None:
        return None
    spread = rolls.successes(campaign.rules, plan)
    each_later = spread if later is plan else rolls.successes(campaign.rules, later)
    for _ in range(measure.times - 1):
        spread = added(spread, each_later)
    return chances(spread)


def anyone(campaign: Campaign, request: Rolling, plan: Plan, measure: Anyone, force: bool) -> Fraction | None:
    def nobody(each: Plan) -> Fraction:
        return chances(rolls.successes(campaign.rules, each)).get(0, Fraction(0))

    if measure.times == 1:
        return 1 - nobody(plan)
    later = steady_plan(campaign, request, plan, measure.times, force, only_failures=True)
    if later is None:
        return None
    return 1 - nobody(plan) * nobody(later) ** (measure.times - 1)


def ending(campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
    request = measure.roll(campaign)
    if request is None:
        return {measure.read(campaign): Fraction(1)}
    return request.ending_in_closed_form(campaign, measure, force)
