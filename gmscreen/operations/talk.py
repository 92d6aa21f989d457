"""Talking an NPC up the ladder, or down it."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.measure import Ending, Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, characters, done, planning
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.formatting import count, day_and_time
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Notice, Warned
from gmscreen.model.changes.talk import AttitudeMoved, LieNeeded, Progress, Urged
from gmscreen.model.character import Character, Exchange, Rebuff, Standing
from gmscreen.model.named import named
from gmscreen.operations.checks import note_failures
from gmscreen.operations.clock import longest_time, take_time
from gmscreen.rules.check import Check, Modifier
from gmscreen.rules.outcome import Outcome

HISTORY = 50  # the log keeps the rest
_ACTIONS = {"bargain": Action.BARGAIN, "deceive": Action.DECEIVE, "intimidate": Action.INTIMIDATE}


def remembering(standing: Standing, exchange: Exchange) -> Standing:
    """An NPC's standing after one more exchange. An attitude that changes with no check is no longer fear's doing."""
    if exchange.outcome is None:
        standing = replace(standing, fear=None)
    return replace(standing, attitude=exchange.attitude, history=(*standing.history, exchange)[-HISTORY:])


def past_hearing(campaign: Campaign, npc: Character) -> str:
    """Why an NPC hears nothing that is said, if that is so."""
    if npc.health.life == "dead":
        return f"{npc.name} is dead."
    if npc.fallen or campaign.rules.conditions.get("unconscious") in campaign.conditions(npc):
        return f"{npc.name} is unconscious."
    return ""


def listener(campaign: Campaign, speaker: Character, npc: int, context: Context) -> Character:
    """The NPC who is talked to."""
    found = campaign.character(npc)
    if found.pc or found.id == speaker.id:
        raise Refusal(f"{found.name} has no attitude to change here. Talk to {'an' if found.pc else 'another'} NPC.")
    if reason := past_hearing(campaign, found):
        context.forbid(reason)
    return found


class Leaning(NamedTuple):
    modifiers: list[Modifier]
    advantage: int = 0


def leaning(campaign: Campaign, npc: Character, *ways: str) -> Leaning:
    """What an NPC's own nature adds to a check that goes about it in these ways."""
    rules = campaign.rules
    sway = sum(npc.standing.sways.get(way, 0) for way in ways)
    if sway and "advantage" not in rules.options:
        return Leaning([Modifier(f"what sways {npc.name}", sway * rules.numbers.condition)])
    return Leaning([], sway)


class Talk(Solo, frozen=True):
    npc: int
    skill: str
    objective: str = ""
    rushed: bool = False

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
        swayed = leaning(campaign, npc, self.skill, self.aim(campaign))
        modifiers = [*self._hurry(campaign), *swayed.modifiers]
        target = None
        if rules.talk.has_target:
            target = planner.target(rules.talk.target(npc.sheet))
        else:
            planner.no_target("the NPC's attitude sets the numbers")
        leanings = [rules.talk.advantage(campaign.attitude(npc))]
        plan = planner.plan([planner.attempt(who, self.skill, target, modifiers, swayed.advantage, leanings=leanings)])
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
        )
        standing = replace(remembering(npc.standing, exchange), progress=progress, tried=rules.second_try != "free")
        if rules.rebuff_seconds and not result.outcome.success:
            waiting = (rebuff for rebuff in standing.rebuffs if rebuff.until > campaign.clock)
            standing = replace(
                standing, rebuffs=(*waiting, Rebuff(self.who, self.skill, campaign.clock + rules.rebuff_seconds))
            )
        campaign = campaign.with_characters(replace(npc, standing=standing))

        changes: list[Change] = [AttitudeMoved(named(npc), before, swing.attitude)]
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

    def _usual_time(self, campaign: Campaign) -> str:
        return "full round" if self.rushed else campaign.rules.skill(self.skill).time

    def longest_time(self, campaign: Campaign) -> int:
        return longest_time(campaign, self._usual_time(campaign), self.approach)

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

    def digest(self, results: Sequence[Result]) -> Hashable:
        return tuple((result.total, result.outcome) for result in results)


class StepBack(Request, frozen=True):
    """The GM takes up the offer that follows a bad failure."""

    npc: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        npc = campaign.character(self.npc)
        if not npc.standing.progress:
            raise Refusal(f"There is no progress with {npc.name} to take back.")
        exchange = Exchange(campaign.clock, campaign.attitude(npc), note="A step of progress lost")
        standing = replace(remembering(npc.standing, exchange), progress=npc.standing.progress - 1)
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
