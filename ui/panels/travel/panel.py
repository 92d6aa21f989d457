"""The Travel panel."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QProgressBar, QVBoxLayout

from gmscreen.errors import Refusal
from gmscreen.features.travel import journal, prospects
from gmscreen.features.travel.march import pace
from gmscreen.features.travel.rest import Rest
from gmscreen.features.travel.road import SetRoad
from gmscreen.formatting import amount, count, percent
from gmscreen.model.actions import Area
from gmscreen.model.road import Hour
from gmscreen.players.cards import Card
from gmscreen.rules.travel import FAIR

from ... import theme
from ...session import Session
from ...widgets import states
from ...widgets.arranging import Part, add, boxed, column, row
from ...widgets.buttons import Button, Chip, Chips, MenuItem, Submenu, pop_menu
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Page, Panel
from ...widgets.text import RIGHT, Text, section
from . import choices
from .endurance_log import EnduranceLog

_BAR_STEPS = 1000
_MOST_AILMENTS = 3  # chips; any more are in a menu
_WEATHER_ICONS = {FAIR: "sun", "heat": "thermometer-sun"}
_NO_PARTY = "A journey needs travellers. Add the party first."
_NO_JOURNEY = "Say where the party is going and how far it is. Each hour’s checks and supplies are then kept here."
_NOT_BEGUN = "Nothing is marched yet. Bad weather, and each hour after the first {hours}, call for checks."


def _inset(*parts: Part, above: int = 0) -> QVBoxLayout:
    layout = column(*parts, gap=7)
    layout.setContentsMargins(7, above, 7, 0)
    return layout


class TravelPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._goal = Text(scale=1.2, bold=True)
        self._miles = Text(tone="muted", align=RIGHT)
        self._bar = QProgressBar(maximum=_BAR_STEPS, textVisible=False)
        self._bar.setAccessibleName("The way so far")
        self._conditions = Chips(look="quiet", gap=2)
        self._forage = Button(
            "Forage", self._offers(choices.foragers), "Choose who rolls to find food", "quiet", "wheat"
        )
        self._shelter = Button(
            "Shelter", self._offers(choices.shelterers), "Give help against the weather", "quiet", "umbrella"
        )
        self.log = EnduranceLog(self._correct)
        self._guidance = Text(tone="muted", wrap=True)
        self._first_step = Button(look="main")
        self._blank = boxed(column(self._guidance, row(self._first_step, 1), 1, gap=12))
        self._ailments = Chips(look="small", gap=4)
        self._speed = Text(tone="muted", scale=0.92, align=RIGHT)
        self._checks = Text(wrap=True)
        self._risk = Text(bold=True, align=RIGHT)
        self._ahead = boxed(
            column(row(section("The next hour"), (self._speed, 1)), row((self._checks, 1), self._risk), gap=2)
        )
        self._stop = Text(bold=True, wrap=True)
        self._steps = [Button(look="main"), Button(), Button(look="quiet")]
        add(self.heading, 1, self.show_button("the journey", self._card))
        # A quiet button's padding hangs out into the margin, so that its icon lines up with the text.
        self.frame.setContentsMargins(7, 2, 7, 10)
        self.body.setSpacing(6)
        self.lay_out(
            _inset(row((self._goal, 1), self._miles, gap=10), self._bar),
            self._conditions,
            row(_inset(section("Endurance log")), 1, self._shelter, self._forage, gap=2),
            (_inset((self.log, 1), (self._blank, 1), self._stop, self._ailments), 1),
            _inset(self._ahead, row(*self._steps, 1, gap=6), above=4),
        )

    def lead(self) -> None:
        road = self.campaign.road
        is_at_home = choices.first_step(self) and road.map and road.weather == FAIR and not road.hours
        if not is_at_home:
            self.session.load_usual(Area.TRAVEL)

    def watches(self) -> object:
        campaign = self.campaign
        navigator = self.session.roles.navigator(campaign)
        scene = campaign.scene
        return (
            campaign.road,
            campaign.day,
            campaign.pcs,
            campaign.elsewhere,
            scene.target,
            scene.effects,
            self.rules,
            navigator,
        )

    def menu(self) -> Iterator[MenuItem]:
        road = self.campaign.road
        travel = self.rules.travel
        yield choices.begin_journey(self)
        yield choices.change_journey(self)
        yield choices.set_supplies(self)
        yield choices.set_encounters(self)
        yield None
        yield choices.march_an_hour(self)
        yield choices.march_the_day(self)
        yield choices.march_to_the_goal(self)
        yield choices.camp(self)
        yield Chip("Long rest", self.play_on_click(Rest()), tip="Only rest and eat, and leave the dice to the table")
        yield None
        yield Submenu("Navigate", choices.navigators(self))
        yield Submenu("Forage", choices.foragers(self))
        if travel.has_shelter:
            yield Submenu("Shelter from the weather", choices.shelterers(self))
        yield Submenu("Weather, terrain and map", list(self._settings()))
        if self.rules.care:
            yield Submenu("Ailments of this road", list(choices.road_ailments(self)))
        yield None
        last = next((hour for hour in reversed(road.ledger) if hour.entry and (hour.marks or hour.met)), None)
        yield Chip("Correct the last checks…", partial(self._correct, last) if last else None)
        yield Chip("Show the players the journey", self.show_on_click(self._card))
        yield Chip("Read the rules of travel", self._read_rules)

    def _settings(self) -> Iterator[MenuItem]:
        road = self.campaign.road
        yield Submenu("Weather", choices.weathers(self))
        yield Submenu("Terrain", choices.terrains(self))
        if self.rules.travel.paces:
            yield Submenu("Pace", choices.paces(self))
        yield Chip("The party has a map", self.play_on_click(SetRoad(map=not road.map)), road.map)
        yield Chip(
            "The party is lost", self.play_on_click(SetRoad(lost=not road.lost)), road.lost, "The players are not told"
        )

    def _offers(self, items: Callable[[Page], Iterable[MenuItem]]) -> Callable[[], None]:
        return lambda: pop_menu(self, items(self))

    def _card(self) -> Card:
        from gmscreen.players.sharing import road_ahead

        return road_ahead(self.campaign)

    def _correct(self, hour: Hour, check: journal.WorstCheck | None = None) -> None:
        from ...windows.correction import CorrectionWindow

        window = self.open(CorrectionWindow, hour.entry, hour.round if hour.is_marched or hour.met else None)
        if check:
            window.go_to_check(check.who, check.skill)
        elif hour.met:
            window.go_to_loose_dice()

    def _read_rules(self) -> None:
        self.session.subject = "travel"
        self.session.panel_wanted.emit("reference")
        self.session.asked.emit()

    def refresh(self) -> None:
        campaign = self.campaign
        self._show_route()
        self._conditions.fill(self._condition_chips())
        self._forage.setVisible(bool(campaign.party))
        self._shelter.setVisible(
            bool(campaign.party) and campaign.road.weather != FAIR and self.rules.travel.has_shelter
        )
        self._show_log()
        self._show_ailments()
        self._show_next_hour()
        reason, tone = journal.why_stopped(campaign)
        self._stop.put(reason, tone)
        self._stop.setVisible(bool(reason))
        self._show_steps()

    def _show_steps(self) -> None:
        """Until there is a journey, the one step that helps stands under the guidance."""
        first = choices.first_step(self)
        self._first_step.setVisible(first is not None)
        if first:
            self._first_step.fill(first)
        for button, step in zip_longest(self._steps, () if first else choices.next_steps(self)):
            button.setVisible(step is not None)
            if step:
                button.fill(step)

    def _show_route(self) -> None:
        road = self.campaign.road
        if road.journey:
            self._goal.put(f"{'At' if road.arrived else 'To'} {road.journey}")
        else:
            self._goal.put("On the road" if road.goal or road.ledger else "No journey yet")
        if road.goal:
            miles = f"{amount(min(road.miles, road.goal))} of {count(road.goal, 'mile')}"
        else:
            miles = count(road.miles, "mile") if road.ledger or road.miles else ""
        if road.lost:
            self._miles.put(f"Lost · {miles}" if miles else "Lost", "failure")
        else:
            self._miles.put(miles, "muted")
        self._bar.setValue(round(_BAR_STEPS * min(1, road.miles / road.goal)) if road.goal else 0)

    def _condition_chips(self) -> Iterator[Chip]:
        road = self.campaign.road
        travel = self.rules.travel
        yield Chip(
            travel.weathers[road.weather],
            self._offers(choices.weathers),
            tip="Change the weather. In bad weather every hour calls for checks",
            icon=_WEATHER_ICONS.get(road.weather, "cloud-rain-wind"),
            tone="muted" if road.weather == FAIR else "weak",
        )
        about = "Change the terrain, which sets the speed"
        yield Chip(road.terrain.capitalize(), self._offers(choices.terrains), None, about, "mountain", "muted")
        if travel.paces:
            about = f"Change the pace. {travel.about_pace(road.terrain, road.pace)}"
            yield Chip(road.pace.capitalize(), self._offers(choices.paces), None, about, "gauge", "muted")
        about = "Click to change. With no map, someone must navigate each day"
        text, tone = ("Map", "muted") if road.map else ("No map", "weak")
        yield Chip(text, self.play_on_click(SetRoad(map=not road.map)), None, about, "map", tone)
        yield self._supplies_chip()
        if chosen := road.encounters:
            about = f"Encounters: {chosen.summary}. Click to change"
            yield choices.set_encounters(self)._replace(text=chosen.odds, tip=about, icon="dices", tone="muted")

    def _supplies_chip(self) -> Chip:
        campaign = self.campaign
        road = campaign.road
        chip = choices.set_supplies(self)._replace(icon="beef", tone="muted")
        if road.shortfall:
            return chip._replace(text=f"{amount(road.shortfall)} short", tone="failure")
        if not road.counts_supplies and not road.supplies:
            return chip._replace(text="Food…", tip="Set the supplies. None are counted until you do")
        meals = amount(prospects.daily_meals(campaign))
        about = f"The supplies, in days of food for one. The party eats {meals} a day. Click to change"
        tone = "weak" if prospects.is_low_on_supplies(campaign) else "muted"
        return chip._replace(text=f"Food {amount(road.supplies)}", tip=about, tone=tone if road.supplies else "failure")

    def _show_log(self) -> None:
        campaign = self.campaign
        road = campaign.road
        self.log.show_journey(campaign)
        self.log.setVisible(bool(road.ledger))
        self._blank.setVisible(not road.ledger)
        if not campaign.party_with_fallen:
            self._guidance.put(_NO_PARTY)
        elif road.journey or road.goal:
            self._guidance.put(_NOT_BEGUN.format(hours=self.rules.travel.free_hours))
        else:
            self._guidance.put(_NO_JOURNEY)

    def _show_ailments(self) -> None:
        party = self.campaign.party_with_fallen
        names = nicknames_of(party)
        menus = [
            Submenu(f"{names[who.id]}: {badge.text}", list(states.badge_menu(self, who, badge)))
            for who in party
            if who.health.ailments
            for badge in states.badges(self.campaign, who)
            if badge.about == "ailment"
        ]
        shown = menus if len(menus) <= _MOST_AILMENTS else []
        chips = [self._ailment_chip(menu.text, menu.items) for menu in shown]
        if menus and not shown:
            chips.append(self._ailment_chip(count(len(menus), "ailment"), menus))
        self._ailments.fill(chips)
        self._ailments.setVisible(bool(chips))

    def _ailment_chip(self, text: str, items: Iterable[MenuItem]) -> Chip:
        return Chip(
            text,
            partial(pop_menu, self, items),
            None,
            "Treat it, roll to recover, or name it",
            "thermometer",
            "failure",
        )

    def _show_next_hour(self) -> None:
        campaign = self.campaign
        self._ahead.setVisible(bool(campaign.party) and not campaign.road.arrived and not choices.first_step(self))
        if self._ahead.isHidden():
            return
        try:
            coming = prospects.next_hour(campaign)
        except Refusal as refusal:
            coming = prospects.NextHour(str(refusal))
        self._speed.put(f"{count(pace(campaign), 'mile')} an hour")
        self._checks.put(coming.words)
        if coming.risk is None:
            self._risk.put("")
        else:
            self._risk.put(percent(coming.risk), theme.chance_tone(float(1 - coming.risk)))
