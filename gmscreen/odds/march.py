"""The risks of a march, traveller by traveller. Nothing that befalls one changes a later check of anyone's."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.model.campaign import Campaign
from gmscreen.odds.plans import count, outcomes
from gmscreen.odds.spread import chance, chances
from gmscreen.operations.request import Context
from gmscreen.operations.rolling import spend
from gmscreen.operations.travel import March, pace, travellers, walk
from gmscreen.rules.check import succeeded
from gmscreen.rules.record import Record


class Outlook(Record, frozen=True):
    """From now to the end of one hour."""

    hour: int  # since the rest
    risks: dict[int, Fraction]  # each traveller's chance of having failed at least once
    cost: Fraction  # supplies expected to be used

    @property
    def failing(self) -> dict[int, int]:
        """How many travellers have failed."""
        return count({0: risk.denominator - risk.numerator, 1: risk.numerator} for risk in self.risks.values())

    @property
    def anyone(self) -> Fraction:
        return chance(self.failing, bool)


def outlook(campaign: Campaign, context: Context, march: March) -> list[Outlook]:
    rules, party = campaign.rules, travellers(campaign)
    limits.within("A march, in hours,", march.hours, 1, limits.REPEATS)
    limits.at_most("traveller-hours in a question of odds", march.hours * len(party), limits.ODDS_CHECKS)
    # The NPCs and the other scenes do not march, and carrying them through every hour would be most of the work.
    campaign = replace(campaign, cast={pc.id: pc for pc in party}, scenes={campaign.live: campaign.scene})
    risks, cost, hours = dict.fromkeys(campaign.cast, Fraction(0)), Fraction(0), []
    for _ in range(march.hours):
        plan = march.plan(campaign, context)
        for attempt, spread in zip(plan.rollers, outcomes(rules, plan) if plan.rollers else (), strict=True):
            risks = {**risks, attempt.who.id: 1 - (1 - risks[attempt.who.id]) * chance(spread, succeeded)}
            for outcome, likely in chances(spread).items():
                if supplies := rules.travel.toll(outcome).supplies:
                    cost += likely * Fraction(str(supplies))
        campaign, _ = walk(spend(campaign, plan), pace(campaign))
        hours.append(Outlook(campaign.road.hours, risks, cost))
    return hours
