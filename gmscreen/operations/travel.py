"""The journey: marching hour by hour, and resting."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.measure import Failing, Measure
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.engine.rolling import Rolling
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.travel import (
    Arrived,
    CheckDue,
    ChecksDue,
    FellIll,
    StoppedEarly,
    SuppliesUsed,
    Walked,
    Worn,
)
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.model.road import Hour, Mark
from gmscreen.operations.clock import HOUR, Changed, end_effects, new_day, pass_time
from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.health import Ailment
from gmscreen.rules.travel import FAIR, Hazard

LEDGER_ROWS = 120  # the log keeps the rest
UNNAMED = "Road ailment"


def travellers(campaign: Campaign) -> list[Character]:
    if not campaign.party:
        raise Refusal("There is nobody in the party to travel. Add a PC first.")
    return campaign.party


def pace(campaign: Campaign) -> float:
    """Miles an hour."""
    speed = min(map(campaign.speed, campaign.party), default=0)
    miles = campaign.rules.travel.miles(speed, campaign.road.terrain)
    return miles / 2 if campaign.day.slowed else miles


def must_navigate(campaign: Campaign) -> bool:
    return not campaign.road.map and not campaign.day.navigated


def _hazards(campaign: Campaign, who: Character) -> Iterable[Hazard]:
    road = campaign.road
    return campaign.rules.travel.hazards(who.sheet, road.hours + 1, road.weather, road.harsh_hours + 1)


def _use_supplies(campaign: Campaign, cost: float, row: Hour) -> Changed:
    """Writes the row in the ledger, and tells of any shortfall."""
    road = campaign.road
    left = round(max(0.0, road.supplies - cost), 6)
    short = round(max(0.0, cost - road.supplies), 6)
    ledger = (*road.ledger, replace(row, cost=cost, supplies=left))[-LEDGER_ROWS:]
    campaign = campaign.with_road(supplies=left, shortfall=round(road.shortfall + short, 6), ledger=ledger)
    return Changed(campaign, [Notice("ran short")] if short else [])


def walk(campaign: Campaign, miles: float, marks: tuple[Mark, ...] = (), cost: float = 0) -> Changed:
    """All of an hour that no die decides."""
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
    campaign, ended = pass_time(campaign, HOUR)
    return Changed(campaign, [*short, *ended])


class March(Rolling, frozen=True):
    """`plan` and `settle` are those of the coming hour. `play` goes round them until there is a reason to stop."""

    hours: int = 1

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(pc.id for pc in campaign.party)

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        limits.within("A march, in hours,", self.hours, 1, limits.REPEATS)
        approach = self.approach
        if approach.helpers or approach.opponents:
            raise Refusal("A march has no helpers or opponents. Survival help is given before the hour.")
        if self.hours > 1 and approach.has_dice:
            raise Refusal("A march of several hours takes no faces. March one hour at a time to use real dice.")
        planner = Planner(campaign, context, approach)
        if approach.target:
            campaign.rules.thresholds(approach.target)
        rollers = [_facing(planner, who, hazard) for who in travellers(campaign) for hazard in _hazards(campaign, who)]
        return planner.plan(rollers)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        start = campaign.road
        miles = pace(campaign)
        hazards = [hazard for who in campaign.party for hazard in _hazards(campaign, who)]
        cost = 0.0
        changes: list[Change] = []
        for result, hazard in zip(results, hazards, strict=True):
            toll = campaign.rules.travel.toll(result.outcome)
            cost += toll.supplies
            who = campaign.cast[result.who.id]
            if toll.ailment and who.id not in campaign.day.sickened:
                campaign = _sicken(campaign, who, Planner(campaign, context, self.approach).target())
                changes.append(FellIll(named(who)))
            if toll.wears:
                campaign, worn = _wear(campaign, who, hazard, context)
                changes += worn
        marks = tuple(Mark(result.who.id, result.check.skill, result.total, result.outcome.key) for result in results)
        campaign, passed = walk(campaign, miles, marks, round(cost, 6))
        changes += [*passed, SuppliesUsed(round(cost, 6))]
        if start.miles < start.goal <= campaign.road.miles:
            changes.append(Arrived(start.journey))
        return done(campaign, Action.MARCH, changes=changes)

    def play(self, campaign: Campaign, context: Context) -> Done:
        start = campaign
        self.plan(campaign, context)
        if must_navigate(campaign):
            context.forbid("Without a map, someone must navigate before the party marches today.")
        hours = []
        while True:
            campaign, hour = super().play(campaign, context)
            hours.append(hour)
            halted = _calls_a_halt(hour) or (must_navigate(campaign) and not context.force)
            if halted or len(hours) == self.hours or not context.dice.next_round():
                return Done(campaign, self._summed(start, campaign, hours))

    def _summed(self, start: Campaign, end: Campaign, hours: list[Event]) -> Event:
        """The hours as one event, with one line for each thing that happened."""
        changes: list[Change] = [Walked(round(end.road.walked - start.road.walked, 2), end.road.lost)]
        if cost := sum(used.days for hour in hours for used in hour.all_of(SuppliesUsed)):
            changes.append(SuppliesUsed(cost))
        changes += _all_wear(start.party, hours)
        others = (change for hour in hours for change in hour.changes if not isinstance(change, SuppliesUsed | Worn))
        changes += dict.fromkeys(others)
        if len(hours) < self.hours:
            changes.append(StoppedEarly(len(hours), self.hours))
        last = end.road.hours
        return Event(
            Action.MARCH,
            subject=f"hour {last}" if len(hours) == 1 else f"hours {start.road.hours + 1} to {last}",
            changes=tuple(changes),
            rolls=tuple(roll for hour in hours for roll in hour.rolls),
            secret=any(hour.secret for hour in hours),
        )

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Marching {count(self.hours * times, 'hour')}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """As if they march on whatever befalls them."""
        whole = replace(self, hours=self.hours * times)
        return Failing(self.title(campaign, times), whole.hours, whole)


def _facing(planner: Planner, who: Character, hazard: Hazard) -> Attempt:
    campaign = planner.campaign
    shelter = campaign.day.sheltered.get(who.id, 0)
    modifiers = [Modifier("shelter", shelter)] if shelter and hazard.of_weather else []
    attempt = planner.attempt(who, hazard.skill, planner.target(hazard.target), modifiers)
    if lift := campaign.road.lifts.get(who.id):
        return replace(attempt, check=replace(attempt.check, lift=lift))
    return attempt


def _sicken(campaign: Campaign, who: Character, target: Target) -> Campaign:
    care = campaign.rules.care
    name = names.unused(UNNAMED, (ailment.name for ailment in who.health.ailments))
    ailment = Ailment(name, "disease", care.first if care else 1, target)
    campaign = campaign.with_health(who.id, replace(who.health, ailments=(*who.health.ailments, ailment)))
    return campaign.with_day(sickened=(*campaign.day.sickened, who.id))


def _wear(campaign: Campaign, who: Character, hazard: Hazard, context: Context) -> Changed:
    rules = campaign.rules.health
    (damage,) = context.dice.roll(Role.DAMAGE, who.id, hazard.skill, hazard.damage_die)
    health = rules.worn(who.health, damage)
    weariness = rules.weariness(health)
    worn = Worn(named(who), damage, weariness, worse=weariness != rules.weariness(who.health))
    return Changed(campaign.with_health(who.id, health), [worn])


def _calls_a_halt(hour: Event) -> bool:
    return bool(hour.all_of(FellIll) or hour.all_of(Arrived) or any(worn.worse for worn in hour.all_of(Worn)))


def _all_wear(party: Sequence[Character], hours: Sequence[Event]) -> Iterator[Worn]:
    """One change for each traveller, however many hours and hazards hurt her."""
    for who in party:
        if own := [worn for hour in hours for worn in hour.all_of(Worn) if worn.who.id == who.id]:
            yield replace(own[-1], damage=sum(worn.damage for worn in own), worse=any(worn.worse for worn in own))


class Rest(Request, frozen=True):
    """A long rest, which begins a new day."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        rules = campaign.rules
        meals = rules.travel.meal * len(campaign.party)
        campaign, short = _use_supplies(campaign, meals, Hour(campaign.day.number, 0, campaign.road.weather))
        campaign, run_out = pass_time(campaign, rules.travel.rest_hours * HOUR, resting=True)
        campaign, ended = end_effects(campaign, lambda effect: effect.until == "rest")
        campaign = new_day(campaign, 1, campaign.clock).with_road(hours=0, harsh_hours=0, helpers=(), lifts={})
        campaign = _settled_down(campaign)
        due = []
        for who in campaign.cast.values():
            ailments = tuple(replace(each, due=_is_due(campaign, who, each)) for each in who.health.ailments)
            health = replace(rules.health.rested(who.health), ailments=ailments)
            if health != who.health:
                campaign = campaign.with_health(who.id, health)
            due += [CheckDue(named(who), ailment.name) for ailment in ailments if ailment.due and not who.away]
        changes = [SuppliesUsed(meals, campaign.road.supplies), *short, *run_out, *ended]
        if due:
            changes.append(ChecksDue(rules.roles.endurance, tuple(due)))
        return done(campaign, Action.REST, changes=changes)


def _is_due(campaign: Campaign, who: Character, ailment: Ailment) -> bool:
    care = campaign.rules.care
    return care is not None and care.may_recover(ailment) and not who.vehicle


def _settled_down(campaign: Campaign) -> Campaign:
    """Nobody stays hidden overnight, and every question may be asked again."""
    for scene in campaign.scenes.values():
        hidden = {who: replace(place, hiding=None) for who, place in scene.positions.items() if place.hiding}
        if hidden or scene.asked:
            campaign = campaign.with_scene(placed(replace(scene, asked=()), hidden))
    return campaign
