"""What a roll of damage is likely to do to each victim."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

from gmscreen.engine.plan import Plan
from gmscreen.features.care.damage import Damage, Resistances
from gmscreen.features.care.regeneration import is_nonlethal, spared
from gmscreen.features.care.wounds import RollDamage, SaveForHalf
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.odds import dice, rolls
from gmscreen.odds.spread import chance, chances, gather, mapped, mixed
from gmscreen.rules.dice import expression
from gmscreen.rules.life import Body


class Hit(NamedTuple):
    """One way for a blow to land."""

    amount: int
    critical: bool = False


class Forecast(NamedTuple):
    """One victim's prospects. `drops_at` is the least of the possible amounts that brings it down, if any does."""

    who: Character
    amounts: Mapping[int, int]  # the weight of each amount of damage
    drops_at: int | None
    dies: Fraction | None = None  # the chance of death, for one who is down already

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
    found = []
    for who in victims:
        amounts = _taken(Resistances(campaign, who), parts)
        found.append(forecast(campaign, who, amounts, blows=[mapped(amounts, partial(Hit, critical=roll.critical))]))
    return found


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
    blows: Iterable[Mapping[Hit, int]] | None = None,
) -> Forecast:
    """`amounts` are what is taken, after every adjustment. A victim who is knocked out has dropped too.

    `blows` are the same damage blow by blow, where it is not one plain blow. Only the chance of death needs them.
    """
    life = campaign.rules.life
    is_lethal = not any(is_nonlethal(campaign, who, each, exceptions) for each in types)
    hurt = life.hurt if is_lethal else life.hurt_nonlethally

    def is_up(body: Body) -> bool:
        return body.health.life == "up" and not life.knocked_out(body)

    def drops(amount: int) -> bool:
        return not is_up(hurt(who.body, amount))

    if not is_up(who.body):
        if who.health.life == "dead" or not is_lethal:
            return Forecast(who, amounts, None)
        return Forecast(who, amounts, None, _chance_of_death(campaign, who, blows or [mapped(amounts, Hit)]))

    rising = sorted(amounts)
    place = bisect_left(rising, True, key=drops)
    return Forecast(who, amounts, rising[place] if place < len(rising) else None)


def _chance_of_death(campaign: Campaign, who: Character, blows: Iterable[Mapping[Hit, int]]) -> Fraction:
    """Follows the blows one by one, since each may count as a failed death save, and a critical as two."""
    alive = [(who.body, Fraction(1))]
    for blow in blows:
        after: dict[object, tuple[Body, Fraction]] = {}
        for (body, likely), (hit, share) in product(alive, chances(blow).items()):
            hurt = spared(campaign, who, campaign.rules.life.hurt(body, hit.amount, critical=hit.critical))
            if hurt.health.life != "dead":
                state = (hurt.health.life, *hurt.health.counters.items())
                _, so_far = after.get(state, (hurt, Fraction(0)))
                after[state] = (hurt, so_far + likely * share)
        alive = list(after.values())
    return Fraction(1) - sum(likely for _, likely in alive)
