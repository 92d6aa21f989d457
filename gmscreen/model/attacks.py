"""What the conditions of attacker and target do to an attack, be it a creature's or a trap's."""

from collections.abc import Iterator

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.rules.check import Modifier
from gmscreen.rules.conditions import (
    ATTACK_ON_OTHERS,
    CONCEALMENT,
    DEFENCE,
    MISS_CHANCE,
    Condition,
    Trait,
)


def advantage_against(campaign: Campaign, target: Character, ranged: bool) -> list[int]:
    """The sources of advantage and disadvantage that the target's conditions give an attack."""
    conditions = campaign.all_conditions(target)
    return [-level for each in conditions for level in each.advantage(DEFENCE, is_save=False, ranged=ranged)]


def open_to_criticals(campaign: Campaign, target: Character) -> str:
    """The condition, if the target has one, that makes any hit from within 5 ft a critical."""
    held = (condition.name.lower() for condition in campaign.all_conditions(target))
    return next((name for name in held if name in campaign.rules.critical_against), "")


def _caused_by_others(campaign: Campaign, attacker: Character, target: Character) -> list[Condition]:
    """The attacker's conditions that are known to come from someone other than the target."""
    return [each for each in campaign.conditions(attacker) if attacker.sources_of(each.name) - {target.id}]


def advantage_on_target(campaign: Campaign, attacker: Character, target: Character) -> list[int]:
    """The attacker's advantage and disadvantage that depend on whom it attacks."""
    conditions = _caused_by_others(campaign, attacker, target)
    return [level for each in conditions for level in each.advantage(ATTACK_ON_OTHERS, is_save=False)]


def modifiers_on_target(campaign: Campaign, attacker: Character, target: Character) -> Iterator[Modifier]:
    """The attacker's bonuses and penalties that depend on whom it attacks."""
    for condition in _caused_by_others(campaign, attacker, target):
        if value := condition.amount(ATTACK_ON_OTHERS):
            yield Modifier(condition.name.lower(), value)
    for condition in campaign.all_conditions(attacker):
        if Trait.UNSEEN in condition.traits and campaign.is_blind(target):
            yield Modifier(f"{target.name} cannot see", -condition.attacks)


def miss_chance(campaign: Campaign, attacker: Character, target: Character | None) -> int:
    """The percentage of hits that miss after all, because the attacker cannot see the target. It never stacks."""
    chances = [condition.amount(MISS_CHANCE) for condition in campaign.all_conditions(attacker)]
    if target:
        chances += [condition.amount(CONCEALMENT) for condition in campaign.all_conditions(target)]
    return min(100, max([0, *chances]))


def objections(campaign: Campaign, attacker: Character, target: Character | None) -> Iterator[str]:
    """Why the attacker's conditions forbid this attack."""
    for condition in campaign.all_conditions(attacker):
        name = condition.name.lower()
        if Trait.CANNOT_ATTACK in condition.traits:
            yield f"{attacker.name} is {name}, and cannot attack."
        if target and Trait.SPARES_SOURCE in condition.traits and target.id in attacker.sources_of(name):
            yield f"{attacker.name} is {name} by {target.name}, and cannot attack {target.name}."
