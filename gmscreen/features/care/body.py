"""Giving a character new wounds, and telling of them."""

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.features.stealth.exposure import out_of_hiding
from gmscreen.features.stealth.noticing import with_hiding
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.changes.fight import SaveDue
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.rules.health import DAMAGE_TAKEN, NONLETHAL
from gmscreen.rules.life import FAILED_SAVES, FALLEN, MADE_SAVES, Body


def with_body(
    campaign: Campaign, who: Character, body: Body, change: int | None = None, nonlethal_dealt: int = 0
) -> Changed:
    """Stores a character's new body and reports it. `change` defaults to the change in hit points."""
    taken = body.health.count(DAMAGE_TAKEN)
    if change is None:
        change = campaign.rules.life.regained(who.body, body)
    told = Wounds(
        named(who), change, body.health.life, who.health.life, body.hit_points, body.max_hit_points or 0, taken
    )
    changes: list[Change] = [replace(told, nonlethal=body.health.count(NONLETHAL), nonlethal_dealt=nonlethal_dealt)]
    failures = body.health.count(FAILED_SAVES)
    successes = body.health.count(MADE_SAVES)
    if body.health.dying and (failures or successes):
        changes.append(DeathSaves(named(who), failures, successes))
    if campaign.position(who).hiding and body.health.life in FALLEN:
        campaign = with_hiding(campaign, who, None)
        changes.append(out_of_hiding(who))
    campaign = campaign.with_health(who.id, body.health).left_prone(who)
    if change < 0:
        campaign, due = _shake_concentration(campaign, campaign.cast[who.id], -change)
        changes += due
    return Changed(campaign, changes)


def _shake_concentration(campaign: Campaign, who: Character, damage: int) -> Changed:
    """Makes a save due from a caster who has taken damage and is still up."""
    held = who.concentration
    dc = campaign.rules.life.concentration_dc(damage) if held else None
    if held is None or dc is None or who.fallen:
        return Changed(campaign, [])
    who = replace(who, concentration=replace(held, saves_due=(*held.saves_due, dc)))
    return Changed(campaign.with_characters(who), [SaveDue(named(who), f"keep concentrating (DC {dc})")])
