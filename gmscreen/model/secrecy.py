"""Which NPCs the players do not know of, now and when an event happened."""

from collections.abc import Set
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.named import Named


def is_secret(campaign: Campaign, who: Character) -> bool:
    """Whether a character is marked unseen, or is an enemy in hiding whom none of the party has noticed."""
    if who.unseen:
        return True
    if who.with_party:
        return False
    hiding = campaign.position(who).hiding
    if hiding is None:
        return False
    watchers = (campaign.cast[each] for each in hiding.noticed if each in campaign.cast)
    return not any(watcher.with_party and not watcher.unseen for watcher in watchers)


def unseen_ids(campaign: Campaign) -> set[int]:
    """The NPCs who are marked unseen, removed ones included. The mark also covers all that they did earlier."""
    return {who.id for who in (*campaign.cast.values(), *campaign.removed.values()) if who.unseen}


def hidden_ids(campaign: Campaign) -> set[int]:
    """The NPCs who are hiding from the whole party."""
    hiders = {who for scene in campaign.scenes.values() for who, place in scene.positions.items() if place.hiding}
    return {who for who in hiders if who in campaign.cast and is_secret(campaign, campaign.cast[who])}


def secret_ids(campaign: Campaign) -> set[int]:
    """The NPCs whom the players do not know of now."""
    return unseen_ids(campaign) | hidden_ids(campaign)


def with_secrets_marked(event: Event, before: Campaign, after: Campaign) -> Event:
    """Record in an event what the players could not see, so that it stays secret whatever happens later.

    An NPC who goes into hiding in this event, or comes out of it, was seen.
    """
    secret = {who for who in hidden_ids(before) if who not in after.cast or is_secret(after, after.cast[who])}
    secret |= _out_of_sight(event, after)
    if secret:
        event = _marked_unseen(event, secret)
    if after.pcs and not after.pcs_here:
        event = replace(event, offstage=True)
    return event


def _out_of_sight(event: Event, campaign: Campaign) -> set[int]:
    """The NPCs of an event who are in no PC's scene, unless a PC takes part or the roll is in the open."""
    involved = {who.id for who in (*event.who, *event.whom)}
    pcs = campaign.pcs
    if not pcs or any(pc.id in involved for pc in pcs) or any(not roll.secret for roll in event.rolls):
        return set()
    scenes = {campaign.scene_of(pc).id for pc in pcs}
    return involved.difference(*(campaign.scenes[scene].cast for scene in scenes))


def _marked_unseen(part: Any, secret: Set[int]) -> Any:
    """A copy of an event, or of any part of one, in which each mention of these NPCs is marked unseen."""
    if isinstance(part, Named):
        return replace(part, unseen=True) if part.id in secret else part
    if isinstance(part, Struct):
        return replace(part, **{name: _marked_unseen(value, secret) for name, value in asdict(part).items()})
    if type(part) is tuple:
        return tuple(_marked_unseen(each, secret) for each in part)
    return part
