"""A spell as the power that one caster makes of it: with a DC and an attack bonus, and grown by slot and level."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.character import Character
from gmscreen.model.powers import Casting, Power, Spell
from gmscreen.rules.dice import with_first_times
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

_PLAIN_DICE = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)(?P<bonus>[+-]\d+)?")
_CASTING_ABILITIES = ("int", "wis", "cha")


class Caster(NamedTuple):
    """A character with the figures that it casts by."""

    rules: RuleSet
    who: Character
    casting: Casting

    @property
    def _ability(self) -> str | None:
        return ABILITY_WORDS.get(self.casting.ability.lower())

    def dc(self, spell: Spell) -> int | None:
        """A DC that was given for one level of spell moves with the level, where the rules have it so."""
        base = self.rules.spell_dc_base(self.who.sheet, spell.level)
        if self.casting.dc is None:
            return base + self.who.sheet.modifier(self._ability) if self._ability else None
        if self.casting.dc_level is None:
            return self.casting.dc
        return self.casting.dc + base - self.rules.spell_dc_base(self.who.sheet, self.casting.dc_level)

    def attack(self, spell: Spell) -> int:
        bonus = self.casting.attack
        if bonus is None and (dc := self.dc(spell)) is not None:
            bonus = self.rules.spell_attack(dc)
        if bonus is None:
            raise Refusal(f"{spell.name} needs {self.who.name}’s attack bonus. Give it, as in attack+5.")
        return bonus

    def modifier(self, spell: Spell) -> int:
        """That of the casting ability. If none is named, it is what the DC implies, or else the best that could be."""
        sheet = self.who.sheet
        if self._ability:
            return sheet.modifier(self._ability)
        if (dc := self.dc(spell)) is not None:
            return dc - self.rules.spell_dc_base(sheet, spell.level)
        return max(map(sheet.modifier, _CASTING_ABILITIES))

    @property
    def level(self) -> int:
        """0 if it is not known."""
        return self.casting.caster_level or self.who.sheet.number("level") or 0


def power_of(spell: Spell, caster: Caster, slot: int) -> Power:
    """A spell that is only text makes a power that does nothing."""
    if spell.power is None:
        return Power(spell.name)
    power = replace(spell.power, name=spell.name, uses=None)
    if spell.one_victim and slot <= spell.level:
        power = replace(power, is_area=False)
    if power.attack is not None:
        power = replace(power, attack=power.attack + caster.attack(spell))
    if power.save and power.save.dc is None:
        power = replace(power, save=replace(power.save, dc=caster.dc(spell)))
    if power.damage:
        first, *rest = power.damage
        return replace(power, damage=(replace(first, dice=_grown(first.dice, spell, caster, slot)), *rest))
    if power.save_damage:
        first, *rest = power.save_damage
        return replace(power, save_damage=(replace(first, dice=_grown(first.dice, spell, caster, slot)), *rest))
    return replace(power, heals=_grown(power.heals, spell, caster, slot)) if power.heals else power


def rays_of(spell: Spell, caster: Caster, slot: int) -> int:
    by_level = sum(caster.level >= level for level in spell.more_rays_at)
    return spell.rays + by_level + spell.rays_per_slot * max(0, slot - spell.level)


def _grown(dice: str, spell: Spell, caster: Caster, slot: int) -> str:
    if steps := sum(caster.level >= level for level in spell.grows_at):
        dice = with_first_times(dice, 1 + steps)
    if (spell.per_caster_levels or spell.plus_per_levels) and not caster.level:
        raise Refusal(f"{spell.name} grows with {caster.who.name}’s caster level. Give it, as in level5.")
    if spell.per_caster_levels:
        times = max(1, caster.level // spell.per_caster_levels)
        dice = with_first_times(dice, min(times, spell.most_times or times))
    if spell.plus_per_levels and (plus := min(caster.level // spell.plus_per_levels, spell.most_plus)):
        dice += f"+{plus}"
    if spell.per_slot and slot > spell.level:
        dice = _sum_of(dice, with_first_times(spell.per_slot, slot - spell.level))
    if spell.adds_ability and (modifier := caster.modifier(spell)):
        dice += f"{modifier:+}"
    return dice


def _sum_of(dice: str, more: str) -> str:
    """8d6 and 2d6 are 10d6. Unlike dice stay apart."""
    one = _PLAIN_DICE.fullmatch(dice)
    other = _PLAIN_DICE.fullmatch(more)
    if not one or not other or one["sides"] != other["sides"]:
        return f"{dice}+{more}"
    bonus = int(one["bonus"] or 0) + int(other["bonus"] or 0)
    return f"{int(one['count'] or 1) + int(other['count'] or 1)}d{one['sides']}" + (f"{bonus:+}" if bonus else "")
