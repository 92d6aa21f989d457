"""The journey: marching hour by hour, and resting."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import amount, count
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Ailment, Character
from gmscreen.model.log import Event, Roll
from gmscreen.model.road import Hour, Mark
from gmscreen.operations.clock import end_effects, new_day, pass_time
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling, spend, throw
from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.travel import FAIR, FATIGUE, FORTITUDE, Hazard

LEDGER_ROWS = 120  # the log keeps the rest
UNNAMED = "Road ailment"


def travellers(campaign: Campaign) -> list[Character]:
    if not (party := campaign.party):
        raise Refusal("There is nobody in the party to travel. Add a PC first.")
    return party


def pace(campaign: Campaign) -> float:
    """Miles an hour."""
    speed = min((pc.sheet.speed / (2 if pc.health.fatigue > 1 else 1) for pc in campaign.party), default=0)
    return campaign.rules.travel.miles(speed, campaign.road.terrain) / (2 if campaign.day.slowed else 1)


def must_navigate(campaign: Campaign) -> bool:
    return not campaign.road.map and not campaign.day.navigated


def _hazards(campaign: Campaign, who: Character) -> Iterable[Hazard]:
    road = campaign.road
    return campaign.rules.travel.hazards(who.sheet, road.hours + 1, road.weather, road.harsh_hours + 1)


def _use_supplies(campaign: Campaign, cost: float, row: Hour) -> tuple[Campaign, str]:
    """Writes the row in the ledger, and tells of any shortfall."""
    road = campaign.road
    left, short = round(max(0.0, road.supplies - cost), 6), round(max(0.0, cost - road.supplies), 6)
    ledger = (*road.ledger, replace(row, cost=cost, supplies=left))[-LEDGER_ROWS:]
    campaign = campaign.with_road(supplies=left, shortfall=round(road.shortfall + short, 6), ledger=ledger)
    return campaign, "Supplies ran short" if short else ""


def walk(campaign: Campaign, miles: float, marks: tuple[Mark, ...] = (), cost: float = 0) -> tuple[Campaign, list[str]]:
    """All of an hour that no die decides. The odds of a long march step through this too."""
    road = campaign.road
    gained = 0.0 if road.lost else miles
    campaign = campaign.with_road(
        hours=road.hours + 1,
        harsh_hours=0 if road.weather == FAIR else road.harsh_hours + 1,
        miles=round(road.miles + gained, 6),
        walked=round(road.walked + miles, 6),
        helpers=(),
        lifts={},
    )
    row = Hour(campaign.day.number, road.hours + 1, road.weather, gained, marks=marks)
    campaign, short = _use_supplies(campaign, cost, row)
    campaign, ended = pass_time(campaign, 3600)
    return campaign, [short, *ended]


class March(Rolling, frozen=True):
    hours: int = 1

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        """The coming hour."""
        limits.within("A march, in hours,", self.hours, 1, limits.REPEATS)
        approach = self.approach
        if self.hours > 1 and (approach.given or approach.named or approach.edge_face):
            raise Refusal("A march of several hours takes no faces. March one hour at a time to use real dice.")
        if approach.helpers or approach.opponents:
            raise Refusal("A march has no helpers or opponents. Survival help is given before the hour.")
        planner, rollers = Planner(campaign, context, approach), []
        if approach.target:
            campaign.rules.thresholds(approach.target)
        for who in travellers(campaign):
            for hazard in _hazards(campaign, who):
                shelter = campaign.day.sheltered.get(who.id, 0) if hazard.skill == FORTITUDE else 0
                extra = [Modifier("shelter", shelter)] if shelter else []
                attempt = planner.attempt(who, hazard.skill, planner.target(hazard.target), extra)
                if lift := campaign.road.lifts.get(who.id):
                    attempt = replace(attempt, check=replace(attempt.check, lift=lift))
                rollers.append(attempt)
        return planner.plan(rollers)

    def play(self, campaign: Campaign, context: Context) -> Done:
        start, rolls, changes, marched = campaign.road, list[Roll](), list[str](), 0
        plan, fresh = self.plan(campaign, context), campaign.party
        if must_navigate(campaign):
            context.forbid("Without a map, someone must navigate before the party marches today.")
        while True:
            results, thrown = throw(campaign.rules, plan, context.dice, False)
            campaign, harm, stop = self._hour(spend(campaign, plan), results, context)
            rolls, changes, marched = rolls + list(thrown), changes + harm, marched + 1
            if start.miles < start.goal <= campaign.road.miles:
                changes.append(f"The party reaches {start.journey}")
                stop = True
            if stop or marched == self.hours or (must_navigate(campaign) and not context.force):
                break
            plan = self.plan(campaign, context)
        road = campaign.road
        cost = sum(row.cost for row in road.ledger[-marched:])
        gone = count(round(road.walked - start.walked, 2), "mile") + (", but lost" if road.lost else "")
        early = f"Stopped after {marched} of {self.hours} hours" * (marched < self.hours)
        told = (
            gone,
            f"supplies {amount(-cost)}" if cost else "",
            *_worn(fresh, campaign),
            *dict.fromkeys(changes),
            early,
        )
        title = f"March: hour {road.hours}" if marched == 1 else f"March: hours {start.hours + 1} to {road.hours}"
        return Done(
            campaign, Event("travel", title, tuple(filter(None, told)), tuple(rolls), plan.secret and bool(rolls))
        )

    def _hour(
        self, campaign: Campaign, results: tuple[Result, ...], context: Context
    ) -> tuple[Campaign, list[str], bool]:
        """The campaign an hour on, what the hour did, and whether it brought a new ailment or fatigue."""
        target = Planner(campaign, context, self.approach).target() if results else campaign.scene.target
        hazards = [hazard for who in campaign.party for hazard in _hazards(campaign, who)]
        miles, cost, harm, stop = pace(campaign), 0.0, [], False
        for result, hazard in zip(results, hazards, strict=True):
            toll, who = campaign.rules.travel.toll(result.outcome), campaign.cast[result.who.id]
            cost += toll.supplies
            if toll.ailment and who.id not in campaign.day.sickened:
                campaign, stop = _sicken(campaign, who, target), True
                harm.append(f"{who.name} falls ill or is hurt")
            if toll.fatigue:
                damage, fatigue = (
                    context.dice.randint(1, hazard.damage_die),
                    min(who.health.fatigue + 1, len(FATIGUE) - 1),
                )
                campaign = campaign.with_health(who.id, fatigue=fatigue, nonlethal=who.health.nonlethal + damage)
                stop = stop or fatigue > who.health.fatigue
        marks = tuple(Mark(result.who.id, result.check.skill, result.total, result.outcome) for result in results)
        campaign, passed = walk(campaign, miles, marks, round(cost, 6))
        return campaign, harm + passed, stop


def _worn(fresh: list[Character], campaign: Campaign) -> list[str]:
    """One line for each traveller, however many hours and hazards hurt her."""
    after = ((who, campaign.cast[who.id].health) for who in fresh)
    return [
        f"{who.name} takes {health.nonlethal - who.health.nonlethal} nonlethal and is {FATIGUE[health.fatigue]}"
        for who, health in after
        if health.nonlethal > who.health.nonlethal
    ]


def _sicken(campaign: Campaign, who: Character, target: Target) -> Campaign:
    stage = campaign.rules.care.first if campaign.rules.care else 1
    ailment = Ailment(names.unused(UNNAMED, (a.name for a in who.health.ailments)), "disease", stage, target)
    campaign = campaign.with_health(who.id, ailments=(*who.health.ailments, ailment))
    return campaign.with_day(sickened=(*campaign.day.sickened, who.id))


class Rest(Request, frozen=True):
    def play(self, campaign: Campaign, context: Context) -> Done:
        book, care = campaign.rules.book, campaign.rules.care
        meals = book.amount("travel", "meal") * len(campaign.party)
        campaign, short = _use_supplies(campaign, meals, Hour(campaign.day.number, 0, campaign.road.weather))
        campaign, timed = pass_time(campaign, book.number("travel", "rest-hours") * 3600, resting=True)
        campaign, ended = end_effects(campaign, lambda effect: effect.until == "rest")
        campaign = new_day(campaign, 1, campaign.clock).with_road(hours=0, harsh_hours=0, helpers=(), lifts={})
        due = []
        for who in campaign.cast.values():
            health = who.health
            ailments = tuple(
                replace(a, due=bool(care and a.stage < care.worst and not who.vehicle)) for a in health.ailments
            )
            rested = replace(health, fatigue=0, nonlethal=0, winded=False, ailments=ailments)
            if rested != health:
                campaign = campaign.with_characters(replace(who, health=rested))
            due += [f"{who.name} ({ailment.name})" for ailment in ailments if ailment.due and not who.away]
        supplies = f"supplies {amount(-meals)}, {amount(campaign.road.supplies)} left"
        checks = f"Endurance checks due: {', '.join(due)}" if due else ""
        return done(campaign, "travel", "Long rest", [supplies, short, *timed, *ended, checks])


class StartJourney(Request, frozen=True):
    name: str
    miles: float

    def play(self, campaign: Campaign, context: Context) -> Done:
        name = names.tidy(self.name, "A journey")
        limits.within("A journey, in miles,", self.miles, 0, limits.AMOUNT)
        campaign = campaign.with_road(journey=name, goal=self.miles, miles=0, walked=0, lost=False, ledger=())
        return done(campaign, "travel", f"Journey: {name}, {count(self.miles, 'mile')}")


class SetRoad(Request, frozen=True):
    """None leaves a field as it is."""

    terrain: str | None = None
    weather: str | None = None
    map: bool | None = None
    lost: bool | None = None
    supplies: float | None = None
    miles: float | None = None
    hours: int | None = None
    goal: float | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        rules, road, said = campaign.rules.travel, campaign.road, []
        if self.terrain is not None:
            road = replace(road, terrain=names.pick(self.terrain, ((t, t) for t in rules.terrains), "terrain"))
            said.append(f"Terrain: {road.terrain}")
        if self.weather is not None:
            words = [(w, key) for key, name in rules.weathers.items() for w in (key, name, name.split()[-1])]
            road = replace(road, weather=names.pick(self.weather, words, "weather"))
            said.append(f"Weather: {rules.weathers[road.weather].lower()}")
        if self.map is not None:
            road = replace(road, map=self.map, lost=road.lost and not self.map)
            said.append("The party has a map" if self.map else "The party has no map")
        if self.lost is not None:
            road = replace(road, lost=self.lost)
            said.append("The party is lost" if self.lost else "The party is on course")
        if self.supplies is not None:
            limits.within("Supplies", self.supplies, 0, limits.AMOUNT)
            road = replace(road, supplies=self.supplies, shortfall=0)
            said.append(f"Supplies: {count(self.supplies, 'day')}")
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
        return done(replace(campaign, road=road), "travel", "; ".join(said))
