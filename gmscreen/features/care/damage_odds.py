"""What a roll of damage is likely to do to each victim."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from gmscreen.engine.plan import Plan
from gmscreen.features.care.wounds import RollDamage, SaveForHalf, hurt
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.odds import dice, rolls
from gmscreen.odds.spread import chance, mapped, mixed
from gmscreen.rules.dice import expression


class Forecast(NamedTuple):
    """One victim's prospects. `drops_at` is the least of the possible amounts that brings it down, if any does."""

    who: Character
    amounts: Mapping[int, int]  # the weight of each amount of damage
    drops_at: int | None

    @property
    def average(self) -> Fraction:
        return Fraction(sum(amount * weight for amount, weight in self.amounts.items()), sum(self.amounts.values()))

    @property
    def drops(self) -> Fraction:
        return chance(self.amounts, self.is_dropped_by)

    def is_dropped_by(self, amount: int) -> bool:
        return self.drops_at is not None and amount >= self.drops_at


def of_damage(campaign: Campaign, roll: RollDamage) -> list[Forecast]:
    amounts = mapped(_totals(roll.amount), roll.dealt)
    return [_forecast(campaign, campaign.character(who), amounts) for who in roll.victims]


def of_save_for_half(campaign: Campaign, roll: SaveForHalf, plan: Plan) -> list[Forecast]:
    totals = _totals(roll.amount)
    if_saved = mapped(totals, roll.dealt_on_a_save)
    found = []
    for attempt, outcomes in zip(plan.rollers, rolls.outcomes(campaign.rules, plan), strict=True):
        amounts = mixed((weight, if_saved if outcome.success else totals) for outcome, weight in outcomes.items())
        found.append(_forecast(campaign, attempt.who, amounts))
    return found


def _totals(amount: str) -> dict[int, int]:
    if amount.strip().isdecimal():
        return {int(amount): 1}
    return mapped(dice.totals(expression(amount)), lambda total: max(0, total))


def _forecast(campaign: Campaign, who: Character, amounts: Mapping[int, int]) -> Forecast:
    def drops(amount: int) -> bool:
        after, _changes = hurt(campaign, who.id, amount)
        return who.health.life == "up" and after.cast[who.id].health.life != "up"

    rising = sorted(amounts)
    place = bisect_left(rising, True, key=drops)
    return Forecast(who, amounts, rising[place] if place < len(rising) else None)
