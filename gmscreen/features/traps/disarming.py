"""Disarming a trap."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.clock import take_time
from gmscreen.engine.measure import Ending, Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.features.tasks.challenges import LOST, WON
from gmscreen.features.traps.harm import strike
from gmscreen.features.traps.springing import Spring
from gmscreen.features.traps.things import target_for_dc, thing_named, trap_named, with_thing
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.tasks import Tally
from gmscreen.model.changes.traps import TrapNow
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.scene import Trap, known_pips_after
from gmscreen.model.traps import successes_needed, trap_state
from gmscreen.rules.outcome import Outcome

_SET_OFF = replace(LOST, label="Sprung")


_DISARMED = replace(WON, label="Disarmed")


class Disarm(Solo, frozen=True):
    thing: str

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        thing, trap = trap_named(campaign, self.thing)
        state = trap_state(campaign, thing)
        if state == "hidden":
            context.forbid(f"Nobody has found {thing.name} yet.")
        elif state != "found":
            context.forbid(f"{thing.name} is already {state}.")
        usual = None if trap.disarm is None else target_for_dc(campaign, trap.disarm)
        plan = Planner(campaign, context, self.approach).single(self.who, campaign.rules.roles.disarm, usual)
        # Its very odds would give a trap away that the players do not know of.
        return replace(plan, secret_target=state == "hidden")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        thing, trap = trap_named(campaign, self.thing)
        numbers = campaign.rules.numbers
        needs = successes_needed(campaign, trap)
        secret = self.approach.is_secret(by_pcs=result.who.pc)
        known = known_pips_after(trap, self.who, result.outcome.success, secret=secret)
        trap = self._after(campaign, trap, result)
        ended_openly = not secret and trap.state != "armed"
        trap = replace(trap, known=None if ended_openly else known)
        thing = replace(thing, trap=trap, found_by=thing.found_by or (self.who,))
        campaign = with_thing(campaign, thing)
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
        _, trap = trap_named(campaign, self.thing)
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

    def is_finished(self, campaign: Campaign) -> bool:
        _, trap = trap_named(campaign, self.thing)
        return trap.state != "armed"

    def next_try(self, campaign: Campaign) -> "Disarm | None":
        return None if self.is_finished(campaign) else self

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """Where it is a challenge, the whole rest of that."""
        thing, trap = trap_named(campaign, self.thing)
        numbers = campaign.rules.numbers
        if numbers.trap_margin:
            return super().measure(campaign, times)

        def read(after: Campaign) -> Outcome:
            return _DISARMED if trap_named(after, self.thing)[1].state == "disarmed" else _SET_OFF

        subject = f"{campaign.character(self.who).name}, the rest of {thing.name}"
        most_rolls = successes_needed(campaign, trap) + numbers.most_failures
        return Ending(subject, (_SET_OFF, _DISARMED), "disarms it", most_rolls, self.next_try, read)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        if trap_state(campaign, thing_named(campaign, self.thing)) == "found":
            yield Offer("Go on", self)
        elif save := self.next_roll(campaign, event):
            yield Offer(f"{campaign.character(self.who).name} saves", save)

    def next_roll(self, campaign: Campaign, event: Event) -> Spring | None:
        """The disarmer's save, if this try has sprung the trap."""
        thing, trap = trap_named(campaign, self.thing)
        if trap.save and trap.state == "sprung":
            return Spring((self.who,), thing.name)
        return None

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return trap_state(campaign, thing_named(campaign, self.thing)) != "hidden"

    def chances_of_this_roll(self, campaign: Campaign, plan: Plan) -> dict[Outcome, Fraction] | None:
        from gmscreen.features.traps.odds import one_try

        return None if plan.contest else one_try(campaign, self, plan)


def best_at_disarming(campaign: Campaign) -> Character:
    """The PC to offer a found trap to: one who is trained, and then the highest modifier."""
    skill = campaign.rules.roles.disarm
    return max(campaign.party, key=lambda pc: (campaign.rules.trained(pc.sheet, skill), campaign.modifier(pc, skill)))
