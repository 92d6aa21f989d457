"""Lasting effects, on characters or on a scene."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Effect, Until
from gmscreen.model.status import describe_effect


class SetEffect(Request, frozen=True):
    """With nobody named it sits on the scene. It replaces one of the same name, and a value of None ends it."""

    who: tuple[int, ...]
    name: str
    value: int | None
    skills: tuple[str, ...] = ()
    until: Until = ""
    seconds: int | None = None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        name = names.tidy(self.name, "An effect")
        scene = campaign.scene_or_live(self.scene)
        bearers = characters(campaign, self.who) if self.who else []
        new = None
        if self.value is None:
            held = [effect for who in bearers for effect in who.effects] if bearers else scene.effects
            name = names.pick(name, ((effect.name, effect.name) for effect in held), "effect")
        else:
            limits.within("An effect", self.value, -limits.NUMBER, limits.NUMBER)
            new = Effect(name, self.value, self.skills, self.until, self._ends(campaign))
        told = describe_effect(new) if new else f"{name} ends"
        if not bearers:
            campaign = campaign.with_scene(replace(scene, effects=_swapped(scene.effects, name, new)))
            return done(campaign, Action.EFFECT, subject=scene.name, detail=told)
        changed = (replace(who, effects=_swapped(who.effects, name, new)) for who in bearers)
        return done(campaign.with_characters(*changed), Action.EFFECT, whom=bearers, detail=told)

    def _ends(self, campaign: Campaign) -> int | None:
        if self.seconds is None:
            return None
        if not 0 < self.seconds <= limits.WAIT_SECONDS:
            raise Refusal("An effect must last some time, and at most ten years.")
        return campaign.clock + self.seconds


def _swapped(effects: tuple[Effect, ...], name: str, new: Effect | None) -> tuple[Effect, ...]:
    others = tuple(effect for effect in effects if names.fold(effect.name) != names.fold(name))
    return (*others, new) if new else others
