"""The journey's numbers, set by hand."""

from typing import TypeVar

from gmscreen.catalogue import Together
from gmscreen.engine.request import Request
from gmscreen.features.travel.road import SetRoad, StartJourney
from gmscreen.rules.cells import read_amount, shown

from ..widgets.fields import whole
from ..widgets.form import Form
from ..widgets.page import Page

Value = TypeVar("Value")
_ABOUT = "A new name starts a new journey and a new ledger. Each of the supplies is a day’s food for one."


def set_road(page: Page) -> None:
    form = Form(page.session, "The journey", _ABOUT)
    road = page.campaign.road
    name = form.line("To", road.journey, "Saltmarsh")
    goal = form.line("Miles in all", shown(road.goal))
    miles = form.line("Miles done", shown(road.miles))
    supplies = form.line("Supplies", shown(road.supplies))
    hours = form.line("Hours since rest", str(road.hours))
    lost = form.switch("They are lost", road.lost)

    def make() -> Request:
        new_goal = read_amount(goal.text())
        starts_anew = name.text().strip() != road.journey
        changes = SetRoad(
            supplies=_if_changed(read_amount(supplies.text()), road.supplies),
            miles=_if_changed(read_amount(miles.text()), road.miles),
            hours=_if_changed(whole(hours.text(), "The hours"), road.hours),
            lost=_if_changed(lost.isChecked(), road.lost),
            goal=None if starts_anew else _if_changed(new_goal, road.goal),
        )
        steps: list[StartJourney | SetRoad] = []
        if starts_anew:
            steps.append(StartJourney(name.text(), new_goal))
        if changes != SetRoad():
            steps.append(changes)
        return Together("The journey, set by hand", tuple(steps))

    form.plays(page, "Set", make)


def _if_changed(new: Value, old: Value) -> Value | None:
    return None if new == old else new
