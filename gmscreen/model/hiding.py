"""Who is hidden from whom, what each watcher knows, and how that changes when a hider’s action ends."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.stealth import HidingState
from gmscreen.model.character import Character
from gmscreen.rules.stealth import Hiding, Sensed

Awareness = Literal["no", "soon", "yes"]  # soon is when the hider's action ends


def awareness(hiding: Hiding, watcher: Character) -> Awareness:
    if watcher.id in hiding.noticed:
        return "yes"
    if hiding.exposed_to_all or watcher.id in hiding.exposed_to:
        return "soon"
    return "no"


def senses_against(campaign: Campaign, watcher: Character, still: bool) -> list[str]:
    """The senses that could notice a hider. One who keeps still cannot be heard."""
    return [sense for sense in campaign.senses(watcher) if not (still and sense == campaign.rules.stealth.hearing)]


def advantage_from_hiding(campaign: Campaign, hider: Character, skill: str, other: int | None = None) -> list[int]:
    """The advantage that being hidden gives. There is none against an `other` who has noticed the hider."""
    condition = campaign.rules.conditions.get(campaign.rules.stealth.hidden_condition)
    hiding = campaign.position(hider).hiding
    if condition is None or hiding is None or other in hiding.noticed:
        return []
    return list(condition.advantage(skill, is_save=False))


def only_hears(campaign: Campaign, watcher: int, sensed: Iterable[Sensed]) -> bool:
    senses = {each.sense for each in sensed if each.watcher == watcher}
    return senses == {campaign.rules.stealth.hearing}


def action_ended(campaign: Campaign, who: Character) -> Campaign:
    """Ends a hider's action, so that one who was exposed is now noticed."""
    position = campaign.position(who)
    if position.hiding is None or not position.hiding.exposed:
        return campaign
    enemies = [enemy.id for enemy in campaign.enemies(who)]
    hiding = campaign.rules.stealth.action_ended(position.hiding, enemies)
    return campaign.with_position(who, replace(position, hiding=hiding))


def exposed_hiders(campaign: Campaign) -> list[Character]:
    """The hiders, in the scenes being played, whose hiding lasts only until their action ends."""
    scenes = filter(None, map(campaign.scenes.get, (campaign.live, *campaign.elsewhere.values())))
    positions = (each for scene in scenes for each in scene.positions.items())
    exposed = dict.fromkeys(who for who, position in positions if position.hiding and position.hiding.exposed)
    return [campaign.cast[who] for who in exposed if who in campaign.cast]


def actions_ended(campaign: Campaign, but: Collection[int] = ()) -> Campaign:
    """Ends the action of every exposed hider, except those with these ids, who are still acting."""
    for who in exposed_hiders(campaign):
        if who.id not in but:
            campaign = action_ended(campaign, who)
    return campaign


def endings_told(before: Campaign, after: Campaign) -> list[Change]:
    """What to tell of the hiders whose actions have ended between the two."""
    changes: list[Change] = []
    for who in exposed_hiders(before):
        state = hiding_state(after, who)
        if state != "exposed":
            changes.append(Said(f"{who.name}’s action has ended, and {who.name} is {state}"))
    return changes


def hidden_from(campaign: Campaign, hider: Character) -> list[Character]:
    hiding = campaign.position(hider).hiding
    if hiding is None:
        return []
    return [enemy for enemy in campaign.enemies(hider) if enemy.id not in hiding.noticed]


def hiding_state(campaign: Campaign, hider: Character) -> HidingState:
    hiding = campaign.position(hider).hiding
    if hiding is None:
        return "visible"
    if hiding.exposed:
        return "exposed"
    if any(enemy.id in hiding.noticed for enemy in campaign.enemies(hider)):
        return "partly hidden"
    return "hidden"


def free_move(campaign: Campaign, hider: Character) -> int:
    """The feet that a hider may move without a new roll."""
    return campaign.rules.stealth.free_move(int(campaign.speed(hider)))


def is_known(campaign: Campaign, who: Character) -> bool:
    """Whether the players know that this character is there."""
    if who.unseen:
        return False
    if who.with_party or campaign.position(who).hiding is None:
        return True
    fooled = hidden_from(campaign, who)
    return any(watcher not in fooled and not watcher.unseen for watcher in campaign.enemies(who))
