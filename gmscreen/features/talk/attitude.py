"""Talking an NPC up the ladder, or down it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.clock import take_time
from gmscreen.engine.measure import Ending, Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner, charm_advantage
from gmscreen.engine.request import Context, Done, Offer, Request, characters, done, planning
from gmscreen.engine.rolling import Alternative, Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.checks.offers import with_odds
from gmscreen.features.checks.retries import note_failures
from gmscreen.features.talk.contests import other_contests
from gmscreen.features.talk.listeners import after_roll, attitude_moved, listener, remembering, sway_on_check
from gmscreen.formatting import count, day_and_time
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Notice, Warned
from gmscreen.model.changes.talk import LieNeeded, Progress, Urged
from gmscreen.model.character import Character, Exchange, Rebuff, Standing
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.rules.check import Check, Modifier
from gmscreen.rules.outcome import Outcome

_ACTIONS = {"bargain": Action.BARGAIN, "deceive": Action.DECEIVE, "intimidate": Action.INTIMIDATE}


def ways_to_talk(campaign: Campaign) -> Iterator[tuple[str, str, str]]:
    """Each social skill with each objective: a name for the pair, the skill and the objective."""
    rules = campaign.rules.talk
    for skill in rules.skills:
        for objective in rules.objectives or ("",):
            yield f"{skill} to {objective}" if objective else skill, skill, objective


class Talk(Solo, frozen=True):
    """A check that changes an NPC's attitude."""

    npc: int
    skill: str
    objective: str = ""
    rushed: bool = False

    area: ClassVar[Area] = Area.TALK

    def aim(self, campaign: Campaign) -> str:
        """The objective, or else the rule set's first."""
        return self.objective or next(iter(campaign.rules.talk.objectives), "")

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        npc = listener(campaign, who, self.npc, context)
        rules = campaign.rules
        if self.skill not in rules.talk.skills:
            context.forbid(f"An attitude is changed with {names.either(rules.talk.skills)}, not {self.skill}.")
        if npc.standing.tried and rules.talk.second_try == "forbidden":
            context.forbid(f"A house rule forbids a second try on {npc.name} in one conversation.")
        for rebuff in npc.standing.rebuffs:
            if (rebuff.who, rebuff.skill) == (who.id, self.skill) and campaign.clock < rebuff.until:
                context.forbid(
                    f"{npc.name} will not heed {who.name}’s {self.skill} until {day_and_time(rebuff.until)}."
                )
        planner = Planner(campaign, context, self.approach)
        swayed = sway_on_check(campaign, npc, self.skill, self.aim(campaign))
        modifiers = [*self._hurry(campaign), *swayed.modifiers]
        target = None
        if rules.talk.has_target:
            target = planner.target(rules.talk.target(npc.sheet))
        else:
            planner.no_target("the NPC's attitude sets the numbers")
        advantage_sources = [
            rules.talk.advantage(campaign.attitude(npc)),
            charm_advantage(campaign, who, self.skill, [npc]),
        ]
        plan = planner.plan(
            [planner.attempt(who, self.skill, target, modifiers, swayed.advantage, advantage_sources=advantage_sources)]
        )
        insight = campaign.passive(npc, rules.roles.insight)
        check = rules.talk.shape(plan.rollers[0].check, campaign.attitude(npc), self.aim(campaign), insight)
        return plan.with_checks([check])

    def _hurry(self, campaign: Campaign) -> list[Modifier]:
        if not self.rushed:
            return []
        rules = campaign.rules
        if rules.talk.rushed is None:
            raise Refusal(f"{rules.title} has no rushed talk.")
        return [Modifier("rushed", rules.talk.rushed)]

    def yardstick(self, campaign: Campaign, check: Check) -> Check:
        """The check from whose lowest band a failure is measured."""
        rules = campaign.rules
        if rules.talk.lie_from_insight:
            return check
        target = Planner(campaign, planning(force=True), self.approach).target()
        return replace(check, bands=rules.bands(campaign.cast[self.who].sheet, self.skill, target))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        npc = campaign.cast[self.npc]
        rules = campaign.rules.talk
        objective = self.aim(campaign)
        before = campaign.attitude(npc)
        swing = rules.swing(before, self.yardstick(campaign, result.check), result.total, result.outcome)
        progress = npc.standing.progress + swing.progress
        setback = swing.setback and progress > 0
        exchange = Exchange(
            campaign.clock,
            swing.attitude,
            result.who.name,
            self.skill,
            objective,
            result.total,
            result.outcome,
            setback,
            secret=self.approach.is_secret(by_pcs=result.who.pc),
        )
        standing = replace(after_roll(campaign, npc, exchange), progress=progress, tried=rules.second_try != "free")
        if not exchange.secret:
            standing = self._seen_by_players(campaign, standing, result)
        if rules.rebuff_seconds and not result.outcome.success:
            waiting = (rebuff for rebuff in standing.rebuffs if rebuff.until > campaign.clock)
            rebuff = Rebuff(self.who, self.skill, campaign.clock + rules.rebuff_seconds, exchange.secret)
            standing = replace(standing, rebuffs=(*waiting, rebuff))
        campaign = campaign.with_characters(replace(npc, standing=standing))

        changes: list[Change] = [attitude_moved(npc, before, standing)]
        if not rules.moves_attitude:
            changes = [Urged(named(npc), result.outcome.success)]
        if objective == "deceive" and result.margin < 0:
            changes.append(LieNeeded(result.check.bands[0].lowest))
        if npc.standing.tried:
            changes.append(Warned(f"a second try on {npc.name} in one conversation"))
        if swing.progress:
            changes.append(Progress(progress, rules.resolves_at))
        if npc.standing.progress < rules.resolves_at <= progress:
            changes.append(Notice("resolved"))
        if setback:
            changes.append(Notice("setback"))
        campaign, barred = note_failures(campaign, results, self.approach.task)
        campaign, time = take_time(campaign, self._usual_time(campaign), self.approach, context.dice)
        action = _ACTIONS.get(objective, Action.TALK)
        return done(campaign, action, [result.who], [npc], subject=self.skill, changes=[*changes, *barred, *time])

    def _seen_by_players(self, campaign: Campaign, standing: Standing, result: Result) -> Standing:
        """Moves what the players believe by an open roll, where an earlier secret one has parted it from the truth."""
        if standing.known_attitude is None and standing.known_progress is None:
            return standing
        rules = campaign.rules
        npc = campaign.cast[self.npc]
        before = standing.known_attitude or campaign.attitude(npc)
        check = rules.talk.shape(result.check, before, self.aim(campaign), campaign.passive(npc, rules.roles.insight))
        outcome = result.outcome if result.lost_to else check.grade(result.total)
        swing = rules.talk.swing(before, self.yardstick(campaign, check), result.total, outcome)
        if standing.known_attitude is not None:
            standing = replace(standing, known_attitude=swing.attitude)
        if standing.known_progress is not None:
            standing = replace(standing, known_progress=standing.known_progress + swing.progress)
        return standing

    def _usual_time(self, campaign: Campaign) -> str:
        return "full round" if self.rushed else campaign.rules.skill(self.skill).time

    def aimed_at(self) -> tuple[int, ...]:
        return (self.npc,)

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Talking to {campaign.character(self.npc).name}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if not campaign.rules.talk.moves_attitude:
            return super().measure(campaign, times)
        npc = campaign.character(self.npc)
        ladder = campaign.rules.talk.ladder
        start = campaign.attitude(npc)
        endings = campaign.rules.talk.endings(start)

        def read(after: Campaign) -> Outcome:
            return endings[ladder.index(after.attitude(after.cast[self.npc]))]

        subject = f"{npc.name} after {count(times, 'check')} of {campaign.character(self.who).name}’s {self.skill}"
        event = "holds" if start == ladder[-1] else "improves"
        return Ending(subject, endings, event, times, lambda _: self, read, "the attitude afterwards")

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        standing = campaign.character(self.npc).standing
        if Notice("setback") in event.changes and standing.progress:
            yield Offer("Lose a step", StepBack(self.npc), "Take a step of progress back")
        if standing.progress < campaign.rules.talk.resolves_at:
            yield from with_odds(campaign, "Talk on", Talk(self.who, self.npc, self.skill, self.objective))
        if not event.rollers[0].succeeded:
            yield from other_contests(campaign, self.who, self.npc, self.skill)

    def public_label(self, campaign: Campaign, times: int) -> str:
        parts = [f"{self.skill} on {campaign.character(self.npc).name}"]
        if len(campaign.rules.talk.objectives) > 1:
            parts.append(f"to {self.aim(campaign)}")
        if self.rushed:
            parts.append("rushed")
        return ", ".join(parts)

    def ending_in_closed_form(self, campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
        from gmscreen.features.talk.odds import endings

        return endings(campaign, self, measure, force)

    def alternatives(self, campaign: Campaign, times: int) -> Iterator[Alternative]:
        for pc in campaign.party:
            for text, skill, objective in ways_to_talk(campaign):
                talk = replace(self, who=pc.id, skill=skill, objective=objective)
                yield Alternative(f"{pc.name}, {text}", talk, times)

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """Selecting an NPC makes it the listener, and a PC the speaker."""
        if len(selected) == 1 and not selected[0].pc:
            return replace(self, npc=selected[0].id)
        return super().for_selection(campaign, selected)


class StepBack(Request, frozen=True):
    """Takes back a step of progress, which is offered after a bad failure."""

    npc: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        npc = campaign.character(self.npc)
        if not npc.standing.progress:
            raise Refusal(f"There is no progress with {npc.name} to take back.")
        exchange = Exchange(campaign.clock, campaign.attitude(npc), note="A step of progress lost")
        standing = replace(remembering(npc.standing, exchange), progress=npc.standing.progress - 1)
        known = standing.known_progress
        if known and not any(last.secret for last in npc.standing.history[-1:]):
            known -= 1
        standing = replace(standing, known_attitude=npc.standing.known_attitude, known_progress=known)
        campaign = campaign.with_characters(replace(npc, standing=standing))
        return done(campaign, Action.SETBACK, whom=[npc], changes=[Progress(standing.progress)])


class Sway(Request, frozen=True):
    """Says what works on some NPCs. `what` is a skill or an objective, and `level` is 1, -1 or 0."""

    npc: tuple[int, ...]
    what: str
    level: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        rules = campaign.rules.talk
        npcs = characters(campaign, self.npc)
        what = names.pick(self.what, ((way, way) for way in rules.ways), "way to sway an NPC")
        for npc in npcs:
            if npc.pc:
                raise Refusal(f"{npc.name} is a PC, and only NPCs are swayed.")
            sways = {way: level for way, level in {**npc.standing.sways, what: self.level}.items() if level}
            campaign = campaign.with_characters(replace(npc, standing=replace(npc.standing, sways=sways)))
        works = {1: "works well", -1: "works badly", 0: "is as usual"}[self.level]
        return done(campaign, Action.SWAY, whom=npcs, subject=what, detail=works)
