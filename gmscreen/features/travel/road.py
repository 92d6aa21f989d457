"""Beginning a journey, and setting its figures by hand."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.rules.travel import FAIR


class StartJourney(Request, frozen=True):
    name: str
    miles: float

    def play(self, campaign: Campaign, context: Context) -> Done:
        name = names.tidy(self.name, "A journey")
        limits.within("A journey, in miles,", self.miles, 0, limits.AMOUNT)
        kept = None if campaign.road.journey else campaign.road.encounters  # It was chosen for this journey.
        campaign = campaign.with_road(
            journey=name, goal=self.miles, miles=0, walked=0, lost=False, ledger=(), first_day=0, encounters=kept
        )
        return done(campaign, Action.JOURNEY, subject=name, detail=count(self.miles, "mile"))


class SetRoad(Request, frozen=True):
    """Sets the journey's figures by hand. None leaves a field as it is."""

    terrain: str | None = None
    weather: str | None = None
    map: bool | None = None
    lost: bool | None = None
    supplies: float | None = None
    miles: float | None = None
    hours: int | None = None
    goal: float | None = None
    pace: str | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        rules = campaign.rules.travel
        road = campaign.road
        said = []
        if self.terrain is not None:
            road = replace(road, terrain=names.pick(self.terrain, ((each, each) for each in rules.terrains), "terrain"))
            said.append(f"Terrain: {road.terrain}")
        if self.pace is not None:
            if not rules.paces:
                raise Refusal(f"{campaign.rules.title} has no choice of pace: the slowest traveller sets it.")
            road = replace(road, pace=names.pick(self.pace, ((each, each) for each in rules.paces), "pace"))
            said.append(f"Pace: {road.pace}. {rules.about_pace(road.terrain, road.pace)}")
        if self.weather is not None:
            # Harsh cold is also just cold.
            known = [(word, key) for key, name in rules.weathers.items() for word in (key, name, name.split()[-1])]
            road = replace(road, weather=names.pick(self.weather, known, "weather"))
            if road.weather == FAIR:
                road = replace(road, hindered={})
            said.append(f"Weather: {rules.weathers[road.weather].lower()}")
        if self.map is not None:
            road = replace(road, map=self.map, lost=road.lost and not self.map)
            said.append("The party has a map" if self.map else "The party has no map")
        if self.lost is not None:
            road = replace(road, lost=self.lost)
            said.append("The party is lost" if self.lost else "The party is on course")
        if self.supplies is not None:
            limits.within("Supplies", self.supplies, 0, limits.AMOUNT)
            road = replace(road, supplies=self.supplies, shortfall=0, counts_supplies=True)
            said.append(f"Supplies: {count(self.supplies, 'day')} for one")
        if self.miles is not None:
            limits.within("Miles", self.miles, 0, limits.AMOUNT)
            road = replace(road, miles=self.miles, walked=self.miles)
            said.append(f"{count(self.miles, 'mile')} done")
        if self.goal is not None:
            limits.within("A journey, in miles,", self.goal, 0, limits.AMOUNT)
            road = replace(road, goal=self.goal)
            said.append(f"{count(self.goal, 'mile')} in all")
        if self.hours is not None:
            limits.within("Hours marched", self.hours, 0, limits.NUMBER)
            road = replace(road, hours=self.hours)
            said.append(f"{count(self.hours, 'hour')} marched since the rest")
        return done(replace(campaign, road=road), Action.SET_ROAD, subject="; ".join(said))
