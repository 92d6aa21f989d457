"""Hidden things, the once-a-scene questions, and detecting magic (G10, G11, G13)."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Asked, Campaign
from gmscreen.model.scene import Concealed
from gmscreen.model.status import notices
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.operations.scenes import put
from gmscreen.rules.check import succeeded


class Conceal(Request, frozen=True):
    name: str
    dc: int
    instead_of: str = ""
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("A DC", self.dc, -limits.NUMBER, limits.NUMBER)
        scene, thing = campaign.scene_or_live(self.scene), Concealed(names.tidy(self.name, "A hidden thing"), self.dc)
        campaign = campaign.with_scene(replace(scene, concealed=put(scene.concealed, thing, self.instead_of)))
        there = replace(campaign, live=scene.id)
        noticers = names.listed(pc.name for pc in there.party if notices(there, pc, thing))
        told = f"Noticed by {noticers}" if noticers else "Nobody notices it without a roll"
        return done(campaign, "prep", f"Hidden: {thing.name}, DC {thing.dc}", [told])


class Ask(Rolling, frozen=True):
    who: int
    skill: str
    question: int  # from 1

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who, questions = campaign.character(self.who), campaign.rules.questions
        if not questions:
            raise Refusal(f"{campaign.rules.title} has no set questions. Roll Spot or Sense Motive against a DC.")
        if self.skill not in questions:
            raise Refusal(f"Questions are asked with {names.either(questions)}, not {self.skill}.")
        limits.within(f"The {self.skill} question", self.question, 1, len(questions[self.skill]))
        if not who.pc:
            context.forbid(f"Only PCs get questions, and {who.name} is an NPC.")
        if any(asked.who == who.id and asked.skill == self.skill for asked in campaign.asked):
            period = "conversation" if self.skill == "Insight" else "scene"
            context.forbid(f"{who.name} has used the {self.skill} question for this {period}.")
        return Planner(campaign, context, self.approach).single(self.who, self.skill)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,), question = results, campaign.rules.questions[self.skill][self.question - 1]
        campaign = replace(campaign, asked=(*campaign.asked, Asked(self.who, self.skill, question)))
        told = "Answer it" if succeeded(result.outcome) else "No answer, and the question is spent"
        return done(campaign, "task", f"{result.who.name} asks: {question}", [told])


class NewConversation(Request, frozen=True):
    def play(self, campaign: Campaign, context: Context) -> Done:
        campaign = replace(campaign, asked=tuple(asked for asked in campaign.asked if asked.skill != "Insight"))
        return done(campaign, "talk", "A new conversation")


class Detect(Rolling, frozen=True):
    who: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        if "detect" not in campaign.rules.book.tables:
            raise Refusal(f"{campaign.rules.title} does not detect magic with a skill. Roll Spellcraft against a DC.")
        return Planner(campaign, context, self.approach).single(self.who, "Arcana")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        told = campaign.rules.book.text("detect", results[0].outcome)
        return done(campaign, "task", f"{results[0].who.name} detects magic", [told, "Time: standard action"])


class CastRitual(Rolling, frozen=True):
    who: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        if "Arcana" not in campaign.rules.skills:
            raise Refusal(f"{campaign.rules.title} has no rituals.")
        if not campaign.rules.trained(who.sheet, "Arcana"):
            context.forbid(f"{who.name} must be trained in Arcana to cast a ritual.")
        return Planner(campaign, context, self.approach).single(self.who, "Arcana")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        return done(campaign, "task", f"{results[0].who.name} casts a ritual")
