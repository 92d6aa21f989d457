"""Looking for a trap or another hidden thing."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.engine.clock import take_time
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, characters, done
from gmscreen.engine.rolling import Group
from gmscreen.engine.throwing import Result
from gmscreen.features.checks.check import Way, best_way
from gmscreen.features.checks.offers import others_who_may
from gmscreen.features.traps.disarming import Disarm, best_at_disarming
from gmscreen.features.traps.things import target_for_dc, thing_named, with_thing
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.traps import Found, TrapNow
from gmscreen.model.events import Event
from gmscreen.model.named import all_named
from gmscreen.model.traps import finding_skills, trap_state


class Look(Group, frozen=True):
    """A secret roll to find a hidden thing. With no `skill`, each uses the best of those that find it."""

    thing: str
    skill: str = ""

    def _skills(self, campaign: Campaign) -> tuple[str, ...]:
        return (self.skill,) if self.skill else finding_skills(campaign, thing_named(campaign, self.thing))

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        planner = Planner(campaign, context, self.approach, risky=False)
        target = planner.target(target_for_dc(campaign, thing_named(campaign, self.thing).dc))
        ways = [Way(skill, target) for skill in self._skills(campaign)]
        lookers = characters(campaign, self.who)
        rollers = [planner.attempt(who, best_way(campaign, who, ways).skill, target) for who in lookers]
        return replace(planner.plan(rollers, secret=True), secret_target=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        thing = thing_named(campaign, self.thing)
        finders = [result.who for result in results if result.outcome.success]
        thing = replace(thing, found_by=tuple(sorted({*thing.found_by, *(who.id for who in finders)})))
        campaign = with_thing(campaign, thing)
        changes: list[Change] = [Found(thing.name, all_named(finders))]
        if thing.trap:
            changes.append(TrapNow(thing.name, trap_state(campaign, thing)))
        usual_time = campaign.rules.skill(results[0].check.skill).time
        campaign, time = take_time(campaign, usual_time, self.approach, context.dice)
        lookers = [result.who for result in results]
        whole_party = campaign.is_the_party(lookers)
        return done(campaign, Action.LOOK, lookers, subject=thing.name, changes=[*changes, *time], party=whole_party)

    def is_repeatable(self, campaign: Campaign) -> bool:
        return not thing_named(campaign, self.thing).found_by

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        thing = thing_named(campaign, self.thing)
        if thing.trap and campaign.party and trap_state(campaign, thing) == "found":
            best = best_at_disarming(campaign)
            yield Offer(f"{best.name} disarms it", Disarm(best.id, thing.name))
        if not any(roll.succeeded for roll in event.rollers):
            yield from others_who_may(campaign, self)
