"""The fights that were already under way when an evening began."""

from collections.abc import Sequence

from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.care import Wounds
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.events import Event
from gmscreen.model.fight import Fight
from gmscreen.model.log import Entry
from gmscreen.model.named import Named
from gmscreen.model.patch import patched
from gmscreen.model.secrecy import secret_ids


def openings(campaign: Campaign, entries: Sequence[Entry]) -> dict[int, Event]:
    """An event for the start of each such fight, by the number of the entry that a recap tells it before."""
    by_scene: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.event.area is Area.FIGHT or entry.event.first_of(Wounds):
            by_scene.setdefault(entry.scene, []).append(entry)
    fights = ((own[0], _fight_before(campaign, own)) for own in by_scene.values())
    return {first.number: _opening(campaign, fight, first) for first, fight in fights if fight}


def _fight_before(campaign: Campaign, entries: Sequence[Entry]) -> Fight | None:
    """The fight that one scene's entries began in, as it last stood. One that has ended is read from its undo."""
    for entry in entries:
        if entry.event.action is Action.START_FIGHT:
            return None
        if entry.event.action is Action.END_FIGHT:
            back = (entry.step and entry.step.back) or {}
            scenes = back.get("of", {}).get("scenes", {}).get("of", {}).values()
            undo = next((each["of"]["fight"] for each in scenes if "fight" in each.get("of", ())), None)
            return patched(campaign.scene, {"of": {"fight": undo}}).fight if undo else None
    return next((each.fight for each in campaign.scenes.values() if each.name == entries[0].scene and each.fight), None)


def _opening(campaign: Campaign, fight: Fight, first: Entry) -> Event:
    """A fallen foe is not named, as it may have fallen on the earlier evening. Tonight's are named by their wounds."""
    secret = secret_ids(campaign)
    fighters = (campaign.cast[each.who] for each in fight.order if each.who in campaign.cast and not each.left)
    who = tuple(Named(each.id, each.name, each.id in secret) for each in fighters if each.with_party or not each.fallen)
    reached = TurnBegins(Named(0, ""), fight.round)
    return Event(Action.START_FIGHT, who, changes=(reached,), offstage=first.event.offstage)
