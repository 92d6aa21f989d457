"""Talking an NPC up the ladder, or down it."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Turn
from gmscreen.operations.checks import note_failures
from gmscreen.operations.clock import take_time
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner, characters
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.rules.check import Modifier

HISTORY = 50  # the log keeps the rest
_VERBS = {
    "bargain": "bargains with",
    "deceive": "tries to deceive",
    "intimidate": "tries to intimidate",
    "": "talks to",
}


class Talk(Rolling, frozen=True):
    who: int
    npc: int
    skill: str
    objective: str = ""
    rushed: bool = False

    def aim(self, campaign: Campaign) -> str:
        return self.objective or next(iter(campaign.rules.attitude.objectives), "")

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who, npc, rules = campaign.character(self.who), campaign.character(self.npc), campaign.rules
        ladder, objective = rules.attitude, self.aim(campaign)
        if npc.pc or npc.id == who.id:
            raise Refusal(f"{npc.name} has no attitude to change here. Talk to {'an' if npc.pc else 'another'} NPC.")
        if self.skill not in ladder.skills:
            context.forbid(f"An attitude is changed with {names.either(ladder.skills)}, not {self.skill}.")
        planner, extra = Planner(campaign, context, self.approach), []
        if self.rushed:
            if ladder.rushed is None:
                raise Refusal(f"{rules.title} has no rushed talk.")
            extra.append(Modifier("rushed", ladder.rushed))
        sway = npc.standing.sways.get(self.skill, 0) + npc.standing.sways.get(objective, 0)
        if sway and "advantage" not in rules.options:
            extra.append(Modifier(f"what sways {npc.name}", sway * rules.book.number("check", "condition")))
            sway = 0
        if not ladder.has_target:
            planner.no_target("the NPC's attitude sets the numbers")
        plan = planner.plan(
            [planner.attempt(who, self.skill, planner.target() if ladder.has_target else None, extra, sway)]
        )
        insight = campaign.passive(npc, "Insight")
        return plan.with_checks([ladder.shape(plan.rollers[0].check, campaign.attitude(npc), objective, insight)])

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,), npc, ladder = results, campaign.cast[self.npc], campaign.rules.attitude
        before, standing = campaign.attitude(npc), npc.standing
        swing = ladder.swing(before, result.check, result.total, result.outcome)
        progress, objective = standing.progress + swing.progress, self.aim(campaign)
        told = (
            f"{result.who.name}, {self.skill}{f' to {objective}' if objective else ''}: {result.total} {result.outcome}"
        )
        history = (*standing.history, Turn(campaign.clock, told, swing.attitude, swing.setback and progress > 0))
        standing = replace(standing, attitude=swing.attitude, progress=progress, history=history[-HISTORY:])
        campaign = campaign.with_characters(replace(npc, standing=standing))
        changes = [f"Still {before}" if swing.attitude == before else f"{before} → {swing.attitude}"]
        if swing.progress:
            changes.append(f"progress {progress} of {ladder.resolves_at}")
            if progress - swing.progress < ladder.resolves_at <= progress:
                changes.append("The conflict is resolved")
        if history[-1].setback:
            changes.append("You may take a step of progress back")
        campaign, barred = note_failures(campaign, results, self.approach.task)
        usual = "full round" if self.rushed else campaign.rules.skill(self.skill).time
        campaign, time = take_time(campaign, usual, self.approach, context.dice)
        return done(campaign, "talk", f"{result.who.name} {_VERBS[objective]} {npc.name}", [*changes, *barred, *time])


class StepBack(Request, frozen=True):
    """The GM takes up the offer that follows a bad failure."""

    npc: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        npc = campaign.character(self.npc)
        if not npc.standing.progress:
            raise Refusal(f"There is no progress with {npc.name} to take back.")
        history = (*npc.standing.history, Turn(campaign.clock, "A step of progress lost", campaign.attitude(npc)))
        standing = replace(npc.standing, progress=npc.standing.progress - 1, history=history[-HISTORY:])
        campaign = campaign.with_characters(replace(npc, standing=standing))
        return done(campaign, "talk", f"A setback with {npc.name}", [f"progress {standing.progress}"])


class Sway(Request, frozen=True):
    """`what` is a skill or an objective; `level` is 1, -1 or 0."""

    npc: tuple[int, ...]
    what: str
    level: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        ladder, npcs = campaign.rules.attitude, characters(campaign, self.npc)
        what = names.pick(self.what, ((w, w) for w in (*ladder.skills, *ladder.objectives)), "way to sway an NPC")
        for npc in npcs:
            if npc.pc:
                raise Refusal(f"{npc.name} is a PC, and only NPCs are swayed.")
            sways = {key: level for key, level in {**npc.standing.sways, what: self.level}.items() if level}
            campaign = campaign.with_characters(replace(npc, standing=replace(npc.standing, sways=sways)))
        works = {1: "works well", -1: "works badly", 0: "is as usual"}[self.level]
        return done(campaign, "talk", f"On {names.listed(npc.name for npc in npcs)}, {what} {works}")
