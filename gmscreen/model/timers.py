"""Conditions and effects that run out during a fight, and so must not be counted for the whole of it."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Countdown, Effect
from gmscreen.model.fight import Fight

BRIEF_ROUNDS = 10

_Moment = tuple[int, int, bool]  # which of a fighter's coming turns, its place among those to come, and whether its end


def is_brief(effect: Effect) -> bool:
    """Whether an effect may well be over before a fight is."""
    return effect.save is not None or (effect.countdown is not None and effect.countdown.times <= BRIEF_ROUNDS)


def effects_here(campaign: Campaign) -> Iterator[Effect]:
    yield from campaign.scene.effects
    for who in campaign.present:
        yield from who.effects


def _moment(fight: Fight, who: int, turn: int, *, is_its_end: bool = False) -> _Moment:
    coming = sorted((each.who for each in fight.order), key=fight.had_turn.__contains__)
    return turn, coming.index(who) if who in coming else 0, is_its_end


def _end_of(fight: Fight, timer: Countdown) -> _Moment:
    return _moment(fight, timer.turn_of, timer.times, is_its_end=timer.at_its_end)


def turns_begun_under(fight: Fight, timer: Countdown, who: int) -> int:
    """How many of a fighter's coming turns start before a timer runs out."""
    return max(0, timer.times - (_end_of(fight, timer) <= _moment(fight, who, timer.times)))


def over_by(campaign: Campaign, who: int, turn: int) -> frozenset[Effect]:
    """The timed effects that will have ended by this one of a fighter's coming turns. Turn 0 is the present one."""
    fight = campaign.scene.fight
    timed = [(effect, effect.countdown) for effect in effects_here(campaign) if effect.countdown]
    if fight is None or not timed:
        return frozenset()
    now = _moment(fight, who, turn)
    return frozenset(effect for effect, timer in timed if _end_of(fight, timer) <= now)


def brief_effects_at(campaign: Campaign, fight: Fight, who: int, turn: int) -> frozenset[Effect]:
    """The brief effects that still hold in one of a fighter's turns, if every save to end one succeeds.

    Ongoing damage is not among them, since it changes no roll.
    """

    def is_saved_against(effect: Effect, bearer: Character | None) -> bool:
        if effect.save is None or bearer is None:
            return effect.save is not None
        save = _moment(fight, bearer.id, int(bearer.id != fight.turn), is_its_end=True)
        return effect.save.is_due or save <= _moment(fight, who, turn)

    borne: list[tuple[Effect, Character | None]] = [(effect, None) for effect in campaign.scene.effects]
    borne += [(effect, bearer) for bearer in campaign.present for effect in bearer.effects]
    held = (effect for effect, bearer in borne if is_brief(effect) and not is_saved_against(effect, bearer))
    return frozenset(effect for effect in held if not effect.ongoing) - over_by(campaign, who, turn)


def without(campaign: Campaign, is_over: Callable[[Effect], bool]) -> Campaign:
    """The campaign less these effects, on the live scene and on those who are in it."""

    def kept(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if not is_over(effect))

    if not any(map(is_over, effects_here(campaign))):
        return campaign
    campaign = campaign.with_characters(*(replace(who, effects=kept(who.effects)) for who in campaign.present))
    return campaign.with_scene(replace(campaign.scene, effects=kept(campaign.scene.effects)))
