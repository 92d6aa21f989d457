"""Keeping a scene's choices."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice


class SetChoices(Request, frozen=True):
    choices: tuple[Choice, ...]
    title: str = ""

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.at_most("choices", len(self.choices), limits.CHOICES)
        for choice in self.choices:
            limits.within("The steps of a plan", len(choice.steps), 1, limits.PLAN_STEPS)
        choices = tuple(replace(choice, name=_label(choice.name)) for choice in self.choices)
        scene = replace(campaign.scene, choices=choices, dilemma=_label(self.title))
        told = count(len(choices), "choice")
        return done(campaign.with_scene(scene), Action.EDIT_SCENE, subject=scene.name, detail=told)


def _label(text: str) -> str:
    limits.at_most("characters in a name", len(text), limits.NAME)
    return names.one_line(text)
