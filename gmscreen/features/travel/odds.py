"""The risks of a march, in closed form.

Nothing that befalls one traveller changes another's check, and her risk of failing at least once depends only on the
hours in which she has not failed yet. So one walk through the hours, with nobody failing, gives every risk.
"""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import Context
from gmscreen.engine.rolling import spend
from gmscreen.features.travel.ledger import walk
from gmscreen.features.travel.march import March, pace, travellers
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import chance, chances
from gmscreen.rules.check import Check
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet


class Outlook(Record, frozen=True):
    """From now to the end of one hour."""

    hour: int  # since the rest
    risks: dict[int, Fraction]  # each traveller's chance of having failed at least once
    cost: Fraction  # supplies expected to be used

    @property
    def failing(self) -> dict[int, int]:
        """How many travellers have failed."""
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
    rules = campaign.rules
    party = travellers(campaign)
    march = replace(march, hours=max(march.hours, march.length(campaign)), until="")
    limits.within("A march, in hours,", march.hours, 1, limits.REPEATS)
    limits.at_most("traveller-hours in a question of odds", march.hours * len(party), limits.ODDS_CHECKS)
    # The NPCs and the other scenes do not march, and carrying them through every hour would be most of the work.
    campaign = replace(campaign, cast={pc.id: pc for pc in party}, scenes={campaign.live: campaign.scene})
    risks = dict.fromkeys(campaign.cast, Fraction(0))
    cost = Fraction(0)
    hours = []
    known: list[tuple[Check, _Risk]] = []  # Many hours ask the same checks.
    for _ in range(march.hours):
        plan = march.plan(campaign, context)
        rolls.check_size(plan)
        for attempt in plan.rollers:
            risk = next((found for check, found in known if check == attempt.check), None)
            if risk is None or march.approach.has_dice:
                risk = _risk(rules, plan, attempt)
                known.append((attempt.check, risk))
            risks = {**risks, attempt.who.id: 1 - (1 - risks[attempt.who.id]) * risk.passing}
            cost += risk.cost
        campaign, _ = walk(spend(campaign, plan), pace(campaign))
        hours.append(Outlook(campaign.road.hours, risks, cost))
    return hours
