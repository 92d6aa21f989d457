"""Closed forms for several rolls in a row. Each gives None where it cannot be shown to apply.

They all rest on one fact: after the first roll, which has the dice on the table and any advantage that was waiting,
every later roll has the same odds. That fails if an effect can run out meanwhile, or if a failure bars another try.
"""

from fractions import Fraction

from gmscreen.engine.measure import Anyone, Ending, Successes
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling, spend
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import added, chances
from gmscreen.rules.outcome import Outcome


def effects_can_run_out(campaign: Campaign, request: Rolling, plan: Plan, times: int) -> bool:
    involved = [attempt.who for attempt in (*plan.rollers, *plan.helpers, *plan.opponents)]
    involved += map(campaign.character, request.aimed_at())
    ends = campaign.next_ending(involved)
    return ends is not None and ends <= campaign.clock + (times - 1) * request.longest_time(campaign)


def repeats_alike(campaign: Campaign, request: Rolling, plan: Plan, times: int) -> bool:
    retries = all(campaign.rules.skill(attempt.check.skill).retry for attempt in plan.rollers)
    return (retries or not request.task) and not effects_can_run_out(campaign, request, plan, times)


def later_plan(campaign: Campaign, request: Rolling, first: Plan, force: bool) -> Plan:
    spent = spend(campaign, first)
    if spent is campaign and not request.approach.has_dice:
        return first
    return request.unthrown().plan(spent, planning(force))


def _counts(campaign: Campaign, request: Rolling, plan: Plan, times: int, force: bool) -> dict[int, Fraction] | None:
    if times == 1:
        return chances(rolls.successes(campaign.rules, plan))
    if not request.steady or not repeats_alike(campaign, request, plan, times):
        return None
    spread = rolls.successes(campaign.rules, plan)
    following = later_plan(campaign, request, plan, force)
    later = spread if following is plan else rolls.successes(campaign.rules, following)
    for _ in range(times - 1):
        spread = added(spread, later)
    return chances(spread)


def successes(
    campaign: Campaign, request: Rolling, plan: Plan, measure: Successes, force: bool
) -> dict[int, Fraction] | None:
    if measure.until_failure:
        return None
    return _counts(campaign, request, plan, measure.times, force)


def anyone(campaign: Campaign, request: Rolling, plan: Plan, measure: Anyone, force: bool) -> Fraction | None:
    if measure.times > 1 and not (request.steady and repeats_alike(campaign, request, plan, measure.times)):
        return None

    def nobody(each: Plan) -> Fraction:
        return chances(rolls.successes(campaign.rules, each)).get(0, Fraction(0))

    if measure.times == 1:
        return 1 - nobody(plan)
    return 1 - nobody(plan) * nobody(later_plan(campaign, request, plan, force)) ** (measure.times - 1)


def ending(campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
    request = measure.roll(campaign)
    if request is None:
        return {measure.read(campaign): Fraction(1)}
    return request.ending_in_closed_form(campaign, measure, force)
