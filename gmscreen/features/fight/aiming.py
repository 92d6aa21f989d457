"""Whom an attacker aims at, and its powers as rolls against that target."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.features.fight import uses
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import hidden_from
from gmscreen.model.powers import Multiattack, Power
from gmscreen.names import fold
from gmscreen.rules.check import add_up
from gmscreen.rules.conditions import ATTACK
from gmscreen.rules.dice import expression

if TYPE_CHECKING:
    from gmscreen.prose.attacks import WrittenAttack


def foes(campaign: Campaign, who: Character) -> list[Character]:
    """The enemies whom she sees, then those who are hidden from her, then those who are down but not dead."""
    seen = seen_enemies(campaign, who)
    hidden = [enemy for enemy in campaign.enemies(who) if enemy not in seen]
    others = (other for other in campaign.present if other.with_party != who.with_party)
    down = [other for other in others if other.fallen and other.health.life != "dead"]
    return [*seen, *hidden, *down]


def is_onlooker(campaign: Campaign, attacker: Character, other: Character) -> bool:
    """Whether `other` has no part in the attacker's fight, and so is aimed at only by the GM's choice."""
    fight = campaign.scene.fight
    return fight is not None and fight.fighter(attacker.id) is not None and fight.fighter(other.id) is None


def as_it_stands(campaign: Campaign, who: Character, power: Power) -> Power:
    """A power for showing, with exhaustion, conditions and effects in its attack bonuses. A roll adds them itself."""
    if power.attack is None:
        return power
    shift = attack_shift(campaign, who, ranged=power.ranged)
    return replace(power, attack=power.attack + shift, iteratives=tuple(each + shift for each in power.iteratives))


def attack_shift(campaign: Campaign, who: Character, *, ranged: bool) -> int:
    """What exhaustion, conditions and lasting effects add to an attack roll."""
    return add_up(campaign.in_force(who, ATTACK, ranged=ranged))


def aimed(campaign: Campaign, who: Character, written: "WrittenAttack", target: Character | None) -> Attack:
    at = target.id if target else None
    defence = written.defence if written.defence in campaign.rules.defences else "AC"
    return Attack(
        who.id,
        written.name,
        written.bonus,
        at=at,
        defence=defence,
        damage=written.damage,
        touch=written.touch,
        ranged=written.ranged,
    )


def is_rolled(power: Power) -> bool:
    """Whether using a power does more than count a use."""
    return power.attack is not None or any((power.save, power.damage, power.heals, power.inflicts))


def _named(campaign: Campaign, who: Character, name: str) -> Power | None:
    return next((each for each in campaign.repertoire(who).powers if fold(each.name) == fold(name)), None)


def power_roll(campaign: Campaign, who: Character, power: Power, victims: Sequence[int]) -> UsePower:
    """The roll of a power. One that consists of another, as "makes one Tail attack", rolls that and pays for itself."""
    made = _named(campaign, who, power.makes) if power.makes and not is_rolled(power) else None
    if made is None:
        return UsePower(who.id, power, tuple(victims))
    return UsePower(who.id, made, tuple(victims), paid_with=power)


def casts(campaign: Campaign, who: Character, power: Power) -> bool:
    """Whether a power consists of a spell, as a legendary action may."""
    return bool(power.makes) and not is_rolled(power) and _named(campaign, who, power.makes) in (None, power)


def multiattack_powers(campaign: Campaign, who: Character, multiattack: Multiattack) -> list[Power]:
    """The blows of a multiattack, in order. A power that is repeated takes its iterative bonuses in turn."""
    blows = []
    for place, name in enumerate(multiattack.powers):
        power = _named(campaign, who, name)
        if power is None or uses.why_not(campaign, who, power):
            continue
        bonuses = (power.attack, *power.iteratives)
        if multiattack.powers.count(name) == 1:
            blows += [replace(power, attack=bonus) for bonus in bonuses]
        else:
            blows.append(replace(power, attack=bonuses[multiattack.powers[:place].count(name) % len(bonuses)]))
    return blows


def multiattack_roll(campaign: Campaign, who: Character, multiattack: Multiattack, victim: int | None) -> UsePower:
    """The first attack of a multiattack, which leads on to the rest. Spent powers are left out."""
    blows = multiattack_powers(campaign, who, multiattack)
    if not blows:
        raise Refusal(f"{who.name} has none of the attacks of {multiattack.name} ready.")
    return UsePower(who.id, blows[0], () if victim is None else (victim,), then=tuple(blows[1:]))


def opening_attack(campaign: Campaign, who: Character, chosen: int | None) -> UsePower | None:
    """The multiattack or an attack, at the chosen target while that one is up and in sight, or else at any.

    A creature opens with its first attack, and a PC with the one that deals most.
    """
    repertoire = campaign.repertoire(who)
    target = _opening_target(campaign, who, chosen) if repertoire.powers else None
    if target is None:
        return None
    for multiattack in repertoire.multiattacks:
        if multiattack_powers(campaign, who, multiattack):
            return multiattack_roll(campaign, who, multiattack, target.id)
    attacks = (power for power in repertoire.powers if power.attack is not None and power.section == "action")
    ready = [power for power in attacks if not uses.why_not(campaign, who, power)]
    if not ready:
        return None
    best = max(ready, key=lambda power: (power.uses is None, rough_damage(power))) if who.pc else ready[0]
    return multiattack_roll(campaign, who, Multiattack((best.name,)), target.id)


def opening_with(campaign: Campaign, who: Character, power: Power, chosen: int | None) -> UsePower | None:
    """A given attack, at the target that `opening_attack` would take."""
    target = _opening_target(campaign, who, chosen)
    return UsePower(who.id, power, (target.id,)) if target else None


def _opening_target(campaign: Campaign, who: Character, chosen: int | None) -> Character | None:
    seen = seen_enemies(campaign, who, chosen)
    return next((enemy for enemy in seen if enemy.id == chosen), seen[0]) if seen else None


def rough_damage(power: Power) -> float:
    """A hit's average damage, near enough to rank weapons by: rerolls and dropped dice are ignored."""
    total = 0.0
    for dice in (expression(part.dice) for part in power.damage if not part.when):
        total += dice.constant
        total += sum(term.sign * term.multiplier * term.keep * (term.sides + 1) / 2 for term in dice.terms)
    return total


def seen_enemies(campaign: Campaign, who: Character, chosen: int | None = None) -> list[Character]:
    """The enemies in sight. Of those who have no part in the fight, only the chosen one counts."""
    seen = (enemy for enemy in campaign.enemies(who) if who not in hidden_from(campaign, enemy))
    return [enemy for enemy in seen if enemy.id == chosen or not is_onlooker(campaign, who, enemy)]
