"""Forms that begin a journey, and set its figures by hand."""

from contextlib import suppress
from typing import TypeVar

from gmscreen.catalogue import Together
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.travel.encounters import SetEncounters
from gmscreen.features.travel.prospects import daily_meals, supplies_for
from gmscreen.features.travel.road import SetRoad, StartJourney
from gmscreen.formatting import amount
from gmscreen.model.actions import Area
from gmscreen.rules.cells import read_amount, shown

from ..widgets.fields import whole
from ..widgets.form import Form
from ..widgets.page import Page
from .encounters import EncounterFields

Value = TypeVar("Value")
_USUAL_MILES = 60


def _about_supplies(page: Page) -> str:
    return f"A supply is a day’s food for one, and this party eats {amount(daily_meals(page.campaign))} a day."


def begin_journey(page: Page) -> None:
    """Unless the party has supplies, it proposes enough for the miles that are typed."""
    campaign = page.campaign
    form = Form(page.session, "A new journey", _about_supplies(page))
    name = form.line("To", "the next town")
    goal = form.line("Miles", str(_USUAL_MILES))
    supplies = form.line("Supplies", shown(campaign.road.supplies), "empty, to leave them as they are")
    has_map = form.switch("The party has a map", campaign.road.map)
    waiting = None if campaign.road.journey else campaign.road.encounters  # chosen before any journey, for this one
    encounters = EncounterFields(form, campaign, waiting)

    def propose() -> None:
        if not campaign.road.supplies and not supplies.isModified():
            with suppress(Refusal):  # The miles are half typed.
                enough = supplies_for(campaign, read_amount(goal.text()))
                supplies.setText(shown(enough) if enough else "")

    def make() -> Request:
        road = page.campaign.road
        stock = read_amount(supplies.text()) if supplies.text().strip() else None
        if road.counts_supplies and stock == road.supplies:
            stock = None
        start = StartJourney(name.text(), read_amount(goal.text()))
        changes = SetRoad(supplies=stock, map=_if_changed(has_map.isChecked(), road.map))
        steps: list[StartJourney | SetRoad | SetEncounters] = [start] if changes == SetRoad() else [start, changes]
        if (chosen := encounters.value()) != waiting:
            steps.append(SetEncounters(chosen))
        return Together("The party sets out", tuple(steps)) if len(steps) > 1 else start

    propose()
    goal.textEdited.connect(propose)
    form.plays(page, "Set out", make, then=lambda: page.session.load_usual(Area.TRAVEL))


def change_journey(page: Page) -> None:
    form = Form(page.session, "The journey")
    road = page.campaign.road
    goal = form.line("Miles in all", shown(road.goal))
    miles = form.line("Miles done", shown(road.miles))
    hours = form.line("Hours since rest", str(road.hours))
    lost = form.switch("The party is lost", road.lost)

    def make() -> Request:
        changes = SetRoad(
            goal=_if_changed(read_amount(goal.text()), road.goal),
            miles=_if_changed(read_amount(miles.text()), road.miles),
            hours=_if_changed(whole(hours.text(), "The hours"), road.hours),
            lost=_if_changed(lost.isChecked(), road.lost),
        )
        if changes == SetRoad():
            raise Refusal("Nothing is changed.")
        return changes

    form.plays(page, "Set", make)


def set_supplies(page: Page) -> None:
    campaign = page.campaign
    road = campaign.road
    form = Form(page.session, "Supplies", _about_supplies(page))
    enough = supplies_for(campaign, max(0, road.goal - road.miles))
    supplies = form.line("Supplies", shown(road.supplies or enough))
    form.plays(page, "Set", lambda: SetRoad(supplies=read_amount(supplies.text())))


def _if_changed(new: Value, old: Value) -> Value | None:
    return None if new == old else new
