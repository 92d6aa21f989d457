"""The journey's figures, set by hand."""

from gmscreen.operations.request import Request, Together
from gmscreen.operations.travel import SetRoad, StartJourney
from gmscreen.rules.cells import read_amount, shown

from ..widgets.fields import whole
from ..widgets.form import Form
from ..widgets.page import Page


def set_road(page: Page) -> None:
    form, road = (
        Form(page.session, "The journey", "A new name starts a new journey and a new ledger."),
        page.campaign.road,
    )
    name, goal = form.line("To", road.journey, "Saltmarsh"), form.line("Miles in all", shown(road.goal))
    miles, supplies = form.line("Miles done", shown(road.miles)), form.line("Supplies", shown(road.supplies))
    hours, lost = form.line("Hours since rest", str(road.hours)), form.switch("They are lost", road.lost)

    def make() -> Request:
        now = {
            "supplies": read_amount(supplies.text()),
            "miles": read_amount(miles.text()),
            "hours": whole(hours.text(), "The hours"),
            "lost": lost.isChecked(),
        }
        changes = {field: value for field, value in now.items() if value != getattr(road, field)}
        steps: list[Request] = []
        if name.text().strip() != road.journey:
            steps.append(StartJourney(name.text(), read_amount(goal.text())))
        elif read_amount(goal.text()) != road.goal:
            changes["goal"] = read_amount(goal.text())
        steps += [SetRoad(**changes)] * bool(changes)  # type: ignore[arg-type]
        return Together("The journey, set by hand", tuple(steps))

    form.plays(page, "Set", make)
