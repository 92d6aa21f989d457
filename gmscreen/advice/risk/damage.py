"""The exact damage that one fighter's option deals to one target, counted by the code that play uses.

Each answer is a spread: the weight of each amount, with 0 for a miss. Answers are shared, so never change one.
"""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.advice.risk.sides import Combatant, Option, Sides
from gmscreen.engine.request import planning
from gmscreen.features.fight import power_odds
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.attacks import objections
from gmscreen.model.powers import Power
from gmscreen.odds.spread import average

_MOST_KEPT = 5_000
_kept: dict[tuple[bytes, Power, bool, bytes], dict[int, int]] = {}


def blow_damage(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> dict[int, int]:
    """The damage of one of an option's blows. It is worked out once for all who are alike, in any scene."""
    key = (attacker.likeness, blow.power, blow.is_spell, target.likeness)
    found = _kept.get(key)
    if found is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        found = _kept[key] = _worked_out(sides, attacker, blow, target)
    return found


def _worked_out(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> dict[int, int]:
    campaign = sides.campaign
    if blow.rolls_attack and any(objections(campaign, attacker.who, target.who)):
        return {0: 1}
    roll = replace(blow, who=attacker.who.id, victims=(target.who.id,))
    (odds,) = power_odds.of_blows(campaign, roll, roll.plan(campaign, planning(force=True)))
    return power_odds.damage_of(campaign, roll, odds)


def average_damage(sides: Sides, attacker: Combatant, option: Option, target: Combatant) -> Fraction:
    return sum((average(blow_damage(sides, attacker, blow, target)) for blow in option.blows), Fraction(0))


def best_first(sides: Sides, attacker: Combatant, target: Combatant) -> list[Option]:
    """The actions worth taking against a target, by average damage. Only the last can be one with no limit."""

    def worth(option: Option) -> tuple[Fraction, bool]:
        return average_damage(sides, attacker, option, target), option.limit is None

    ranked = []
    for option in sorted(attacker.actions, key=worth, reverse=True):
        ranked.append(option)
        if option.limit is None:
            break
    return ranked
