"""Editing a scene's choices: the alternative plans whose odds are compared."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice


class SetChoices(Request, frozen=True):
    """Replace the live scene's choices and their title. If `choices` is None, only the title changes."""

    choices: tuple[Choice, ...] | None
    title: str = ""

    def play(self, campaign: Campaign, context: Context) -> Done:
        return _store_choices(campaign, campaign.scene.choices if self.choices is None else self.choices, self.title)


class AddChoice(Request, frozen=True):
    """Add a choice to the live scene."""

    choice: Choice

    def play(self, campaign: Campaign, context: Context) -> Done:
        return _store_choices(campaign, (*campaign.scene.choices, self.choice), campaign.scene.dilemma)


class EditChoice(Request, frozen=True):
    """Rename or remove a choice, or add or remove one of its steps.

    Only the change is stored, so that a replay brings back nothing that was retracted. `place` and `was` identify the
    choice by its index and contents at the time.
    """

    place: int
    was: Choice
    name: str | None = None
    new_step: str | None = None
    spare_step: int | None = None  # the index in `was.steps` of a step to remove
    remove: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        choices = list(campaign.scene.choices)
        place = self._find_index(choices)
        if self.remove:
            del choices[place]
        else:
            name = choices[place].name if self.name is None else self.name
            choices[place] = Choice(name, self._edited(choices[place].steps))
        return _store_choices(campaign, choices, campaign.scene.dilemma if choices else "")

    def _find_index(self, choices: Sequence[Choice]) -> int:
        """Find the choice's current index. After a retraction it may have moved, or have another name or steps."""
        same = [place for place, each in enumerate(choices) if each == self.was]
        same_first_step = [place for place, each in enumerate(choices) if each.steps[:1] == self.was.steps[:1]]
        if not same_first_step:
            raise Refusal("The scene has no such choice.")
        return min(same or same_first_step, key=lambda place: abs(place - self.place))

    def _edited(self, steps: tuple[str, ...]) -> tuple[str, ...]:
        edited = list(steps)
        if self.spare_step is not None:
            spare = self.was.steps[self.spare_step : self.spare_step + 1]
            if not spare or spare[0] not in steps:
                raise Refusal("That choice has no such step.")
            del edited[self.spare_step if steps == self.was.steps else steps.index(spare[0])]
        if self.new_step is not None:
            edited.append(self.new_step)
        return tuple(edited)


def _store_choices(campaign: Campaign, choices: Sequence[Choice], dilemma: str) -> Done:
    """Validate the choices and their title, and store them in the live scene."""
    limits.at_most("choices", len(choices), limits.CHOICES)
    for choice in choices:
        limits.within("The steps of a plan", len(choice.steps), 1, limits.PLAN_STEPS)
    labelled = tuple(replace(choice, name=_label(choice.name)) for choice in choices)
    scene = replace(campaign.scene, choices=labelled, dilemma=_label(dilemma))
    return done(campaign.with_scene(scene), Action.EDIT_SCENE, subject=scene.name, detail=count(len(choices), "choice"))


def _label(text: str) -> str:
    limits.at_most("characters in a name", len(text), limits.NAME)
    return names.one_line(text)
