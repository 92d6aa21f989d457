"""Marching, hour by hour."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import cycle, islice
from math import ceil
from typing import ClassVar, Literal

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.engine.clock import HOUR, lasting_through
from gmscreen.engine.measure import Failing, Known, Measure
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, done, planning
from gmscreen.engine.rolling import Rolling, spend
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.stealth.exposure import out_of_hiding
from gmscreen.features.travel.encounters import check_for_encounter, encounter_dice
from gmscreen.features.travel.ledger import an_hour_on, link_last_hour_to_log, mark, note_harm, walk
from gmscreen.features.travel.one_die import OneDieEach, how_many_fail
from gmscreen.features.travel.tolls import sicken, wear
from gmscreen.formatting import count
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Warned
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.changes.travel import (
    Arrived,
    FellIll,
    Halted,
    StoppedEarly,
    SuppliesUsed,
    Walked,
    Worn,
)
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.odds.spread import chances
from gmscreen.rules.check import Modifier
from gmscreen.rules.travel import FAIR, Hazard

_LONGEST_PUSH = 16  # hours, for a party that is lost or far from its goal
_NO_COURSE = "Without a map, someone must navigate before the party marches today."


def travellers(campaign: Campaign) -> list[Character]:
    if not campaign.party:
        raise Refusal("There is nobody in the party to travel. Add a PC first.")
    return campaign.party


def pace(campaign: Campaign) -> float:
    """Miles an hour. One who cannot act is carried, as the fallen are."""
    speed = min(campaign.walking_speeds().values(), default=0)
    miles = campaign.rules.travel.miles(speed, campaign.road.terrain, campaign.kept_pace)
    return miles / 2 if campaign.day.slowed else miles


def must_navigate(campaign: Campaign) -> bool:
    return not campaign.road.map and not campaign.day.navigated


def _hazards(campaign: Campaign, who: Character) -> Iterable[Hazard]:
    road = campaign.road
    return campaign.rules.travel.hazards(who.sheet, road.hours + 1, road.weather, road.harsh_hours + 1)


class March(Rolling, frozen=True):
    """`plan` and `settle` are those of the coming hour. `play` goes round them until there is a reason to stop.

    With `until` it has no set length. Both kinds stop before the first forced hour. From there on, a march for the
    day is one more hour, and a march to the goal pushes on.
    """

    hours: int = 1
    until: Literal["", "day", "goal"] = ""

    area: ClassVar[Area] = Area.TRAVEL

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(pc.id for pc in campaign.party)

    def is_finished(self, campaign: Campaign) -> bool:
        return campaign.road.arrived

    def takes_dice(self, campaign: Campaign) -> bool:
        """Whether real dice can be given for it."""
        return self._shares_dice(campaign) or self.length(campaign) == 1

    def _shares_dice(self, campaign: Campaign) -> bool:
        """Whether one die serves for all of a traveller's checks."""
        return bool(self.until) and campaign.rules.travel.one_die

    def length(self, campaign: Campaign) -> int:
        """The hours that it lasts if nothing befalls the party."""
        if not self.until:
            return self.hours
        road = campaign.road
        hours = campaign.rules.travel.free_hours - road.hours
        if hours <= 0:
            hours = _LONGEST_PUSH if self.until == "goal" else 1
        if road.miles < road.goal and not road.lost and pace(campaign):
            return min(hours, max(1, ceil(round((road.goal - road.miles) / pace(campaign), 6))))
        return hours

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        limits.within("A march, in hours,", self.hours, 1, limits.REPEATS)
        approach = replace(self.approach, loose={})  # Any march takes real dice for an encounter.
        if approach.helpers or approach.opponents:
            raise Refusal("A march has no helpers or opponents. Survival help is given before the hour.")
        if approach.has_dice and self.until and not self.takes_dice(campaign):
            raise Refusal(
                "The app rolls a long march. For real dice march an hour, or turn on the rule travel.one-die."
            )
        if approach.has_dice and not self.takes_dice(campaign):
            raise Refusal("A march of several hours takes no faces. March one hour at a time to use real dice.")
        if self.until == "goal" and campaign.road.miles >= campaign.road.goal:
            raise Refusal("There is no goal ahead. Begin a journey first.")
        if self.until and must_navigate(campaign):
            context.forbid(_NO_COURSE)
        campaign = lasting_through(campaign, HOUR)
        planner = Planner(campaign, context, approach)
        if approach.target:
            campaign.rules.thresholds(approach.target)
        rollers = []
        for who in travellers(campaign):
            checks = [_hazard_attempt(planner, who, hazard) for hazard in _hazards(campaign, who)]
            rollers += checks[:1] if self._shares_dice(campaign) else checks
        plan = planner.plan(rollers)
        if campaign.road.encounters:
            return replace(plan, loose=encounter_dice(campaign, self.length(campaign)))
        return plan

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        start = campaign.road
        miles = pace(campaign)
        if start.miles < start.goal and not start.lost:
            miles = min(miles, round(start.goal - start.miles, 6))  # The party stops at its goal.
        hazards = [hazard for who in campaign.party for hazard in _hazards(campaign, who)]
        cost = 0.0
        changes: list[Change] = [out_of_hiding(pc) for pc in campaign.party if campaign.position(pc).hiding]
        wearing = []
        harms: list[tuple[int, Change]] = []  # by the place of the check that was failed
        for place, (result, hazard) in enumerate(zip(results, hazards, strict=True)):
            toll = campaign.rules.travel.toll(result.outcome)
            cost += toll.supplies
            who = campaign.cast[result.who.id]
            if toll.ailment:
                campaign, caught = sicken(campaign, who, Planner(campaign, context, self.approach).target(), context)
                harms += [(place, each) for each in caught]
            if toll.wears:
                wearing.append((place, who.id, hazard))
        campaign, passed = walk(campaign, miles, tuple(map(mark, results)), round(cost, 6))
        # The hour's damage comes after its time has passed, so that none of it mends in the hour that dealt it.
        for place, traveller, hazard in wearing:
            campaign, worn = wear(campaign, campaign.cast[traveller], hazard, context)
            harms += [(place, each) for each in worn]
        for place, harm in harms:
            campaign = note_harm(campaign, place, harm)
            changes.append(harm)
        changes += [*passed, SuppliesUsed(campaign.road.ledger[-1].used)]
        if start.miles < start.goal <= campaign.road.miles:
            changes.append(Arrived(start.journey))
        return done(link_last_hour_to_log(campaign, context), Action.MARCH, changes=changes)

    def play(self, campaign: Campaign, context: Context) -> Done:
        start = campaign
        first = self.plan(campaign, context)
        if must_navigate(campaign):
            context.forbid(_NO_COURSE)
        if self.approach.loose and not first.loose:
            raise Refusal("No roll for an encounter is due in this march.")
        length = self.length(campaign)
        hours = []
        first_faces: dict[int, tuple[int, ...]] = {}
        while True:
            dice = OneDieEach(context.dice, first_faces) if self._shares_dice(campaign) else context.dice
            coming = self._one_hour(campaign, context, first)
            campaign, hour = Rolling.play(coming, campaign, dataclasses.replace(context, dice=dice))
            campaign, met = check_for_encounter(campaign, context, self.approach.loose)
            hour = replace(hour, changes=(*hour.changes, *met))
            hours.append(hour)
            # A GM who throws the encounter's die throws the next one too, so the march waits for it.
            waits = bool(met and self.approach.loose)
            halted = waits or _must_stop(hour) or (must_navigate(campaign) and not context.force)
            ran_out = bool(self.until) and _ran_out(start, campaign)
            if halted or ran_out or len(hours) == length or not context.dice.next_round():
                return Done(campaign, self._summed(start, campaign, hours))

    def _one_hour(self, campaign: Campaign, context: Context, first: Plan) -> "March":
        """The request for the coming hour, reusing each traveller's real die from the `first` plan."""
        if not self.until:
            return self
        if not self._shares_dice(campaign):
            return March(approach=self.approach)
        hour = March(approach=self.approach.unthrown())
        thrown = {attempt.who.id: attempt for attempt in first.rollers if attempt.faces or attempt.called is not None}
        if not thrown:
            return hour
        dice: dict[int, tuple[Given, ...]] = {}
        for attempt in hour.plan(campaign, context).rollers:
            who = attempt.who.id
            if who in thrown:
                dice[who] = (*dice.get(who, ()), *_given_again(thrown[who], attempt.check.dice))
        return March(approach=replace(hour.approach, named=dice, edge_face=self.approach.edge_face))

    def _summed(self, start: Campaign, end: Campaign, hours: list[Event]) -> Event:
        """The hours as one event, with one line for each thing that happened."""
        changes: list[Change] = [Walked(round(end.road.walked - start.road.walked, 2), end.road.lost)]
        if cost := sum(used.days for hour in hours for used in hour.all_of(SuppliesUsed)):
            changes.append(SuppliesUsed(cost))
        changes += _all_wear(end.party_with_fallen, hours)
        others = (change for hour in hours for change in hour.changes if not isinstance(change, SuppliesUsed | Worn))
        changes += dict.fromkeys(others)
        if self.until:
            changes += _halts(start, end)
        elif len(hours) < self.hours:
            changes.append(StoppedEarly(len(hours), self.hours))
        if start.road.arrived:
            changes.append(Warned(f"The party had already reached {start.road.journey or 'its goal'}"))
        last = end.road.hours
        return Event(
            Action.MARCH,
            subject=f"hour {last}" if len(hours) == 1 else f"hours {start.road.hours + 1} to {last}",
            changes=tuple(changes),
            rolls=tuple(roll for hour in hours for roll in hour.rolls),
            secret=any(hour.secret for hour in hours),
        )

    def _subject(self, campaign: Campaign, times: int) -> str:
        """What its odds are of. They are those of marching on, whatever is met."""
        title = self.title(campaign, times)
        return f"{title}, if no encounter stops it" if campaign.road.encounters else title

    def title(self, campaign: Campaign, times: int) -> str:
        if self.until == "day" and campaign.road.hours >= campaign.rules.travel.free_hours:
            return "Pushing on an hour"
        if self.until:
            # Its length would tell the players whether they are lost.
            return "Marching the day" if self.until == "day" else "Marching to the goal"
        return f"Marching {count(self.hours * times, 'hour')}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """How many travellers fail if they march on regardless, with fresh dice each hour or one die for all."""
        if self._shares_dice(campaign):
            if times > 1:
                raise Refusal("With one die for a whole march, the odds are of one march.")
            first = self.plan(campaign, planning(force=True))
            failing = how_many_fail(self._hours_ahead(campaign), first)
            return Known(self._subject(campaign, times), failing, "someone fails", counts_failures=True)
        whole = replace(self, hours=self.length(campaign) * times, until="")
        if campaign.rules.life.wakes_after and any(pc.health.life == "stable" for pc in campaign.party_with_fallen):
            # One who wakes on the way joins the rollers, so they cannot be counted at the start.
            failing = how_many_fail(whole._hours_ahead(campaign))
            return Known(self._subject(campaign, times), failing, "someone fails", counts_failures=True)
        return Failing(self._subject(campaign, times), whole.hours, whole)

    def _hours_ahead(self, campaign: Campaign) -> Iterator[Plan]:
        """The plan of each hour, if nobody fails."""
        hour = March(approach=self.approach.unthrown() if self.until else self.approach)
        limits.within("A march, in hours,", self.length(campaign), 1, limits.REPEATS)
        for _ in range(self.length(campaign)):
            plan = hour.plan(campaign, planning(force=True))
            yield plan
            campaign = an_hour_on(spend(campaign, plan), pace(campaign))

    def success_label(self, campaign: Campaign) -> str:
        return "Nobody tires"

    def failure_label(self, campaign: Campaign) -> str:
        return "Someone tires or ails" if campaign.rules.care else "Someone tires"

    def failing_in_closed_form(self, campaign: Campaign, force: bool) -> dict[int, Fraction] | None:
        from gmscreen.features.travel.odds import outlook

        return chances(outlook(campaign, planning(force), self)[-1].failing)

    def reminders(self, campaign: Campaign) -> Iterator[str]:
        for pc in campaign.party_with_fallen:
            if pc.fallen and pc.health.life != "dead":
                yield f"{pc.name} is {pc.health.life}, so is carried and does not roll."


def _given_again(thrown: Attempt, dice: int) -> list[Given]:
    if thrown.called is not None:
        return [Given(thrown.called, called=True)]
    return [Given(face) for face in islice(cycle(thrown.faces), dice)]


def _ran_out(start: Campaign, now: Campaign) -> bool:
    return start.road.counts_supplies and start.road.supplies > 0 and now.road.supplies == 0


def _halts(start: Campaign, end: Campaign) -> Iterator[Halted]:
    if _ran_out(start, end):
        yield Halted("supplies out")
    if end.road.hours == end.rules.travel.free_hours and not end.road.arrived:
        yield Halted("day done")
    if must_navigate(end):
        yield Halted("no course")


def _hazard_attempt(planner: Planner, who: Character, hazard: Hazard) -> Attempt:
    campaign = planner.campaign
    shelter = campaign.day.sheltered.get(who.id, 0)
    modifiers = [Modifier("shelter", shelter)] if shelter and hazard.of_weather else []
    advantage = campaign.road.hindered.get(who.id, 0)
    attempt = planner.attempt(who, hazard.skill, planner.target(hazard.target), modifiers, advantage)
    if lift := campaign.road.lifts.get(who.id):
        return replace(attempt, check=replace(attempt.check, lift=lift))
    return attempt


def _must_stop(hour: Event) -> bool:
    is_worse = any(worn.worse for worn in hour.all_of(Worn))
    return is_worse or any(isinstance(change, FellIll | Arrived | RowRolled) for change in hour.changes)


def _all_wear(party: Sequence[Character], hours: Sequence[Event]) -> Iterator[Worn]:
    """Sums the wear of all the hours into one change for each traveller."""
    for who in party:
        if own := [worn for hour in hours for worn in hour.all_of(Worn) if worn.who.id == who.id]:
            yield replace(own[-1], damage=sum(worn.damage for worn in own), worse=any(worn.worse for worn in own))


def hours_without_checks(campaign: Campaign) -> int:
    """How many more hours the party can march today before anyone must roll."""
    if campaign.road.weather != FAIR:
        return 0
    return max(0, campaign.rules.travel.free_hours - campaign.road.hours)
