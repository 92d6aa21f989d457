"""Preparing checks in advance, and choosing the skill to roll where a text names one that the rules lack."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.named_parts import by_name, put
from gmscreen.model.scene import Prepared
from gmscreen.model.status import describe_ways


class Prepare(Request, frozen=True):
    """Adds a prepared check, or replaces the one of its name or the one called `instead_of`."""

    check: Prepared
    instead_of: str = ""
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        if not self.check.skills:
            raise Refusal("A prepared check needs at least one skill.")
        texts = {outcome: names.prose(text) for outcome, text in self.check.texts.items() if text.strip()}
        check = replace(self.check, name=names.tidy(self.check.name, "A prepared check"), texts=texts)
        about = describe_ways(campaign, scene, check)
        scene = replace(scene, prepared=put(scene.prepared, check, self.instead_of))
        return done(campaign.with_scene(scene), Action.PREPARE, subject=check.name, changes=[Said(about)])


class WordOutcome(Request, frozen=True):
    """What one outcome of a prepared check means. The others are left as they are when it is played."""

    check: str
    outcome: str
    text: str
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        old = by_name(campaign.scene_or_live(self.scene).prepared, self.check, "prepared check")
        worded = replace(old, texts={**old.texts, self.outcome: self.text})
        return Prepare(worded, scene=self.scene).play(campaign, context)


class SubstituteSkill(Request, frozen=True):
    """From now on, `skill` is rolled wherever a text names one that these rules lack."""

    named: str
    skill: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        named = names.tidy(self.named, "A skill")
        skill_substitutes = {**campaign.skill_substitutes, names.fold(named): names.tidy(self.skill, "A skill")}
        return done(
            replace(campaign, skill_substitutes=skill_substitutes), Action.STAND_IN, subject=named, detail=self.skill
        )
