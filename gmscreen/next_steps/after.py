"""The next steps after any log entry."""

from collections.abc import Iterator

import msgspec

from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.care import SecondWind
from gmscreen.model.changes.stealth import HidingNow
from gmscreen.model.events import Event
from gmscreen.model.log import Entry
from gmscreen.model.turns import caught_unawares
from gmscreen.next_steps import checks, fight, stealth, talk, travel
from gmscreen.next_steps.offers import Offer
from gmscreen.operations import catalogue
from gmscreen.operations.places import Gather
from gmscreen.operations.wounds import SpendSurge


def _after_care(campaign: Campaign, event: Event, request: Request) -> Iterator[Offer]:
    for offered in event.all_of(SecondWind):
        if offered.available:
            yield Offer(f"{offered.who.name}’s Second Wind", SpendSurge(offered.who.id, second_wind=True))
    yield from (fight.offers if campaign.scene.fight else travel.offers)(campaign, event, request)


_FEATURES = {
    Area.CHECK: checks.offers,
    Area.TASK: checks.offers,
    Area.STEALTH: stealth.offers,
    Area.FIGHT: fight.offers,
    Area.TALK: talk.offers,
    Area.TRAVEL: travel.offers,
    Area.CARE: _after_care,
}
_WOUNDS_AND_TIME = (Area.FIGHT, Area.CARE, Area.TRAVEL)
_MORE_WOUNDS_AND_TIME = (Action.SPRING, Action.DISARM, Action.WAIT, Action.SET_CLOCK)


def after(campaign: Campaign, entry: Entry) -> list[Offer]:
    event = entry.event
    if event.action is Action.CUT and campaign.elsewhere:
        return [Offer("Bring the others here", Gather(), "A cut moves nobody. This gathers every PC here.")]
    is_time_to_remind = event.area in _WOUNDS_AND_TIME or event.action in _MORE_WOUNDS_AND_TIME
    if is_time_to_remind and not campaign.scene.fight:
        return [*fight.for_the_fallen(campaign), *_of_its_feature(campaign, entry)]
    return _of_its_feature(campaign, entry)


def _of_its_feature(campaign: Campaign, entry: Entry) -> list[Offer]:
    """There are none once whoever or whatever it was about has gone."""
    if entry.step is None or entry.step.request is None or entry.event.area not in _FEATURES:
        return []
    try:
        offers = list(_FEATURES[entry.event.area](campaign, entry.event, catalogue.read(entry.step.request)))
    except (Refusal, msgspec.ValidationError):
        return []
    if entry.event.action is Action.MARCH:
        offers += stealth.after_a_march(campaign)
    if entry.event.area is Area.STEALTH and not campaign.scene.fight:
        if caught_unawares(campaign):
            offers.append(Offer("Ambush", fight.proposed_fight(campaign), "Start a fight, with them surprised"))
        elif _is_given_away(campaign, entry.event):
            offers.append(Offer("Start a fight", fight.proposed_fight(campaign)))
    return offers


def _is_given_away(campaign: Campaign, event: Event) -> bool:
    has_both_sides = len({who.with_party for who in campaign.present}) > 1
    return has_both_sides and any(now.state != "hidden" for now in event.all_of(HidingNow))
