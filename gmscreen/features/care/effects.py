"""Lasting effects and conditions, on characters or on a scene."""

from math import ceil

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Countdown, Effect, Until
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.status import describe_effect
from gmscreen.model.turns import the_fight

_LONGEST_COUNTDOWN = 600  # seconds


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
            new = _timed(campaign, Effect(name, self.value, self.skills, self.until), self.seconds)
        told = describe_effect(new) if new else f"{name} ends"
        if not bearers:
            campaign = campaign.with_scene(replace(scene, effects=_swapped(scene.effects, name, new)))
            return done(campaign, Action.EFFECT, subject=scene.name, detail=told)
        changed = (replace(who, effects=_swapped(who.effects, name, new)) for who in bearers)
        return done(campaign.with_characters(*changed), Action.EFFECT, whom=bearers, detail=told)


class SetCondition(Request, frozen=True):
    who: tuple[int, ...]
    name: str
    on: bool = True
    until: Until = ""
    seconds: int | None = None
    to_next_turn_of: int | None = None  # it lasts to the end of that turn

    def play(self, campaign: Campaign, context: Context) -> Done:
        known = campaign.rules.conditions.values()
        name = names.pick(self.name, ((each.name, each.name) for each in known), "condition")
        bearers = characters(campaign, self.who)
        new = self._effect(campaign, name) if self.on else None
        changed = (replace(who, effects=_swapped(who.effects, name, new)) for who in bearers)
        told = describe_effect(new) if new else f"no longer {name.lower()}"
        return done(campaign.with_characters(*changed), Action.CONDITION, bearers, subject=told)

    def _effect(self, campaign: Campaign, name: str) -> Effect:
        effect = Effect(name, 0, until=self.until, condition=True)
        if self.to_next_turn_of is None:
            return _timed(campaign, effect, self.seconds)
        if the_fight(campaign).fighter(self.to_next_turn_of) is None:
            raise Refusal(f"{campaign.character(self.to_next_turn_of).name} is not in the fight.")
        return replace(_timed(campaign, effect, ROUND_SECONDS), countdown=Countdown(self.to_next_turn_of, 1, True))


def _timed(campaign: Campaign, effect: Effect, seconds: int | None) -> Effect:
    """In a fight it counts turns. The clock is then a round behind, in case the turn that it waits for never comes."""
    if seconds is None:
        return effect
    if not 0 < seconds <= limits.WAIT_SECONDS:
        raise Refusal("An effect must last some time, and at most ten years.")
    fight = campaign.scene.fight
    if fight is None or seconds > _LONGEST_COUNTDOWN:
        return replace(effect, ends=campaign.clock + seconds)
    rounds = ceil(seconds / ROUND_SECONDS)
    return replace(effect, ends=campaign.clock + (rounds + 1) * ROUND_SECONDS, countdown=Countdown(fight.turn, rounds))


def _swapped(effects: tuple[Effect, ...], name: str, new: Effect | None) -> tuple[Effect, ...]:
    others = tuple(effect for effect in effects if names.fold(effect.name) != names.fold(name))
    return (*others, new) if new else others
