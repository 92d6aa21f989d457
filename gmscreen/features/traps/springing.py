"""Setting a trap off."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.approach import Given
from gmscreen.engine.measure import Known, Measure, Settled
from gmscreen.engine.plan import Plan, share_out
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, characters, done
from gmscreen.engine.rolling import Group, Rolling
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.massive_damage import massive_damage_due
from gmscreen.features.fight.attacks import UNJUDGED
from gmscreen.features.traps.harm import attack_advantage, hit_chance, strike, trap_dice
from gmscreen.features.traps.things import target_for_dc, thing_named, trap_named, with_thing
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.traps import TrapNow
from gmscreen.model.events import Event
from gmscreen.model.traps import trap_state
from gmscreen.rules.outcome import Outcome

_SPRUNG = Outcome("sprung", "Sprung", success=False, tone="failure")


_HITS = Outcome("hit", "Hits", success=False, tone="failure")


_MISSES = Outcome("miss", "Misses", success=True, tone="strong")


class Spring(Group, frozen=True):
    """Sets a trap off. Each victim rolls a save, if the trap allows one."""

    thing: str

    once: ClassVar[bool] = True

    def _real_dice(self, campaign: Campaign) -> Mapping[int, Sequence[Given]]:
        """Where a trap attacks and allows no save, the faces of a typed line are those of its attacks."""
        _, trap = trap_named(campaign, self.thing)
        approach = self.approach
        if trap.save or trap.attack is None:
            return approach.loose
        victims = self.rollers(campaign)
        unnamed = [who for who in victims if who not in approach.named]
        needs = [1 + abs(attack_advantage(campaign, trap, campaign.character(who))) for who in unnamed]
        shares = share_out(approach.given, needs) if approach.given else []
        if any(who not in victims for who in approach.named) or shares is None:
            raise Refusal("Give one face for the attack on each victim, or two where it has advantage or disadvantage.")
        in_order = dict(zip(unnamed, shares, strict=False))
        return {**approach.loose, **approach.named, **in_order}

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        thing, trap = trap_named(campaign, self.thing)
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
        target = planner.target(target_for_dc(campaign, trap.save.dc))
        plan = planner.saves([planner.attempt(who, skill, target) for who in victims])
        return replace(plan, secret_target=trap_state(campaign, thing) == "hidden", loose=loose)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        thing, trap = trap_named(campaign, self.thing)
        victims = characters(campaign, self.who)
        campaign = with_thing(campaign, replace(thing, trap=replace(trap, state="sprung", known=None)))
        saved = {who.id: False for who in victims} | {result.who.id: result.outcome.success for result in results}
        campaign, harm = strike(campaign, trap, saved, self._real_dice(campaign), context)
        changes = [TrapNow(thing.name, "sprung"), *harm]
        whole_party = campaign.is_the_party(victims)
        return done(campaign, Action.SPRING, victims, subject=thing.name, changes=changes, party=whole_party)

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        return massive_damage_due(campaign, event)

    def measure(self, campaign: Campaign, times: int) -> Measure:
        thing, trap = trap_named(campaign, self.thing)
        if trap.save:
            return super().measure(campaign, times)
        if trap.attack is None:
            return Settled(thing.name, (_SPRUNG,), _SPRUNG, "is escaped")
        victims = characters(campaign, self.who)
        escapes = Fraction(1)
        for who in victims:
            chance = hit_chance(campaign, who, trap)
            if chance is None:
                return Settled(
                    f"{thing.name}, with no AC known for {who.name}", (UNJUDGED,), UNJUDGED, "yours to judge"
                )
            escapes *= 1 - chance
        event = "it misses" if len(victims) == 1 else "it misses them all"
        return Known(f"{thing.name} at {campaign.called(victims)}", {_HITS: 1 - escapes, _MISSES: escapes}, event)

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return trap_state(campaign, thing_named(campaign, self.thing)) != "hidden"
