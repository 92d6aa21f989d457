"""The ledger of the road, and whether to push on or camp."""

from collections.abc import Iterator
from functools import partial

from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.perils import SetPeril
from gmscreen.features.travel.camp import Camp
from gmscreen.features.travel.march import March, hours_without_checks, must_navigate, pace
from gmscreen.features.travel.odds import Outlook, outlook
from gmscreen.features.travel.offers import ABOUT_CAMP, camp
from gmscreen.features.travel.rest import Rest
from gmscreen.features.travel.road import SetRoad
from gmscreen.features.travel.survival import Forage, GiveShelter, Navigate, best_at_survival, shelter_pairs
from gmscreen.formatting import amount, count, percent, signed
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.model.road import Hour
from gmscreen.names import listed
from gmscreen.players import sharing
from gmscreen.rules.travel import FAIR

from .. import theme
from ..charts import road as figures
from ..charts.frame import ChartFrame
from ..forms.cast import add_pc
from ..forms.health import road_ailment
from ..forms.road import set_road
from ..session import Session
from ..widgets import ailments
from ..widgets.arranging import add, boxed, row
from ..widgets.buttons import Button, Chip, Chips, pop_menu
from ..widgets.fields import Picker, same
from ..widgets.flow import Flow
from ..widgets.grid import Grid
from ..widgets.ledger import Ledger
from ..widgets.page import Panel
from ..widgets.text import RIGHT, Text
from ..windows.correction import CorrectionWindow

# The heights, in heights of the text, from which there is room for more.
_FOR_CONDITIONS = 18
_FOR_CHARTS = 34
_HOURS_AHEAD = 8
_MARGINS = 32  # pixels beside the ledger, with its scroll bar


class TravelPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.summary = Text(tone="muted", align=RIGHT)
        self.weather = Picker("Weather", lambda weather: self.play(SetRoad(weather=weather)))
        self.terrain = Picker("Terrain", lambda terrain: self.play(SetRoad(terrain=terrain)))
        self._pace = Picker("Pace", lambda chosen: self.play(SetRoad(pace=chosen)))
        self._map = Button()
        journey = Button("Journey…", partial(set_road, self), "The goal, miles, supplies and hours")
        self._perils = Button("Ailments…", self._offer_ailments, "What a failed hour may bring on this road")
        show = Button("Show", self.shows(lambda: sharing.road_ahead(self.campaign)), "Show the miles and the risk")
        self._conditions = Flow(self.weather, self.terrain, self._pace, self._map, journey, self._perils, show)
        self.steps = Chips(gap=4)
        self._ahead = Text(tone="muted", wrap=True)
        self.ledger = Ledger(self._correct)
        self._ailments = Grid("Ailments", 1)
        self._risk = ChartFrame(self, "Push on or camp")
        self._supplies = ChartFrame(self, "Supplies")
        self._charts = boxed(row((self._risk, 3), (self._supplies, 2), gap=12))
        self._charts.hide()
        add(self.heading, (self.summary, 1))
        # The steps are above the ledger, so that they stay under the mouse from hour to hour.
        self.lay_out(
            self._conditions, self.steps, self._ahead, (self.ledger, 20), self._ailments, (self._charts, 20), 1
        )

    def lead(self) -> None:
        self.session.load_usual(Area.TRAVEL)

    def resizeEvent(self, event: object) -> None:
        self.catch_up()

    def watches(self) -> object:
        return self.session.for_trackers, self.width(), self._has(_FOR_CONDITIONS), self._has(_FOR_CHARTS)

    def _has(self, height: int) -> bool:
        return self.height() > theme.em(height)

    def refresh(self) -> None:
        campaign = self.campaign
        road = campaign.road
        travel = self.rules.travel
        self.summary.put(" · ".join(self._summary()), "failure" if road.lost or road.shortfall else "muted")
        self.weather.put(((name, key) for key, name in travel.weathers.items()), road.weather)
        self.terrain.put(same(travel.terrains), road.terrain)
        self._pace.put(((f"{each} pace", each) for each in travel.paces), road.pace)
        self._pace.setVisible(bool(travel.paces))
        self._map.fill(self._map_chip())
        self._perils.setVisible(self.rules.care is not None)
        self._conditions.setVisible(self._has(_FOR_CONDITIONS))
        self.steps.fill(self._steps())
        self.ledger.put(campaign, self.width() - _MARGINS)
        self._look_ahead()
        tracks = [track.cells for track in ailments.tracks(self)] if self._has(_FOR_CHARTS) else []
        self._ailments.fill(ailments.HEADINGS, tracks, grow=(1,), left=(0, 1))
        self._ailments.setVisible(bool(tracks))

    def _summary(self) -> Iterator[str]:
        road = self.campaign.road
        if road.lost:
            yield "Lost"
        distance = f"{amount(road.miles)} of {amount(road.goal)} mi" if road.goal else count(road.miles, "mile")
        if road.arrived:
            distance = "arrived"
        has_room_for_name = road.arrived or self._has(_FOR_CONDITIONS)
        yield f"{road.journey}: {distance}" if road.journey and has_room_for_name else distance
        yield f"supplies {amount(road.supplies)}"
        if road.shortfall:
            yield f"{amount(road.shortfall)} short"

    # What can be done

    def _loading(self, text: str, roll: Rolling, tip: str = "") -> Chip:
        subject = "travel" if isinstance(roll, March) else "wilderness"
        return Chip(text, self.loads(roll, subject), self.session.holds(roll), tip)

    def _steps(self) -> Iterator[Chip]:
        campaign = self.campaign
        road = campaign.road
        if not campaign.party:
            yield Chip("Add a PC to travel with", partial(add_pc, self))
            return
        roomy = self._has(_FOR_CONDITIONS)
        if road.arrived:
            yield Chip("New journey…", partial(set_road, self))
        elif must_navigate(campaign):
            yield self._loading("Navigate", self._navigation(), "Without a map, the day begins with this")
        else:
            text = "March the day" if road.hours < self.rules.travel.free_hours else "Push on"
            yield self._loading(text, March(until="day"), "Until there is something to decide")
            if road.goal:
                tip = "It stops before the first forced hour. From there it pushes on"
                yield self._loading("March to the goal" if roomy else "To the goal", March(until="goal"), tip)
        yield Chip("Camp", self._camp, self.session.holds(Camp()), ABOUT_CAMP)
        if roomy:
            yield from self._lesser_steps()
        else:
            yield Chip("More…", self._offer_more)

    def _camp(self) -> None:
        self.attempt(partial(self.session.take, camp(self.campaign)))

    def _lesser_steps(self) -> Iterator[Chip]:
        yield self._loading("March an hour", March(), "With a real die for each check, if you like")
        yield Chip("Long rest", self.does(Rest()), tip="Only rest and eat, and leave the dice to the table")
        yield Chip("Forage…", self._offer_foragers)
        if self.campaign.road.weather != FAIR and self.rules.travel.has_shelter:
            yield Chip("Shelter…", self._offer_shelter, tip="Survival help against the weather")
        if not self.campaign.road.map:
            yield Chip("Navigator…", self._offer_navigators)

    def _map_chip(self) -> Chip:
        has_map = self.campaign.road.map
        return Chip("Map", self.does(SetRoad(map=not has_map)), has_map, "Without one, someone navigates")

    def _offer_more(self) -> None:
        """All that a small panel has no room for."""
        road = self.campaign.road
        travel = self.rules.travel
        chips: list[Chip | None] = [*self._lesser_steps(), None]
        for key, name in travel.weathers.items():
            chips.append(Chip(name, self.does(SetRoad(weather=key)), key == road.weather))
        chips.append(None)
        for terrain in travel.terrains:
            chips.append(Chip(terrain.capitalize(), self.does(SetRoad(terrain=terrain)), terrain == road.terrain))
        chips += [Chip(f"A {each} pace", self.does(SetRoad(pace=each)), each == road.pace) for each in travel.paces]
        chips += [None, self._map_chip(), Chip("Journey…", partial(set_road, self))]
        if self.rules.care:
            chips.append(Chip("Ailments…", self._offer_ailments))
        chips.append(Chip("Show the players", self.shows(lambda: sharing.road_ahead(self.campaign))))
        pop_menu(self, chips)

    def _with_survival(self, who: Character) -> str:
        return f"{who.name} {signed(self.campaign.modifier(who, self.rules.roles.survival))}"

    def _navigation(self) -> Navigate:
        navigator = self.session.roles.navigator(self.campaign)
        return Navigate(navigator.id if navigator else 0)

    def _offer_navigators(self) -> None:
        chosen = self._navigation().who
        party = best_at_survival(self.campaign)
        pop_menu(self, (Chip(self._with_survival(who), partial(self._appoint, who), who.id == chosen) for who in party))

    def _appoint(self, navigator: Character) -> None:
        self.session.assign("navigator", navigator.id)
        self.session.load(Navigate(navigator.id), "wilderness")

    def _offer_foragers(self) -> None:
        party = best_at_survival(self.campaign)
        pop_menu(self, (self._loading(self._with_survival(who), Forage(who.id)) for who in party))

    def _offer_shelter(self) -> None:
        chips = []
        for who, ally in shelter_pairs(self.campaign):
            text = self._with_survival(who) + ("" if ally is who else f" helps {ally.name}")
            chips.append(self._loading(text, GiveShelter(who.id, ally.id)))
        pop_menu(self, chips or [Chip("There is no ally to help", None)])

    def _offer_ailments(self) -> None:
        known = self.campaign.road.ailments
        chips: list[Chip | None] = [Chip("Add an ailment…", partial(road_ailment, self, None)), None]
        chips += [Chip(f"Change {ailment.name}…", partial(road_ailment, self, ailment)) for ailment in known]
        chips.append(None)
        for ailment in known:
            chips.append(Chip(f"Remove {ailment.name}", self.does(SetPeril(None, ailment.name))))
        pop_menu(self, chips)

    def _correct(self, hour: Hour) -> None:
        self.open(CorrectionWindow, hour.entry, hour.round)

    # What lies ahead

    def _look_ahead(self) -> None:
        campaign = self.campaign
        road = campaign.road
        safe = hours_without_checks(campaign)
        charted = self._has(_FOR_CHARTS)
        hours = max(safe + _HOURS_AHEAD // 2, _HOURS_AHEAD) if charted else 1
        try:
            ahead = outlook(campaign, planning(force=True), March(hours))
        except Refusal:
            self._ahead.hide()
            self._charts.hide()
            return
        self._ahead.put(
            f"{self._next_hour(ahead[0], safe)} {self.rules.travel.about_pace(road.terrain, road.pace)}".strip()
        )
        self._ahead.setVisible(self._has(_FOR_CONDITIONS) or not road.ledger)
        self._charts.setVisible(charted)
        if charted:
            self._risk.draw(figures.risk(campaign, ahead))
            self._supplies.draw(figures.supplies(campaign, ahead))

    def _next_hour(self, coming: Outlook, safe: int) -> str:
        campaign = self.campaign
        speed = f"{count(pace(campaign), 'mile')} an hour"
        if safe:
            return f"No checks for {count(safe, 'more hour')}, at {speed}."
        attempts = March().plan(campaign, planning(force=True)).rollers
        checks = dict.fromkeys(f"{each.check.skill} DC {each.check.bands[0].lowest}" for each in attempts)
        if not checks:
            return f"Nobody needs a check, at {speed}."
        return f"Hour {coming.hour}: {listed(checks)}, {percent(coming.anyone)} that someone fails, at {speed}."
