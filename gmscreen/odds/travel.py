"""The risks of a march, in closed form.

Nothing that befalls one traveller changes another's check, and her risk of failing at least once depends only on the
hours in which she has not failed yet. So one walk through the hours, with nobody failing, gives every risk.
"""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.request import Context
from gmscreen.engine.rolling import spend
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import chance, chances
from gmscreen.operations.ledger import walk
from gmscreen.operations.travel import March, pace, travellers
from gmscreen.rules.record import Record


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
    for _ in range(march.hours):
        plan = march.plan(campaign, context)
        for attempt, spread in zip(plan.rollers, rolls.outcomes(rules, plan), strict=True):
            unharmed = (1 - risks[attempt.who.id]) * chance(spread, lambda outcome: outcome.success)
            risks = {**risks, attempt.who.id: 1 - unharmed}
            for outcome, likely in chances(spread).items():
                if supplies := rules.travel.toll(outcome).supplies:
                    cost += likely * Fraction(str(supplies))
        campaign, _ = walk(spend(campaign, plan), pace(campaign))
        hours.append(Outlook(campaign.road.hours, risks, cost))
    return hours
