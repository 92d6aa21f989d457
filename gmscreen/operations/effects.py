"""Lasting effects, on characters or on a scene."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Effect, Until
from gmscreen.model.status import describe_effect
from gmscreen.operations.planning import characters
from gmscreen.operations.request import Context, Done, Request, done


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
        new: tuple[Effect, ...] = ()
        if self.value is None:
            held = [effect for who in bearers for effect in who.effects] if bearers else scene.effects
            name = names.pick(name, ((effect.name, effect.name) for effect in held), "effect")
        else:
            limits.within("An effect", self.value, -limits.NUMBER, limits.NUMBER)
            new = (Effect(name, self.value, self.skills, self.until, self._ends(campaign)),)

        def swapped(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
            return (*(effect for effect in effects if names.fold(effect.name) != names.fold(name)), *new)

        if bearers:
            campaign = campaign.with_characters(*(replace(who, effects=swapped(who.effects)) for who in bearers))
        else:
            campaign = campaign.with_scene(replace(scene, effects=swapped(scene.effects)))
        where = names.listed(who.name for who in bearers) or scene.name
        return done(campaign, "scene", f"{where}: {describe_effect(new[0]) if new else name + ' ends'}")

    def _ends(self, campaign: Campaign) -> int | None:
        if self.seconds is None:
            return None
        if not 0 < self.seconds <= limits.WAIT_SECONDS:
            raise Refusal("An effect must last some time, and at most ten years.")
        return campaign.clock + self.seconds
