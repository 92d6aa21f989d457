"""Lasting effects and conditions, on characters or on a scene."""

from math import ceil

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Countdown, Effect, Until
from gmscreen.model.events import Event
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.status import describe_effect
from gmscreen.model.turns import the_fight
from gmscreen.rules.check import ExtraDice
from gmscreen.rules.conditions import Trait, has_trait

_LONGEST_COUNTDOWN = 600  # seconds
SECOND_WIND = "Second Wind"
_SECOND_WIND_DEFENCE = 2


class SetEffect(Request, frozen=True):
    """Starts an effect on characters, or on the scene if nobody is named. A value of None ends it."""

    who: tuple[int, ...]
    name: str
    value: int | None
    skills: tuple[str, ...] = ()
    until: Until = ""
    seconds: int | None = None
    scene: int | None = None
    dice: ExtraDice | None = None  # a lasting die, in place of the value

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
            new = timed(
                campaign, Effect(name, self.value, self.skills, self.until, dice=self._dice(name)), self.seconds
            )
        told = describe_effect(new) if new else f"{name} ends"
        if not bearers:
            campaign = campaign.with_scene(replace(scene, effects=_swapped(scene.effects, name, new)))
            return done(campaign, Action.EFFECT, subject=scene.name, detail=told)
        changed = (replace(who, effects=_swapped(who.effects, name, new)) for who in bearers)
        return done(campaign.with_characters(*changed), Action.EFFECT, whom=bearers, detail=told)

    def _dice(self, name: str) -> ExtraDice | None:
        if self.dice is None:
            return None
        limits.within("The number of extra dice", self.dice.count, 1, limits.EXTRA_DICE)
        limits.within("An extra die's sides", self.dice.sides, 1, limits.EXTRA_SIDES)
        return replace(self.dice, label=name)

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return None if self.who else self


class SetCondition(Request, frozen=True):
    who: tuple[int, ...]
    name: str
    on: bool = True
    until: Until = ""
    seconds: int | None = None
    to_next_turn_of: int | None = None  # it lasts to the end of that turn
    source: int | None = None  # who causes it, such as the grappler

    def play(self, campaign: Campaign, context: Context) -> Done:
        known = campaign.rules.conditions.values()
        name = names.pick(self.name, ((each.name, each.name) for each in known), "condition")
        bearers = characters(campaign, self.who)
        new = self._effect(campaign, name) if self.on else None
        for who in bearers:
            if new and name == "Poisoned" and has_trait(campaign.all_conditions(who), Trait.POISON_PROOF):
                context.forbid(f"{who.name} cannot be poisoned in this condition.")
        campaign = campaign.with_characters(
            *(replace(who, effects=_swapped(who.effects, name, new)) for who in bearers)
        )
        for who in bearers:
            campaign = campaign.left_prone(who)
        told = describe_effect(new) if new else f"no longer {name.lower()}"
        if new and self.source is not None:
            told += f", by {campaign.character(self.source).name}"
        return done(campaign, Action.CONDITION, bearers, subject=told)

    def _effect(self, campaign: Campaign, name: str) -> Effect:
        effect = Effect(name, 0, until=self.until, condition=True, source=self.source)
        if self.to_next_turn_of is None:
            return timed(campaign, effect, self.seconds)
        if the_fight(campaign).fighter(self.to_next_turn_of) is None:
            raise Refusal(f"{campaign.character(self.to_next_turn_of).name} is not in the fight.")
        return replace(timed(campaign, effect, ROUND_SECONDS), countdown=Countdown(self.to_next_turn_of, 1, True))


def timed(campaign: Campaign, effect: Effect, seconds: int | None) -> Effect:
    """Gives an effect its duration. In a fight it counts turns, with the clock as a backstop one round later."""
    if seconds is None:
        return effect
    if not 0 < seconds <= limits.WAIT_SECONDS:
        raise Refusal("An effect must last some time, and at most ten years.")
    fight = campaign.scene.fight
    if fight is None or seconds > _LONGEST_COUNTDOWN:
        return replace(effect, ends=campaign.clock + seconds)
    rounds = ceil(seconds / ROUND_SECONDS)
    return replace(effect, ends=campaign.clock + (rounds + 1) * ROUND_SECONDS, countdown=Countdown(fight.turn, rounds))


def _outlasts(one: Effect, other: Effect) -> bool:
    """Whether `one` is sure to last at least as long as `other`."""
    if (one.save or one.held_by is not None) and (one.save, one.held_by) != (other.save, other.held_by):
        return False
    if not one.until and one.ends is None:
        return True
    if one.until or other.until or one.ends is None or other.ends is None:
        return (one.until, one.ends) == (other.until, other.ends)
    if one.countdown and other.countdown:
        same_turn = replace(one.countdown, times=0) == replace(other.countdown, times=0)
        return same_turn and one.countdown.times >= other.countdown.times
    return one.ends >= other.ends


def _does_the_same(one: Effect, other: Effect) -> bool:
    return (one.value, one.dice, one.skills, one.source) == (other.value, other.dice, other.skills, other.source)


def with_effect(who: Character, effect: Effect) -> Character:
    return replace(who, effects=_swapped(who.effects, effect.name, effect))


def with_second_wind(campaign: Campaign, who: int) -> Campaign:
    """Raises a fighter's defences until its next turn starts."""
    fight = campaign.scene.fight
    if fight is None or fight.fighter(who) is None:
        return campaign
    effect = timed(campaign, Effect(SECOND_WIND, _SECOND_WIND_DEFENCE, tuple(campaign.rules.defences)), ROUND_SECONDS)
    return campaign.with_characters(with_effect(campaign.cast[who], replace(effect, countdown=Countdown(who, 1))))


def _swapped(effects: tuple[Effect, ...], name: str, new: Effect | None) -> tuple[Effect, ...]:
    """The effects with `new` in place of those of its name, or without them if it is None.

    A shorter effect never cuts a longer one: any that may last beyond the new one stays beneath it.
    """
    namesakes = [effect for effect in effects if names.fold(effect.name) == names.fold(name)]
    if new is None:
        return tuple(effect for effect in effects if effect not in namesakes)
    if namesakes and _does_the_same(namesakes[-1], new) and _outlasts(namesakes[-1], new):
        return effects
    return (*(effect for effect in effects if effect not in namesakes or not _outlasts(new, effect)), new)
