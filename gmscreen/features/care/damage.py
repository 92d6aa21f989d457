"""Dealing damage. Every source goes through `deal`, which applies the victim's traits and conditions."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from gmscreen.engine.clock import Changed
from gmscreen.features.care.body import with_body
from gmscreen.features.care.regeneration import is_nonlethal, qualities_of, spared, weapons_that_kill
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said, Warned
from gmscreen.model.character import Character
from gmscreen.model.spent import regeneration_checked
from gmscreen.rules.conditions import DAMAGE_RECEIVED, Trait, has_trait, total_of
from gmscreen.rules.damage import ALL_DAMAGE, WEAPON_DAMAGE, DamageTrait

_WEAPON_TYPES = ("bludgeoning", "piercing", "slashing", "weapon", WEAPON_DAMAGE)
_EVADED_SAVES = ("Dexterity save", "Reflex")


class Damage(NamedTuple):
    """One part of a blow, as it was thrown."""

    amount: int
    type: str = ""
    halvings: int = 0
    is_weapon: bool | None = None  # None leaves it to the type
    dice: str = ""  # what was thrown, for the sum


class Adjusted(NamedTuple):
    amount: int
    sum: str  # such as “15 fire, halved to 7, resisted to 3”
    by_traits: bool


def _meets(trait: DamageTrait, part: Damage) -> bool:
    if trait.type == WEAPON_DAMAGE:
        return part.type in _WEAPON_TYPES if part.is_weapon is None else part.is_weapon
    return trait.type in (ALL_DAMAGE, part.type)


def exceptions_of(campaign: Campaign, victims: Iterable[Character], parts: Sequence[Damage]) -> list[str]:
    """What would get this damage past the victims' traits, such as "silver". Each is a switch for the GM."""
    victims = list(victims)
    weapons = (each for victim in victims if parts for each in weapons_that_kill(campaign, victim))
    traits = (trait for victim in victims for trait in campaign.repertoire(victim).damage_traits)
    met = (trait for trait in traits if trait.exception and any(_meets(trait, part) for part in parts))
    return list(dict.fromkeys((*(trait.exception for trait in met), *weapons)))


def unmet_by_untyped(campaign: Campaign, victims: Iterable[Character]) -> Iterator[Said]:
    """A reminder of each victim's defence against weapons, which damage of no type passes by."""
    for victim in victims:
        traits = campaign.repertoire(victim).damage_traits
        if any(trait.type == WEAPON_DAMAGE and trait.adjustment != "vulnerable" for trait in traits):
            yield Said(f"{victim.name} resists weapons, which was not counted: type “weapon” after a weapon’s damage")


class Resistances:
    """What one victim's traits and conditions make of damage. Traits whose exception is switched on do not count."""

    def __init__(self, campaign: Campaign, victim: Character, exceptions: Collection[str] = ()) -> None:
        self._rules = campaign.rules
        self._traits = [
            trait
            for trait in campaign.repertoire(victim).damage_traits
            if {trait.exception, *trait.exception.split(" or ")}.isdisjoint(exceptions)
        ]
        conditions = campaign.all_conditions(victim)
        self._takes_half = has_trait(conditions, Trait.TAKES_HALF)
        self._added = total_of(conditions, DAMAGE_RECEIVED)

    def adjust(self, part: Damage) -> Adjusted:
        """One part after any halving, and then after immunity, resistance and vulnerability."""
        amount = part.amount // 2**part.halvings
        dice = f"({part.dice})" if part.dice and part.dice != str(part.amount) else ""
        steps = [" ".join(filter(None, (str(part.amount), part.type, dice)))]
        if part.halvings:
            steps.append(f"halved to {amount}")
        met = [trait for trait in self._traits if _meets(trait, part)]
        if any(trait.adjustment == "immune" for trait in met):
            return Adjusted(0, f"{steps[0]}, immune", by_traits=True)
        if resistances := [trait.amount for trait in met if trait.adjustment == "resist"]:
            amount = self._rules.resisted(amount, max(resistances))
            steps.append(f"resisted to {amount}")
        elif self._takes_half:
            amount //= 2
            steps.append(f"halved by a condition to {amount}")
        if amount and (weaknesses := [trait.amount for trait in met if trait.adjustment == "vulnerable"]):
            amount = self._rules.worsened(amount, max(weaknesses))
            steps.append(f"vulnerable for {amount}")
        return Adjusted(amount, ", ".join(steps), by_traits=bool(met))

    def taken(self, total: int) -> int:
        """What is taken of a blow whose adjusted parts come to this total."""
        return max(0, total + self._added) if total else 0


def halvings_after_save(campaign: Campaign, victim: Character, skill: str, *, saved: bool, half: bool) -> int | None:
    """How often damage is halved after a save, with Evasion counted. None is no damage at all."""
    evades = half and skill in _EVADED_SAVES and _can_evade(campaign, victim)
    if saved:
        return 1 if half and not evades else None
    return int(evades and campaign.rules.evasion_halves_failure)


def _can_evade(campaign: Campaign, victim: Character) -> bool:
    if not campaign.repertoire(victim).evasion or victim.fallen:
        return False
    return all(each.name.lower() not in campaign.rules.evasion_lost_when for each in campaign.all_conditions(victim))


def _blow_in_words(taken: int, parts: Sequence[Adjusted]) -> str:
    """Such as “10: 8 slashing + 2 fire”. One part that nothing has changed is its own total."""
    if len(parts) == 1 and parts[0].amount == taken and parts[0].sum.split()[0] == str(taken):
        return parts[0].sum
    return f"{taken}: {' + '.join(part.sum for part in parts)}"


def deal(
    campaign: Campaign,
    who: int,
    parts: Sequence[Damage],
    *,
    critical: bool = False,
    exceptions: Collection[str] = (),
    always_summed: bool = False,
) -> Changed:
    """Deals one blow to one character. The sum is told if a trait had a part in it, or if it is `always_summed`."""
    victim = campaign.cast[who]
    resistances = Resistances(campaign, victim, exceptions)
    adjusted = [resistances.adjust(part) for part in parts]
    total = sum(each.amount for each in adjusted)
    taken = resistances.taken(total)
    dealt = [(part.type, each.amount) for part, each in zip(parts, adjusted, strict=True) if each.amount]
    lethal = sum(amount for kind, amount in dealt if not is_nonlethal(campaign, victim, kind, exceptions))
    lethal = taken if lethal == total else min(lethal, taken)
    body = spared(campaign, victim, campaign.rules.life.hurt(victim.body, lethal, critical=critical))
    body = campaign.rules.life.hurt_nonlethally(body, taken - lethal)
    campaign, changes = with_body(campaign, victim, body, -taken, taken - lethal)
    if taken:
        campaign = regeneration_checked(campaign, who, [*(kind for kind, _ in dealt), *qualities_of(exceptions)])
    if adjusted and (always_summed or any(each.by_traits for each in adjusted)):
        changes.insert(0, Said(f"{victim.name} takes {_blow_in_words(taken, adjusted)}"))
    else:
        total = sum(part.amount // 2**part.halvings for part in parts)
    if taken != total:
        changes.append(Said(f"{victim.name}’s condition turns {total} damage into {taken}"))
    if save := campaign.rules.life.massive_damage_save(body, lethal):
        skill, target = save
        changes.append(
            Warned(f"Massive damage: {victim.name} must make a {campaign.rules.describe(target)} {skill} save or die")
        )
    return Changed(campaign, changes)
