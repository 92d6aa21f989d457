"""What a trap does to its victims: its attack, the chance of that, and its damage (P5, F8)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gmscreen.engine.approach import Given
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.plan import Loose
from gmscreen.engine.request import Context
from gmscreen.features.care.wounds import damage_dice, hurt
from gmscreen.formatting import percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.traps import Harmed, TrapAttack
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.model.scene import Trap
from gmscreen.rules.check import D20
from gmscreen.rules.dice import Expression, expression


def _attack_dice(bonus: int) -> Expression:
    return expression(f"1d{D20}{bonus:+}")


def _hits(total: int, face: int | None, armor: int | None) -> bool | None:
    """None leaves it to the GM, since no AC is known."""
    if face in (1, D20):
        return face == D20
    return None if armor is None else total >= armor


def hit_chance(campaign: Campaign, who: Character, bonus: int) -> Fraction | None:
    armor = campaign.defence(who)
    if armor is None:
        return None
    return Fraction(sum(bool(_hits(face + bonus, face, armor)) for face in range(1, D20 + 1)), D20)


def trap_dice(campaign: Campaign, trap: Trap, victims: Sequence[Character]) -> tuple[Loose, ...]:
    """An attack on each victim, and then the damage, which is thrown once for all."""
    attacks = []
    if trap.attack is not None:
        for who in victims:
            chance = hit_chance(campaign, who, trap.attack)
            against = "no AC known" if chance is None else f"AC {campaign.defence(who)}, {percent(chance)} hits"
            note = f"Attack {signed(trap.attack)} · {against}" if len(victims) == 1 else ""
            attacks.append(Loose(f"At {who.name}", _attack_dice(trap.attack), who.id, note))
    return (*attacks, *damage_dice(trap.damage))


def strike(
    campaign: Campaign, trap: Trap, saved: dict[int, bool], given: Mapping[int, Sequence[Given]], context: Context
) -> Changed:
    """`saved` says of each victim whether she made her save. `given` is the real dice, as an approach has them."""
    attacks = {}
    if trap.attack is not None:
        attacks = {who: _attack(campaign, who, trap.attack, given.get(who, ()), context) for who in saved}
    damage = 0
    if trap.damage:
        # It is thrown even if all escape, so that a real die is still there when a correction makes it count.
        damage = max(0, throw_loose(context.dice, expression(trap.damage), given.get(0, ())).total)
    changes: list[Change] = []
    for victim, has_saved in saved.items():
        attack = attacks.get(victim)
        harm = _harm(campaign.cast[victim], trap, has_saved, attack, damage)
        changes.append(harm)
        if harm.damage and not harm.is_unjudged:
            campaign, wounds = hurt(campaign, victim, harm.damage)
            changes += wounds
    return Changed(campaign, [*changes, Said(trap.text)])


def _attack(campaign: Campaign, who: int, bonus: int, given: Sequence[Given], context: Context) -> TrapAttack:
    total, faces = throw_loose(context.dice, _attack_dice(bonus), given, who)
    face = faces[0] if faces else None
    armor = campaign.defence(campaign.cast[who])
    return TrapAttack(total, face, armor, _hits(total, face, armor))


def _harm(who: Character, trap: Trap, has_saved: bool, attack: TrapAttack | None, damage: int) -> Harmed:
    if attack and attack.hits is False:
        return Harmed(named(who), 0, saved=True, attack=attack)
    if has_saved and trap.half:
        damage //= 2
    elif has_saved and attack is None:  # Where a trap attacks, its save is against what follows a hit, such as poison.
        damage = 0
    return Harmed(named(who), damage, has_saved, attack)
