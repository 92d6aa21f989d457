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
from gmscreen.model.spent import NO_REGENERATION
from gmscreen.rules.damage import DAMAGE_TYPES
from gmscreen.rules.health import DAMAGE_TAKEN, NONLETHAL
from gmscreen.rules.life import FAILED_SAVES, FALLEN, Body


def _converts_damage(campaign: Campaign, who: Character) -> bool:
    return campaign.rules.life.has_nonlethal and campaign.repertoire(who).regenerates_nonlethal


def _survives_until_its_turn(campaign: Campaign, who: Character) -> bool:
    repertoire = campaign.repertoire(who)
    if repertoire.regenerates_nonlethal:
        return not campaign.rules.life.has_nonlethal
    return repertoire.regenerates_when_down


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
    return _converts_damage(campaign, who) and {damage_type, *qualities_of(exceptions)}.isdisjoint(lethal)


def spared(campaign: Campaign, who: Character, hurt: Body) -> Body:
    """A hurt body, left at 0 hit points with no death saves to roll if no damage kills this creature outright."""
    if hurt.health.life not in FALLEN or who.health.life == "dead" or not _survives_until_its_turn(campaign, who):
        return hurt
    hurt = hurt.with_damage(hurt.max_hit_points or hurt.health.count(DAMAGE_TAKEN))
    return hurt.with_count(FAILED_SAVES, 0).with_life("stable")


def may_rise(campaign: Campaign, who: Character) -> bool:
    """Whether a creature is down, and may yet regain hit points on its turn."""
    if not who.fallen or who.health.life == "dead" or _converts_damage(campaign, who):
        return False
    heals_anyway = campaign.rules.life.fast_healing_works_when_down and campaign.repertoire(who).regeneration > 0
    return heals_anyway or _survives_until_its_turn(campaign, who)


def regenerate(campaign: Campaign, who: Character) -> Changed:
    """Applies one turn's regeneration or fast healing."""
    amount = campaign.repertoire(who).regeneration
    if not amount or who.health.life == "dead":
        return Changed(campaign, [])
    if _converts_damage(campaign, who):
        return _healed(campaign, who, min(amount, who.health.count(NONLETHAL)))
    wounds = who.health.count(DAMAGE_TAKEN) + who.health.count(NONLETHAL)
    if not wounds or (who.fallen and not may_rise(campaign, who)):
        return Changed(campaign, [])
    if NO_REGENERATION not in who.spent:
        return _healed(campaign, who, amount)
    stopped = Said(f"{who.name} does not regenerate this turn")
    if not (who.fallen and _survives_until_its_turn(campaign, who)):
        return Changed(campaign, [stopped])
    campaign, told = with_body(campaign, who, who.body.with_life("dead"))
    return Changed(campaign, [stopped, *told])


def _healed(campaign: Campaign, who: Character, amount: int) -> Changed:
    """Heals nonlethal damage first, and hit points with what is left."""
    if not amount:
        return Changed(campaign, [])
    nonlethal = who.health.count(NONLETHAL)
    mended = min(amount, nonlethal)
    body = campaign.rules.life.healed(who.body.with_count(NONLETHAL, nonlethal - mended), amount - mended)
    regained = mended + who.health.count(DAMAGE_TAKEN) - body.health.count(DAMAGE_TAKEN)
    campaign, told = with_body(campaign, who, body, regained)
    return Changed(campaign, [Said(f"{who.name} regenerates"), *told])
