"""Giving a character new wounds, and telling of them."""

from gmscreen.engine.clock import Changed
from gmscreen.features.stealth.exposure import out_of_hiding
from gmscreen.features.stealth.noticing import with_hiding
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.rules.health import DAMAGE_TAKEN
from gmscreen.rules.life import FAILED_SAVES, FALLEN, MADE_SAVES, Body


def with_body(campaign: Campaign, who: Character, body: Body, change: int | None = None) -> Changed:
    """Stores a character's new body and reports it. `change` defaults to the change in hit points."""
    taken = body.health.count(DAMAGE_TAKEN)
    if change is None:
        change = who.health.count(DAMAGE_TAKEN) - taken
    told = Wounds(
        named(who), change, body.health.life, who.health.life, body.hit_points, body.max_hit_points or 0, taken
    )
    changes: list[Change] = [told]
    failures = body.health.count(FAILED_SAVES)
    successes = body.health.count(MADE_SAVES)
    if body.health.dying and (failures or successes):
        changes.append(DeathSaves(named(who), failures, successes))
    if campaign.position(who).hiding and body.health.life in FALLEN:
        campaign = with_hiding(campaign, who, None)
        changes.append(out_of_hiding(who))
    return Changed(campaign.with_health(who.id, body.health).left_prone(who), changes)
