"""What a trap does to its victims: its attack, the chance of that, and its damage."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gmscreen.engine.approach import Given
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.plan import Loose
from gmscreen.engine.request import Context
from gmscreen.features.care.damage import Damage, Resistances, deal, halvings_after_save
from gmscreen.features.care.wounds import damage_dice
from gmscreen.formatting import percent, signed
from gmscreen.model.attacks import advantage_against, open_to_criticals
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.traps import Harmed, TrapAttack
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.named import named
from gmscreen.model.scene import Trap
from gmscreen.odds.rolls import kept_faces
from gmscreen.rules.check import D20
from gmscreen.rules.dice import Expression, expression, with_dice_times


def attack_advantage(campaign: Campaign, trap: Trap, who: Character) -> int:
    """The advantage, or below 0 the disadvantage, that a victim's conditions give a trap's attack."""
    return campaign.rules.advantage(advantage_against(campaign, who, trap.ranged))


def _attack_dice(campaign: Campaign, trap: Trap, who: Character) -> Expression:
    advantage = attack_advantage(campaign, trap, who)
    keep = {1: "kh1", 0: "", -1: "kl1"}[max(-1, min(1, advantage))]
    return expression(f"{1 + abs(advantage)}d{D20}{keep}{trap.attack or 0:+}")


def _hits(total: int, face: int | None, armor: int | None) -> bool | None:
    """Whether a trap's attack hits, or None if no AC is known and the GM must say."""
    if face in (1, D20):
        return face == D20
    return None if armor is None else total >= armor


def hit_chance(campaign: Campaign, who: Character, trap: Trap) -> Fraction | None:
    """The chance that a trap's attack hits, or None if the victim's AC is not known."""
    armor = campaign.defence(who, ranged=trap.ranged)
    if armor is None:
        return None
    faces = kept_faces(attack_advantage(campaign, trap, who))
    hitting = sum(ways for face, ways in faces.items() if _hits(face + (trap.attack or 0), face, armor))
    return Fraction(hitting, sum(faces.values()))


def trap_dice(campaign: Campaign, trap: Trap, victims: Sequence[Character]) -> tuple[Loose, ...]:
    """An attack on each victim, and then the damage, which is thrown once for all."""
    attacks = []
    if trap.attack is not None:
        for who in victims:
            chance = hit_chance(campaign, who, trap)
            armor = campaign.defence(who, ranged=trap.ranged)
            against = "no AC known" if chance is None else f"AC {armor}, {percent(chance)} hits"
            note = f"Attack {signed(trap.attack)} · {against}" if len(victims) == 1 else ""
            attacks.append(Loose(f"At {who.name}", _attack_dice(campaign, trap, who), who.id, note))
    return (*attacks, *damage_dice(trap.damage))


def strike(
    campaign: Campaign, trap: Trap, saved: dict[int, bool], given: Mapping[int, Sequence[Given]], context: Context
) -> Changed:
    """Applies a sprung trap. `saved` says whether each victim saved, and `given` holds any real dice."""
    attacks = {}
    if trap.attack is not None:
        attacks = {who: _attack(campaign, campaign.cast[who], trap, given.get(who, ()), context) for who in saved}
    damage = 0
    if trap.damage:
        # It is thrown even if all escape, so that a real die is still there when a correction makes it count.
        damage = max(0, throw_loose(context.dice, expression(trap.damage), given.get(0, ())).total)
    changes: list[Change] = []
    for victim, has_saved in saved.items():
        attack = attacks.get(victim)
        critical = attack is not None and _is_critical(campaign, campaign.cast[victim], trap, attack)
        extra = _critical_damage(campaign, trap, victim, context) if critical else 0
        who = campaign.cast[victim]
        part = _part(campaign, who, trap, has_saved, attack, damage + extra)
        harm = _harm(campaign, who, has_saved, attack, part)
        changes.append(harm)
        if part and part.amount and not harm.is_unjudged:
            campaign, wounds = deal(campaign, victim, [part], critical=critical)
            changes += wounds
    return Changed(campaign, [*changes, Said(trap.text)])


def _is_critical(campaign: Campaign, who: Character, trap: Trap, attack: TrapAttack) -> bool:
    """Whether a hit is a critical, under rules where that needs no confirming."""
    if campaign.rules.critical_dice == 1 or not attack.hits:
        return False
    return attack.face == D20 or (not trap.ranged and bool(open_to_criticals(campaign, who)))


def _critical_damage(campaign: Campaign, trap: Trap, victim: int, context: Context) -> int:
    """The further dice of a critical, which are thrown for its victim alone."""
    if not trap.damage:
        return 0
    dice = expression(with_dice_times(trap.damage, campaign.rules.critical_dice - 1))
    total, _ = context.dice.total(Role.DAMAGE, victim, dice)
    return max(0, total - dice.constant)


def _attack(campaign: Campaign, who: Character, trap: Trap, given: Sequence[Given], context: Context) -> TrapAttack:
    total, faces = throw_loose(context.dice, _attack_dice(campaign, trap, who), given, who.id)
    face = total - (trap.attack or 0) if faces else None
    armor = campaign.defence(who, ranged=trap.ranged)
    return TrapAttack(total, face, armor, _hits(total, face, armor))


def _part(
    campaign: Campaign, who: Character, trap: Trap, has_saved: bool, attack: TrapAttack | None, damage: int
) -> Damage | None:
    """What reaches a victim, if anything. Where a trap attacks, a save that halves nothing is against its poison."""
    if attack and attack.hits is False:
        return None
    halvings: int | None = 0
    if trap.save and (trap.half or attack is None):
        skill = campaign.skill_for(trap.save.kind) or trap.save.kind
        halvings = halvings_after_save(campaign, who, skill, saved=has_saved, half=trap.half)
    is_weapon = True if attack and not trap.damage_type else None
    return None if halvings is None else Damage(damage, trap.damage_type, halvings, is_weapon)


def _harm(
    campaign: Campaign, who: Character, has_saved: bool, attack: TrapAttack | None, part: Damage | None
) -> Harmed:
    if part is None:
        return Harmed(named(who), 0, has_saved or (attack is not None and attack.hits is False), attack)
    if attack and attack.hits is None:
        return Harmed(named(who), part.amount // 2**part.halvings, has_saved, attack, part.type)
    resistances = Resistances(campaign, who)
    return Harmed(named(who), resistances.taken(resistances.adjust(part).amount), has_saved, attack)
