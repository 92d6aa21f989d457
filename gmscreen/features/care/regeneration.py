"""Regeneration and fast healing: what they make of damage, and what they heal as a turn starts.

A 3.5 creature's regeneration turns damage into nonlethal damage, and heals only that. Under rules without
nonlethal damage it works as a Fifth troll's: the creature dies only if it starts a turn down and cannot regenerate.
"""

from collections.abc import Collection

from gmscreen.engine.clock import Changed
from gmscreen.features.care.body import with_body
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.regeneration import (
    converts_damage,
    is_regenerating,
    is_stopped,
    regenerated,
    survives_until_its_turn,
    wounds_of,
)
from gmscreen.rules.damage import DAMAGE_TYPES
from gmscreen.rules.health import DAMAGE_TAKEN, NONLETHAL
from gmscreen.rules.life import FAILED_SAVES, FALLEN, Body


def weapons_that_kill(campaign: Campaign, who: Character) -> list[str]:
    """What gets past a creature's regeneration and is not a type of damage, such as "silver"."""
    return [each for each in campaign.repertoire(who).regeneration_stopped_by if each not in DAMAGE_TYPES]


def qualities_of(exceptions: Collection[str]) -> set[str]:
    """What a blow counts as when these exceptions are switched on. “silver or good” counts as either."""
    return {word for exception in exceptions for word in (exception, *exception.split(" or "))}


def is_nonlethal(campaign: Campaign, who: Character, damage_type: str, exceptions: Collection[str] = ()) -> bool:
    """Whether this damage is nonlethal to this character, by its own type or through regeneration."""
    if damage_type == NONLETHAL:
        return campaign.rules.life.has_nonlethal
    lethal = campaign.repertoire(who).regeneration_stopped_by
    return converts_damage(campaign, who) and {damage_type, *qualities_of(exceptions)}.isdisjoint(lethal)


def spared(campaign: Campaign, who: Character, hurt: Body) -> Body:
    """A hurt body, left at 0 hit points with no death saves to roll if no damage kills this creature outright."""
    if hurt.health.life not in FALLEN or who.health.life == "dead" or not survives_until_its_turn(campaign, who):
        return hurt
    hurt = hurt.with_damage(hurt.max_hit_points or hurt.health.count(DAMAGE_TAKEN))
    return hurt.with_count(FAILED_SAVES, 0).with_life("stable")


def regenerate(campaign: Campaign, who: Character) -> Changed:
    """Applies one turn's regeneration or fast healing."""
    if not is_regenerating(campaign, who):
        return Changed(campaign, [])
    body = regenerated(campaign, who, 1)
    said = Said(f"{who.name} {'does not regenerate this turn' if is_stopped(campaign, who) else 'regenerates'}")
    if body.health == who.health:
        return Changed(campaign, [said])
    campaign, told = with_body(campaign, who, body, wounds_of(who.body) - wounds_of(body))
    return Changed(campaign, [said, *told])
