"""Hidden things and traps: setting them, and finding, disarming and springing them (P4, P5)."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.approach import Given
from gmscreen.engine.measure import Ending, Known, Measure, Settled
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.engine.rolling import Group, Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.tasks import Found, Tally, TrapNow
from gmscreen.model.hidden import describe_harm, finding_skills, noticers, successes_needed, trap_state
from gmscreen.model.named import all_named
from gmscreen.model.scene import Concealed, Trap
from gmscreen.operations.attacks import UNJUDGED
from gmscreen.operations.challenges import LOST, WON
from gmscreen.operations.checks import Way, best_way
from gmscreen.operations.clock import longest_time, take_time
from gmscreen.operations.parts import by_name, put
from gmscreen.operations.trap_harm import hit_chance, strike, trap_dice
from gmscreen.rules.check import Target
from gmscreen.rules.dice import expression
from gmscreen.rules.outcome import Outcome

_SPRUNG = Outcome("sprung", "Sprung", success=False, tone="failure")
_HITS = Outcome("hit", "Hits", success=False, tone="failure")
_MISSES = Outcome("miss", "Misses", success=True, tone="strong")

_SET_OFF = replace(LOST, label="Sprung")
_DISARMED = replace(WON, label="Disarmed")


def _thing(campaign: Campaign, name: str) -> Concealed:
    return by_name(campaign.scene.concealed, name, "hidden thing in this scene")


def _trap(campaign: Campaign, name: str) -> tuple[Concealed, Trap]:
    thing = _thing(campaign, name)
    if thing.trap is None:
        raise Refusal(f"{thing.name} is no trap.")
    return thing, thing.trap


def _with_thing(campaign: Campaign, thing: Concealed) -> Campaign:
    # By its exact name, since a file may hold two whose names differ only in case.
    concealed = tuple(thing if other.name == thing.name else other for other in campaign.scene.concealed)
    return campaign.with_scene(replace(campaign.scene, concealed=concealed))


def _target(campaign: Campaign, dc: int) -> Target:
    return campaign.rules.lone_target(dc, campaign.scene.target)


class Conceal(Request, frozen=True):
    """Sets a hidden thing or a trap afresh. With `instead_of` it edits that one, which stays found if it was."""

    name: str
    dc: int
    instead_of: str = ""
    scene: int | None = None
    skills: tuple[str, ...] = ()
    trap: Trap | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("A DC", self.dc, -limits.NUMBER, limits.NUMBER)
        scene = campaign.scene_or_live(self.scene)
        name = names.tidy(self.name, "A trap" if self.trap else "A hidden thing")
        thing = Concealed(name, self.dc, self.skills, trap=self.trap and _checked(self.trap))
        if self.instead_of:
            old = by_name(scene.concealed, self.instead_of, "hidden thing")
            # Against another DC, the passives are asked afresh.
            thing = replace(thing, found_by=old.found_by, noticed_by=old.noticed_by if old.dc == self.dc else ())
        campaign = campaign.with_scene(replace(scene, concealed=put(scene.concealed, thing, self.instead_of)))
        aware = names.listed(pc.name for pc in noticers(replace(campaign, live=scene.id), thing))
        told = Said(f"Noticed by {aware}" if aware else "Nobody notices it without a roll")
        if thing.trap:
            return done(campaign, Action.SET_TRAP, subject=name, changes=[Said(describe_harm(thing.trap)), told])
        return done(campaign, Action.CONCEAL, subject=name, detail=f"DC {thing.dc}", changes=[told])


def _checked(trap: Trap) -> Trap:
    limits.within("The DC to disarm it", trap.disarm or 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The DC of the save", trap.save.dc if trap.save else 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The attack bonus", trap.attack or 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The successes needed", trap.needs, 0, limits.SUCCESSES)
    damage = expression(trap.damage).text if trap.damage.strip() else ""
    return replace(trap, damage=damage, text=names.prose(trap.text))


class Look(Group, frozen=True):
    """With no `skill`, each uses her best of those that find it. It is secret, as a failure would tell too much."""

    thing: str
    skill: str = ""

    def _skills(self, campaign: Campaign) -> tuple[str, ...]:
        return (self.skill,) if self.skill else finding_skills(campaign, _thing(campaign, self.thing))

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        planner = Planner(campaign, context, self.approach, risky=False)
        target = planner.target(_target(campaign, _thing(campaign, self.thing).dc))
        ways = [Way(skill, target) for skill in self._skills(campaign)]
        lookers = characters(campaign, self.who)
        rollers = [planner.attempt(who, best_way(campaign, who, ways).skill, target) for who in lookers]
        return replace(planner.plan(rollers, secret=True), secret_target=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        thing = _thing(campaign, self.thing)
        finders = [result.who for result in results if result.outcome.success]
        thing = replace(thing, found_by=tuple(sorted({*thing.found_by, *(who.id for who in finders)})))
        campaign = _with_thing(campaign, thing)
        changes: list[Change] = [Found(thing.name, all_named(finders))]
        if thing.trap:
            changes.append(TrapNow(thing.name, trap_state(campaign, thing)))
        usual_time = campaign.rules.skill(results[0].check.skill).time
        campaign, time = take_time(campaign, usual_time, self.approach, context.dice)
        lookers = [result.who for result in results]
        whole_party = campaign.is_the_party(lookers)
        return done(campaign, Action.LOOK, lookers, subject=thing.name, changes=[*changes, *time], party=whole_party)

    def longest_time(self, campaign: Campaign) -> int:
        times = (campaign.rules.skill(skill).time for skill in self._skills(campaign))
        return max(longest_time(campaign, time, self.approach) for time in times)

    def digest(self, results: Sequence[Result]) -> Hashable:
        return tuple(result.outcome.success for result in results)


class Disarm(Solo, frozen=True):
    thing: str

    harms_last: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        thing, trap = _trap(campaign, self.thing)
        state = trap_state(campaign, thing)
        if state == "hidden":
            context.forbid(f"Nobody has found {thing.name} yet.")
        elif state != "found":
            context.forbid(f"{thing.name} is already {state}.")
        usual = None if trap.disarm is None else _target(campaign, trap.disarm)
        plan = Planner(campaign, context, self.approach).single(self.who, campaign.rules.roles.disarm, usual)
        # Its very odds would give a trap away that the players do not know of.
        return replace(plan, secret_target=state == "hidden")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        thing, trap = _trap(campaign, self.thing)
        numbers = campaign.rules.numbers
        needs = successes_needed(campaign, trap)
        trap = self._after(campaign, trap, result)
        thing = replace(thing, trap=trap, found_by=thing.found_by or (self.who,))
        campaign = _with_thing(campaign, thing)
        changes: list[Change] = [TrapNow(thing.name, trap_state(campaign, thing))]
        if needs > 1 and trap.state == "armed":
            failures = trap.failures.get(self.who, 0)
            changes.append(Tally(trap.successes, failures, "open", needs, numbers.most_failures))
        if trap.state == "sprung" and trap.save is None:
            campaign, harm = strike(campaign, trap, {self.who: False}, {}, context)
            changes += harm
        usual_time = campaign.rules.skill(result.check.skill).time
        campaign, time = take_time(campaign, usual_time, self.approach, context.dice)
        return done(campaign, Action.DISARM, [result.who], subject=thing.name, changes=[*changes, *time])

    def springs(self, campaign: Campaign, result: Result) -> bool:
        _, trap = _trap(campaign, self.thing)
        return self._after(campaign, trap, result).state == "sprung"

    def _after(self, campaign: Campaign, trap: Trap, result: Result) -> Trap:
        numbers = campaign.rules.numbers
        if result.outcome.success:
            is_done = trap.successes + 1 >= successes_needed(campaign, trap)
            return replace(trap, successes=trap.successes + 1, state="disarmed" if is_done else "armed")
        if numbers.trap_margin:
            return replace(trap, state="sprung" if result.margin <= -numbers.trap_margin else "armed")
        failed = trap.failures.get(self.who, 0) + 1
        failures = dict(sorted({**trap.failures, self.who: failed}.items()))
        return replace(trap, failures=failures, state="sprung" if failed >= numbers.most_failures else "armed")

    def longest_time(self, campaign: Campaign) -> int:
        return longest_time(campaign, campaign.rules.skill(campaign.rules.roles.disarm).time, self.approach)

    def is_finished(self, campaign: Campaign) -> bool:
        _, trap = _trap(campaign, self.thing)
        return trap.state != "armed"

    def next_try(self, campaign: Campaign) -> "Disarm | None":
        return None if self.is_finished(campaign) else self

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """Where it is a challenge, the whole rest of that."""
        thing, trap = _trap(campaign, self.thing)
        numbers = campaign.rules.numbers
        if numbers.trap_margin:
            return super().measure(campaign, times)

        def read(after: Campaign) -> Outcome:
            return _DISARMED if _trap(after, self.thing)[1].state == "disarmed" else _SET_OFF

        subject = f"{campaign.character(self.who).name}, the rest of {thing.name}"
        most_rolls = successes_needed(campaign, trap) + numbers.most_failures
        return Ending(subject, (_SET_OFF, _DISARMED), "disarms it", most_rolls, self.next_try, read)

    def digest(self, results: Sequence[Result]) -> Hashable:
        return tuple((result.outcome.success, min(0, result.margin)) for result in results)


class Spring(Group, frozen=True):
    """The trap goes off. Each victim rolls her save, if it allows one."""

    thing: str

    once: ClassVar[bool] = True

    def _real_dice(self, campaign: Campaign) -> Mapping[int, Sequence[Given]]:
        """Where a trap attacks and allows no save, the faces of a typed line are those of its attacks."""
        _, trap = _trap(campaign, self.thing)
        approach = self.approach
        if trap.save or trap.attack is None:
            return approach.loose
        victims = self.rollers(campaign)
        unnamed = [who for who in victims if who not in approach.named]
        if any(who not in victims for who in approach.named) or len(approach.given) not in (0, len(unnamed)):
            raise Refusal("Give one face for the attack on each victim, or none.")
        in_order = {who: (number,) for who, number in zip(unnamed, approach.given, strict=False)}
        return {**approach.loose, **approach.named, **in_order}

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        thing, trap = _trap(campaign, self.thing)
        victims = characters(campaign, self.who)
        if trap.state == "disarmed":
            context.forbid(f"{thing.name} is disarmed.")
        loose = trap_dice(campaign, trap, victims)
        if trap.save is None and trap.attack is not None:
            return Plan(secret_target=True, loose=loose)
        planner = Planner(campaign, context, self.approach)
        if trap.save is None:
            return replace(planner.plan([]), loose=loose)
        skill = campaign.skill_for(trap.save.kind) or trap.save.kind
        target = planner.target(_target(campaign, trap.save.dc))
        plan = planner.plan([planner.attempt(who, skill, target) for who in victims])
        return replace(plan, secret_target=trap_state(campaign, thing) == "hidden", loose=loose)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        thing, trap = _trap(campaign, self.thing)
        victims = characters(campaign, self.who)
        campaign = _with_thing(campaign, replace(thing, trap=replace(trap, state="sprung")))
        saved = {who.id: False for who in victims} | {result.who.id: result.outcome.success for result in results}
        campaign, harm = strike(campaign, trap, saved, self._real_dice(campaign), context)
        changes = [TrapNow(thing.name, "sprung"), *harm]
        whole_party = campaign.is_the_party(victims)
        return done(campaign, Action.SPRING, victims, subject=thing.name, changes=changes, party=whole_party)

    def measure(self, campaign: Campaign, times: int) -> Measure:
        thing, trap = _trap(campaign, self.thing)
        if trap.save:
            return super().measure(campaign, times)
        if trap.attack is None:
            return Settled(thing.name, (_SPRUNG,), _SPRUNG, "is escaped")
        victims = characters(campaign, self.who)
        escapes = Fraction(1)
        for who in victims:
            chance = hit_chance(campaign, who, trap.attack)
            if chance is None:
                return Settled(
                    f"{thing.name}, with no AC known for {who.name}", (UNJUDGED,), UNJUDGED, "yours to judge"
                )
            escapes *= 1 - chance
        event = "it misses" if len(victims) == 1 else "it misses them all"
        return Known(f"{thing.name} at {campaign.called(victims)}", {_HITS: 1 - escapes, _MISSES: escapes}, event)

    def digest(self, results: Sequence[Result]) -> Hashable:
        return tuple(result.outcome.success for result in results)
