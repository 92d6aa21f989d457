"""The set questions, and magic."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Notice, Said, TookTime
from gmscreen.model.scene import Asked


def sensing_a_lie(campaign: Campaign, who: int) -> RollCheck:
    """The check is secret, or a low die would tell the player not to trust the answer."""
    return RollCheck((who,), campaign.rules.roles.insight, approach=Approach(secret=True))


class Ask(Solo, frozen=True):
    """Rolls for one of the rule set's set questions, which a PC may do once in a scene or a conversation."""

    skill: str
    question: int  # from 1

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        by_skill = campaign.rules.questions
        if not by_skill:
            raise campaign.rules.lacks("questions")
        if self.skill not in by_skill:
            raise Refusal(f"Questions are asked with {names.either(by_skill)}, not {self.skill}.")
        questions = by_skill[self.skill]
        limits.within(f"The {self.skill} question", self.question, 1, len(questions.texts))
        if not who.pc:
            context.forbid(f"Only PCs get questions, and {who.name} is an NPC.")
        if any(asked.who == who.id and asked.skill == self.skill for asked in campaign.scene.asked):
            context.forbid(f"{who.name} has used the {self.skill} question for this {questions.period}.")
        return Planner(campaign, context, self.approach).single(self.who, self.skill)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        question = campaign.rules.questions[self.skill].texts[self.question - 1]
        asked = tuple(dict.fromkeys((*campaign.scene.asked, Asked(self.who, self.skill, question))))
        campaign = campaign.with_scene(replace(campaign.scene, asked=asked))
        notice = Notice("answered" if result.outcome.success else "unanswered")
        return done(campaign, Action.ASK, [result.who], subject=question, changes=[notice])


class Detect(Solo, frozen=True):
    """Rolls to detect magic."""

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        if not campaign.rules.detections:
            raise campaign.rules.lacks("detection")
        return Planner(campaign, context, self.approach).single(self.who, campaign.rules.roles.magic)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        changes = (Said(campaign.rules.detections[result.outcome.key]), TookTime(usual="standard action"))
        return done(campaign, Action.DETECT, [result.who], changes=changes)

    def is_repeatable(self, campaign: Campaign) -> bool:
        return False


class CastRitual(Solo, frozen=True):
    """Rolls to cast a ritual, which needs training."""

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        skill = campaign.rules.roles.magic
        if not skill:
            raise campaign.rules.lacks("rituals")
        if not campaign.rules.trained(who.sheet, skill):
            context.forbid(f"{who.name} must be trained in {skill} to cast a ritual.")
        return Planner(campaign, context, self.approach).single(self.who, skill)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        return done(campaign, Action.RITUAL, [results[0].who])

    def is_repeatable(self, campaign: Campaign) -> bool:
        return False
