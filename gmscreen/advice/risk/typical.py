"""What a PC deals in a round. Weapons alone leave out spells and talents, so a typical figure is the least."""

import math
from typing import NamedTuple

from gmscreen import limits
from gmscreen.advice.risk.options import Option, Options
from gmscreen.features.fight.powers import UsePower
from gmscreen.formatting import amount, signed
from gmscreen.model.character import Character
from gmscreen.model.powers import Power
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.ruleset import RuleSet

_MOST_BLOWS = 10
_AVERAGE_OF_2D6 = 7
_MOST_PAIRS = 5


class Dealing(NamedTuple):
    options: Options
    assumption: str  # such as “18 a round if all hits, at +5, as you set”


def level_of(who: Character) -> int:
    return max(1, who.sheet.number("level") or 1)


def by_level(rules: RuleSet, table: str, row: str, level: int) -> int:
    """A figure from a table that gives each as a base and so much a level."""
    base, per_level = map(float, rules.book.cells(table, row))
    return math.floor(round(base + per_level * level, 6))


def typical(rules: RuleSet, pc: Character, row: str) -> int:
    return by_level(rules, "typical-pc", row, level_of(pc))


def dealing(rules: RuleSet, pc: Character, own: Options) -> Dealing:
    """A PC's options: the GM's figure, or else the higher of the PC's own weapons and what is typical."""
    if isinstance(pc.deals, int):
        option = _dealing_so_much(rules, pc, own, pc.deals)
        options = own._replace(actions=(option,) if pc.deals else ())
        return Dealing(options, f"{pc.deals} a round if all hits{_at(option)}, as you set")
    weapons = max((each.if_all_hit for each in own.actions if not each.limit), default=0)
    usual = typical(rules, pc, "damage")
    if pc.deals == "weapons" or weapons >= usual:
        return Dealing(own, f"{amount(float(weapons))} a round if all hits, with the sheet’s weapons")
    option = _dealing_so_much(rules, pc, own, usual)
    options = own._replace(actions=(option, *(each for each in own.actions if each.limit)))
    return Dealing(options, f"{usual} a round if all hits{_at(option)}, which is typical of level {level_of(pc)}")


def _at(option: Option) -> str:
    return f", at {signed(option.blows[0].power.attack or 0)}" if option.blows else ""


def _dealing_so_much(rules: RuleSet, pc: Character, own: Options, damage: int) -> Option:
    """Blows whose averages add up to `damage`, with the PC's best attack bonus, or else a typical one."""
    attacks = (blow.power for each in own.actions for blow in each.blows)
    bonuses = (power.attack for power in attacks if power.attack is not None and power.defence == "AC")
    bonus = max(bonuses, default=min(limits.NUMBER, typical(rules, pc, "attack")))
    many = min(max(1, typical(rules, pc, "blows")), _MOST_BLOWS, damage)
    shares = (damage // many + (place < damage % many) for place in range(many))
    powers = (Power("Attack", attack=bonus, damage=(DamagePart(_dice_averaging(share)),)) for share in shares)
    return Option("Attack", tuple(UsePower(pc.id, power) for power in powers))


def _dice_averaging(damage: int) -> str:
    """Pairs of d6s and a number, whose average is exactly this."""
    if damage < _AVERAGE_OF_2D6:
        return str(damage)
    pairs = min(_MOST_PAIRS, max(1, damage // 10))
    rest = damage - pairs * _AVERAGE_OF_2D6
    return f"{2 * pairs}d6+{rest}" if rest else f"{2 * pairs}d6"
