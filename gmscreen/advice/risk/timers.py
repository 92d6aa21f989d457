"""Conditions and effects that run out during a fight, and so must not be counted for the whole of it."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Effect

_BRIEF_ROUNDS = 2


def is_brief(effect: Effect) -> bool:
    """Whether an effect is likely to be over for most of a fight."""
    return effect.save is not None or (effect.countdown is not None and effect.countdown.times <= _BRIEF_ROUNDS)


def effects_here(campaign: Campaign) -> Iterator[Effect]:
    yield from campaign.scene.effects
    for who in campaign.present:
        yield from who.effects


def over_by(campaign: Campaign, who: int, turn: int) -> frozenset[Effect]:
    """The timed effects that will have ended by this one of a fighter's coming turns. Turn 0 is the present one."""
    fight = campaign.scene.fight
    timed = [(effect, effect.countdown) for effect in effects_here(campaign) if effect.countdown] if fight else []
    if fight is None or not timed:
        return frozenset()
    coming = sorted((each.who for each in fight.order), key=fight.had_turn.__contains__)
    places = {each: place for place, each in enumerate(coming)}
    now = (turn, places[who], False)
    return frozenset(
        effect for effect, timer in timed if (timer.times, places.get(timer.turn_of, 0), timer.at_its_end) <= now
    )


def without(campaign: Campaign, is_over: Callable[[Effect], bool]) -> Campaign:
    """The campaign less these effects, on the live scene and on those who are in it."""

    def kept(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if not is_over(effect))

    if not any(map(is_over, effects_here(campaign))):
        return campaign
    campaign = campaign.with_characters(*(replace(who, effects=kept(who.effects)) for who in campaign.present))
    return campaign.with_scene(replace(campaign.scene, effects=kept(campaign.scene.effects)))
