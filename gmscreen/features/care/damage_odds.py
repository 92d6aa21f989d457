"""What a roll of damage is likely to do to each victim."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from gmscreen.engine.plan import Plan
from gmscreen.features.care.damage import Damage, Resistances
from gmscreen.features.care.regeneration import is_nonlethal
from gmscreen.features.care.wounds import RollDamage, SaveForHalf
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.odds import dice, rolls
from gmscreen.odds.spread import chance, gather, mapped, mixed
from gmscreen.rules.dice import expression
from gmscreen.rules.life import Body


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
    parts = mapped(_totals(roll.amount), lambda total: Damage(roll.dealt(total)))
    victims = map(campaign.character, roll.victims)
    return [forecast(campaign, who, _taken(Resistances(campaign, who), parts)) for who in victims]


def of_save_for_half(campaign: Campaign, roll: SaveForHalf, plan: Plan) -> list[Forecast]:
    totals = _totals(roll.amount)
    found = []
    for attempt, outcomes in zip(plan.rollers, rolls.outcomes(campaign.rules, plan), strict=True):
        who = attempt.who
        parts = mixed(
            (weight, mapped(totals, partial(roll.dealt, campaign, who, saved=outcome.success)))
            for outcome, weight in outcomes.items()
        )
        amounts = _taken(Resistances(campaign, who, roll.exceptions), parts)
        found.append(forecast(campaign, who, amounts, [roll.damage_type.strip().lower()], roll.exceptions))
    return found


def _taken(resistances: Resistances, parts: Mapping[Damage, int] | Mapping[Damage | None, int]) -> dict[int, int]:
    return gather(
        (resistances.taken(resistances.adjust(part).amount) if part else 0, ways) for part, ways in parts.items()
    )


def _totals(amount: str) -> dict[int, int]:
    if amount.strip().isdecimal():
        return {int(amount): 1}
    return mapped(dice.totals(expression(amount)), lambda total: max(0, total))


def forecast(
    campaign: Campaign,
    who: Character,
    amounts: Mapping[int, int],
    types: Collection[str] = ("",),
    exceptions: Collection[str] = (),
) -> Forecast:
    """`amounts` are what is taken, after every adjustment. A victim who is knocked out has dropped too."""
    life = campaign.rules.life
    hurt = life.hurt_nonlethally if any(is_nonlethal(campaign, who, each, exceptions) for each in types) else life.hurt

    def is_up(body: Body) -> bool:
        return body.health.life == "up" and not life.knocked_out(body)

    def drops(amount: int) -> bool:
        return is_up(who.body) and not is_up(hurt(who.body, amount))

    rising = sorted(amounts)
    place = bisect_left(rising, True, key=drops)
    return Forecast(who, amounts, rising[place] if place < len(rising) else None)
