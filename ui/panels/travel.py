"""The ledger of the road, and whether to push on or camp."""

from collections.abc import Iterator
from functools import partial

from gmscreen.engine.approach import Approach
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import amount, count, percent
from gmscreen.model.road import Hour
from gmscreen.odds.travel import outlook
from gmscreen.operations.road import SetRoad
from gmscreen.operations.survival import Forage, GiveShelter, Navigate
from gmscreen.operations.travel import March, Rest, must_navigate, pace
from gmscreen.players import sharing
from gmscreen.rules.travel import FAIR

from .. import theme
from ..charts import road as figures
from ..charts.frame import ChartFrame
from ..forms.cast import add_pc
from ..forms.road import set_road
from ..session import Session
from ..widgets import ailments
from ..widgets.arranging import add, boxed, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.cells import Cell, pill
from ..widgets.fields import Picker, same
from ..widgets.flow import Flow
from ..widgets.grid import Grid
from ..widgets.outcomes import in_a_word
from ..widgets.page import Panel
from ..widgets.text import RIGHT, Text, nickname
from ..widgets.throw import Throw

_ROOMY = 32  # the height, in lines of text, at which the charts and the ailments fit under the ledger
_AHEAD = 8


class TravelPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._task, self._roomy = "March", False
        self.summary = Text(tone="muted", align=RIGHT)
        self.weather = Picker("Weather", lambda weather: self.play(SetRoad(weather=weather)))
        self.terrain = Picker("Terrain", lambda terrain: self.play(SetRoad(terrain=terrain)))
        self._map, self.tasks = Button(), Chips(gap=4)
        self.ledger, self._ailments = Grid("Ledger"), Grid("Ailments", 1)
        self._empty = Chips(Chip("Add a PC to travel with", partial(add_pc, self)))
        self._unwalked = Text("Each hour marched is written here, with every traveller’s grade.", "muted")
        self.who = Picker("Who", lambda who: session.pick([who]), 10)
        self.ally, self.hours = Picker("Ally", self._rearm, 10), Picker("Hours", self._rearm)
        self.hours.put((count(hours, "hour"), hours) for hours in range(1, 17))
        self.throw = Throw(self, self.hours, self.who, self.ally)
        self.throw.rolled.connect(self._rolled)
        self.throw.adjusted.connect(self._look_ahead)
        self._risk, self._supplies = ChartFrame(self, "Push on or camp"), ChartFrame(self, "Supplies")
        self._charts = boxed(row((self._risk, 3), (self._supplies, 2), gap=12))
        self._charts.hide()
        share = self.shows(lambda: sharing.journey(self.campaign))
        journey = Button("Journey…", partial(set_road, self), "The goal, miles, supplies and hours", "small")
        add(self.heading, (self.summary, 1), journey, Button("Show", share, "Show the players the journey", "small"))
        top = row(Flow(self.weather, self.terrain, self._map), (self.tasks, 1), gap=14)
        # The roll is above the ledger, so that its button stays under the mouse from hour to hour.
        ledger = (self._empty, self._unwalked, (self.ledger, 20))
        self.lay_out(top, self.throw, *ledger, self._ailments, (self._charts, 20), 1)

    def lead(self) -> None:
        self.throw.lead()

    def resizeEvent(self, event: object) -> None:
        self._roomy = self.height() > theme.em(_ROOMY)
        self.catch_up()

    def watches(self) -> object:
        return self.session.version, self.session.pc, self._roomy

    def _rearm(self, _: object = None) -> None:
        self.refresh()
        self.throw.lead()

    def _choose(self, task: str) -> None:
        self._task = task
        self.refresh()
        self.throw.lead(focus=True)

    def _rolled(self) -> None:
        if self._task != "March":
            self._choose("March")

    def refresh(self) -> None:
        campaign, travel, road = self.campaign, self.rules.travel, self.campaign.road
        self.summary.put(" · ".join(self._summary()), "failure" if road.lost or road.shortfall else "muted")
        self.weather.put(((name, key) for key, name in travel.weathers.items()), road.weather)
        self.terrain.put(same(travel.terrains), road.terrain)
        self._map.fill(Chip("Map", self.does(SetRoad(map=not road.map)), road.map, "Without one, someone navigates"))
        task = "Navigate" if self._task == "March" and must_navigate(campaign) else self._task
        names = ("March", *["Navigate"] * (not road.map), "Survival help", "Forage")
        tasks = [Chip(name, partial(self._choose, name), name == task) for name in names]
        self.tasks.fill([*tasks, Chip("Long rest", self.does(Rest()))])
        self._empty.setVisible(not campaign.party)
        self._arm(task if task in names else "March")
        rows = (list(self._row(hour)) for hour in reversed(road.ledger))
        headings = ("Hour", *(nickname(pc.name) for pc in campaign.party), "Miles", "Supplies")
        self.ledger.fill(headings, rows, grow=range(1, len(headings) - 2))
        self._unwalked.setVisible(not road.ledger)
        self._look_ahead()
        tracks = [cells for _, _, cells in ailments.tracks(self)] if self._roomy else []
        self._ailments.fill(ailments.HEADINGS, tracks, grow=(1,), left=(0, 1))
        self._ailments.setVisible(bool(tracks))

    def _summary(self) -> Iterator[str]:
        road = self.campaign.road
        if not road.journey:
            yield count(road.miles, "mile")
        elif 0 < road.goal <= road.miles:
            yield f"{road.journey}: arrived"
        else:
            yield f"{road.journey}: {amount(road.miles)} of {amount(road.goal)} mi"
        yield f"{count(road.hours, 'hour')} today"
        yield f"supplies {amount(road.supplies)}" + f", {amount(road.shortfall)} short" * bool(road.shortfall)
        if road.lost:
            yield "lost"

    def _arm(self, task: str) -> None:
        party, who = self.campaign.party, self.session.pc
        self.hours.setVisible(task == "March")
        self.who.setVisible(task != "March")
        self.ally.setVisible(task == "Survival help")
        if who is None:
            self.throw.arm(None)
            return
        self.who.put(((pc.name, pc.id) for pc in party), who.id)
        allies = [pc for pc in party if pc.id != who.id] or party
        self.ally.put(((f"helps {pc.name}", pc.id) for pc in allies), self.ally.value)
        hours = self.hours.value
        rolls: dict[str, tuple[Rolling, str]] = {
            "March": (March(hours), "March an hour" if hours == 1 else f"March {hours} hours"),
            "Navigate": (Navigate(who.id), "Set the course"),
            "Survival help": (GiveShelter(who.id, self.ally.value), "Help"),
            "Forage": (Forage(who.id), "Search for food"),
        }
        self.throw.arm(*rolls[task], "travel" if task == "March" else "wilderness")

    def _row(self, hour: Hour) -> Iterator[Cell]:
        travel = self.rules.travel
        why = [travel.weathers[hour.weather].lower()] * (hour.weather != FAIR) + ["forced"] * (
            hour.hour > travel.free_hours
        )
        yield Cell(" · ".join((str(hour.hour), *why)) if hour.hour else f"Rest after day {hour.day}")
        for pc in self.campaign.party:
            if marks := [mark for mark in hour.marks if mark.who == pc.id]:
                worst = min((mark.graded(self.rules.outcomes) for mark in marks), key=self.rules.outcomes.index)
                about = "\n".join(f"{mark.skill} {mark.total}: {mark.outcome}" for mark in marks)
                yield pill(in_a_word(worst), worst.tone, tip=about)
            else:
                yield Cell("·", "muted", tip="No check was needed")
        yield Cell(amount(hour.miles) if hour.hour else "", "muted")
        yield Cell(amount(-hour.cost) if hour.cost else "", tip=f"{amount(hour.supplies)} left")

    def _look_ahead(self) -> None:
        campaign, hours = self.campaign, self.hours.value
        safe = max(0, self.rules.travel.free_hours - campaign.road.hours) if campaign.road.weather == FAIR else 0
        marching = self.hours.isVisibleTo(self)
        far = max(hours + 1, safe + _AHEAD // 2, _AHEAD) if self._roomy else hours + 1
        try:
            march = March(far, approach=self.throw.options.approach if marching else Approach())
            ahead = outlook(campaign, planning(force=True), march)
        except Refusal:
            self._charts.hide()
            return
        self._charts.setVisible(self._roomy)
        now, later = ahead[hours - 1 : hours + 1]
        weakest = campaign.cast[max(now.risks, key=now.risks.__getitem__)].name
        told = f"{percent(now.anyone)} that someone fails, or {percent(later.anyone)} an hour further."
        quiet = f"No checks for {count(safe, 'more hour')}, at {count(pace(campaign), 'mile')} an hour."
        if marching and self.throw.odds:
            self.throw.chance.put(quiet if safe >= hours else f"{told} {weakest} is most at risk.")
        if self._roomy:
            self._risk.draw(figures.risk(campaign, ahead))
            self._supplies.draw(figures.supplies(campaign, ahead))
