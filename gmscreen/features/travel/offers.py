"""What follows a step of travel."""

from collections.abc import Iterator

from gmscreen.engine.request import Offer
from gmscreen.features.care.ailments import Recover
from gmscreen.features.travel.camp import Camp
from gmscreen.features.travel.march import March, must_navigate
from gmscreen.features.travel.survival import Navigate, navigators
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event

ABOUT_CAMP = "Forage, rest, eat and roll the recovery checks that are due"


def camp(campaign: Campaign) -> Offer:
    return Offer("Camp", Camp(), ABOUT_CAMP, at_once=not Camp().rollers(campaign))


def after(campaign: Campaign, event: Event) -> Iterator[Offer]:
    if not campaign.party:
        return
    if event.action in (Action.REST, Action.RECOVER):
        due = [(who, ailment) for who in campaign.party for ailment in who.health.ailments if ailment.due]
        if due:
            who, ailment = due[0]
            yield Offer("Next recovery", Recover(who.id, ailment.name), f"{who.name} against {ailment.name}")
    on_a_journey = campaign.road.goal > 0 or event.action in (Action.MARCH, Action.NAVIGATE, Action.CAMP)
    if event.area is Area.TRAVEL and on_a_journey:
        yield from _onward(campaign)


def _onward(campaign: Campaign) -> Iterator[Offer]:
    """A table that throws one die a traveller gets the roll set up. Any other only does for a forced hour."""
    road = campaign.road
    at_once = not campaign.rules.travel.one_die
    if road.arrived:
        if road.hours:
            yield camp(campaign)
    elif must_navigate(campaign):
        who = navigators(campaign)[0]
        yield Offer("Navigate", Navigate(who.id), f"{who.name} sets today’s course", at_once=at_once)
    elif road.hours >= campaign.rules.travel.free_hours:
        yield camp(campaign)
        yield Offer("Push on an hour", March(), "A forced march")
    elif road.hours:
        yield Offer("March on", March(until="day"), "For the rest of the day", at_once=at_once)
        yield camp(campaign)
    else:
        yield Offer("March the day", March(until="day"), "Until there is something to decide", at_once=at_once)
