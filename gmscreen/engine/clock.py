"""The campaign clock, and what ends as it moves."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Approach
from gmscreen.engine.dice import Dice
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import EffectEnded, Said, TookTime, Warned
from gmscreen.model.changes.fight import ConcentrationEnded
from gmscreen.model.character import Character, Concentration, Effect
from gmscreen.model.draws import Role
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.hiding import actions_ended, endings_told
from gmscreen.model.named import named
from gmscreen.model.regeneration import is_regenerating, regenerated, wounds_of
from gmscreen.model.road import Day
from gmscreen.model.scene import Scene
from gmscreen.model.spent import NO_REGENERATION, with_spent
from gmscreen.rules.cells import ACTIONS, TIME_UNITS, TIMED
from gmscreen.rules.check import D20
from gmscreen.rules.conditions import PRONE, Trait
from gmscreen.rules.dice import expression

MINUTE = 60
HOUR = 3_600
DAY = 86_400
_MANY_SAVES = 5 * MINUTE  # fifty rounds, and the shortest rest


class Changed(NamedTuple):
    """A part of a step: the campaign after it, and what to tell."""

    campaign: Campaign
    changes: list[Change]


def end_effects(
    campaign: Campaign,
    over: Callable[[Effect], bool],
    scenes: Iterable[Scene] | None = None,
    bearers: Iterable[Character] | None = None,
) -> Changed:
    """Ends the effects that are `over`, on these scenes and bearers or else on all."""
    ended: list[Change] = []
    for scene in campaign.scenes.values() if scenes is None else scenes:
        if scene.effects and (gone := list(filter(over, scene.effects))):
            left = tuple(effect for effect in scene.effects if effect not in gone)
            campaign = campaign.with_scene(replace(scene, effects=left))
            ended += [EffectEnded(effect.name) for effect in gone]
    for who in campaign.cast.values() if bearers is None else bearers:
        if who.effects and (gone := list(filter(over, who.effects))):
            left = tuple(effect for effect in who.effects if effect not in gone)
            campaign = campaign.with_characters(replace(who, effects=left)).left_prone(who)
            lasting = {effect.name for effect in left}
            ended += [EffectEnded(effect.name, named(who)) for effect in gone if effect.name not in lasting]
    return Changed(campaign, ended)


def get_up(campaign: Campaign) -> Changed:
    """Puts everyone here who can act on their feet, as a rest does."""
    able = [who for who in campaign.present if not campaign.hindrance(who)]
    return end_effects(campaign, lambda each: each.condition and each.name.lower() == PRONE, scenes=(), bearers=able)


def stop_concentrating(campaign: Campaign, caster: int) -> Changed:
    """Ends a caster's concentration, if there is any, and the effects that it kept up."""
    who = campaign.cast[caster]
    if who.concentration is None:
        return Changed(campaign, [])
    campaign = campaign.with_characters(replace(who, concentration=None))
    campaign, ended = end_effects(campaign, lambda effect: effect.held_by == caster, scenes=())
    return Changed(campaign, [ConcentrationEnded(named(who), who.concentration.spell), *ended])


def _has_run_out(campaign: Campaign, caster: int, held: Concentration) -> bool:
    """Whether a spell's time is up, or the last of its victims is dead, gone or free of it."""
    if held.ends is not None and held.ends <= campaign.clock:
        return True
    victims = [campaign.cast[who] for who in held.victims if who in campaign.cast]
    if held.is_in_effects:
        victims = [who for who in victims if any(effect.held_by == caster for effect in who.effects)]
    return bool(held.victims) and all(who.health.life == "dead" for who in victims)


def _end_lapsed_concentration(campaign: Campaign) -> Changed:
    """Ends the concentration of each caster who cannot act, or whose spell has run out."""
    changes: list[Change] = []
    for who in [who for who in campaign.cast.values() if who.concentration]:
        has_run_out = who.concentration and _has_run_out(campaign, who.id, who.concentration)
        if has_run_out or campaign.hindrance(campaign.cast[who.id]):
            campaign, ended = stop_concentrating(campaign, who.id)
            changes += ended
    return Changed(campaign, changes)


def end_broken_holds(campaign: Campaign) -> Changed:
    """Ends each effect, such as a grapple or a spell, whose source cannot keep it up. Any step may cause that."""
    campaign, lapsed = _end_lapsed_concentration(campaign)

    def is_broken(effect: Effect) -> bool:
        if effect.held_by is not None and effect.held_by not in campaign.cast:
            return True
        if effect.source is None or not is_a_hold(campaign, effect):
            return False
        source = campaign.cast.get(effect.source)
        return source is None or bool(campaign.hindrance(source))

    after, freed = end_effects(campaign, is_broken, scenes=())
    after, spared = _end_damage_of_holds(after)
    return Changed(after, [*lapsed, *freed, *spared])


def _end_damage_of_holds(campaign: Campaign) -> Changed:
    """Ongoing damage that has a source comes of a hold, and ends once its bearer is free of that one."""
    ended: list[Change] = []
    for who in campaign.cast.values():
        if who.effects and any(each.ongoing and each.source is not None for each in who.effects):
            holders = {None, *(each.source for each in who.effects if is_a_hold(campaign, each))}
            over = [each for each in who.effects if each.ongoing and each.source not in holders]
            campaign, told = end_effects(campaign, over.__contains__, (), [who])
            ended += told
    return Changed(campaign, ended)


def is_a_hold(campaign: Campaign, effect: Effect) -> bool:
    """Whether it is a condition, such as a grapple, that its source has to keep up."""
    condition = campaign.rules.conditions.get(effect.name.lower())
    return condition is not None and Trait.NEEDS_SOURCE in condition.traits


def new_day(campaign: Campaign, days: int, began: int) -> Campaign:
    care = campaign.rules.care
    for who in campaign.cast.values():
        if care and who.health.ailments:
            ailments = tuple(map(care.next_day, who.health.ailments))
            campaign = campaign.with_health(who.id, replace(who.health, ailments=ailments))
    return replace(campaign, day=Day(campaign.day.number + days, began))


def pass_time(campaign: Campaign, seconds: int, *, resting: bool = False) -> Changed:
    now = campaign.clock + seconds
    limits.at_most("days in a campaign", now // DAY, limits.CLOCK // DAY - 1)
    campaign = replace(campaign, clock=now)
    days = (now - campaign.day.began) // DAY
    if days > 0 and not resting:
        campaign = new_day(campaign, days, campaign.day.began + days * DAY)
    later = _mend(actions_ended(campaign), seconds) if seconds > 0 else campaign
    later, ended = end_effects(later, lambda effect: effect.ends is not None and effect.ends <= now)
    later, lapsed = _end_lapsed_concentration(later)
    ended += [*lapsed, *endings_told(campaign, later)]
    later, healed = _regenerate(later, now // ROUND_SECONDS - (now - seconds) // ROUND_SECONDS)
    ended += healed
    if seconds >= _MANY_SAVES:
        later, shaken_off = _end_what_a_save_ends(later)
        ended += shaken_off
    if seconds >= MINUTE and not resting:
        later, woken = _wake_the_stable(later, seconds)
        ended += woken
    return Changed(later, [*ended, *_reminders_of_the_fallen(later, seconds, resting)])


def _end_what_a_save_ends(campaign: Campaign) -> Changed:
    """Ends each effect whose bearer, saving every round for minutes, must have shaken it off. A fight rolls its own."""
    ended: list[Change] = []
    for who in [who for who in campaign.cast.values() if any(effect.save for effect in who.effects)]:
        if campaign.scene_of(who).fight is None:
            campaign, gone = end_effects(campaign, partial(_can_be_saved, campaign, who), scenes=(), bearers=[who])
            ended += gone
    return Changed(campaign, ended)


def _can_be_saved(campaign: Campaign, who: Character, effect: Effect) -> bool:
    save = effect.save
    return save is not None and D20 + (campaign.modifier(who, save.skill) if save.skill else 0) >= save.dc


def _mend(campaign: Campaign, seconds: int) -> Campaign:
    """Applies the healing that time alone brings."""
    life = campaign.rules.life
    for who in campaign.cast.values():
        if who.health.counters and (health := life.after_time(who.body, seconds).health) != who.health:
            campaign = campaign.with_health(who.id, health)
    return campaign


def _regenerate(campaign: Campaign, rounds: int) -> Changed:
    """Applies so many rounds of regeneration and fast healing. Those in a fight get theirs as their turns start."""
    told: list[Change] = []
    for who in campaign.cast.values() if rounds > 0 else ():
        if not is_regenerating(campaign, who) and NO_REGENERATION not in who.spent:
            continue
        fight = campaign.scene_of(who).fight
        if fight and any(fighter.who == who.id for fighter in fight.order):
            continue
        body = regenerated(campaign, who, rounds) if is_regenerating(campaign, who) else who.body
        campaign = with_spent(campaign.with_health(who.id, body.health).left_prone(who), who.id, NO_REGENERATION, 0)
        if body.health.life == "dead" and who.health.life != "dead":
            told.append(Said(f"{who.name} does not regenerate, and dies"))
        elif healed := wounds_of(who.body) - wounds_of(body):
            told.append(Said(f"{who.name} regenerates {healed}"))
    return Changed(campaign, told)


def _wake_the_stable(campaign: Campaign, seconds: int) -> Changed:
    """Wakes each PC who has been stable for the longest time that the rules allow."""
    life = campaign.rules.life
    woken: list[Change] = []
    for who in campaign.pcs:
        if who.health.life != "stable" or who.away or not life.wakes_after:
            continue
        body = life.after_lying(who.body, seconds // MINUTE)
        if life.has_surely_woken(body):
            body = life.healed(body, 1)
            woken.append(Said(f"{who.name} has woken, with 1 hit point."))
        campaign = campaign.with_health(who.id, body.health).left_prone(who)
    return Changed(campaign, woken)


def _reminders_of_the_fallen(campaign: Campaign, seconds: int, resting: bool) -> Iterator[Change]:
    """The clock makes no roll for the fallen, so the GM is reminded of them."""
    wakes_after = campaign.rules.life.wakes_after
    for who in campaign.pcs:
        if who.away:
            continue
        if who.health.dying and seconds >= MINUTE:
            yield Warned(f"Time passes with {who.name} dying, and nobody rolls for it")
        elif who.health.life == "stable" and wakes_after and seconds >= HOUR and not resting:
            yield Said(f"{who.name} is stable, and wakes with 1 hit point after {wakes_after}.")


def lasting_through(campaign: Campaign, seconds: int) -> Campaign:
    """The campaign for a roll that sums up so long a time: without the effects that run out sooner."""
    finish = campaign.clock + seconds
    return end_effects(campaign, lambda effect: effect.ends is not None and effect.ends < finish).campaign


def after_taking_20(campaign: Campaign, usual: str, approach: Approach) -> Campaign:
    """The campaign without the effects that run out before the last of the twenty tries. The clock is not moved.

    A time that is rolled counts as its least, since the bonus is needed before any die falls.
    """
    if approach.seconds is not None:
        seconds = approach.seconds
    elif timed := TIMED.fullmatch(usual):
        many, unit = timed.groups()
        rolled = expression(many)
        seconds = TIME_UNITS[unit] * (rolled.constant + sum(term.value([1] * term.count) for term in rolled.terms))
    else:
        seconds = 0 if usual == "varies" else ACTIONS.get(usual, ACTIONS["standard action"])
    return lasting_through(campaign, seconds * campaign.rules.numbers.take_20_time)


def take_time(campaign: Campaign, usual: str, approach: Approach, dice: Dice) -> Changed:
    """The time of a check, whose skill's `usual` time is as its table gives it. In a fight, turns move the clock."""
    if approach.seconds is not None:
        limits.within("The time", approach.seconds, 0, limits.WAIT_SECONDS)
        seconds = approach.seconds
    elif timed := TIMED.fullmatch(usual):
        many, unit = timed.groups()
        seconds = TIME_UNITS[unit] * (int(many) if many.isdigit() else dice.total(Role.TIME, 0, expression(many))[0])
    elif approach.take == 20 and usual != "varies":
        seconds = ACTIONS.get(usual, ACTIONS["standard action"])
    elif ACTIONS.get(usual) == ROUND_SECONDS and campaign.scene.fight is None:
        campaign, ended = pass_time(campaign, ROUND_SECONDS)
        return Changed(campaign, [TookTime(usual=usual), *ended])
    else:
        return Changed(campaign, [TookTime(usual=usual)] if usual else [])
    if approach.take == 20:
        seconds *= campaign.rules.numbers.take_20_time
    if seconds < MINUTE and campaign.scene.fight:
        return Changed(campaign, [TookTime(seconds)])
    campaign, ended = pass_time(campaign, seconds)
    return Changed(campaign, [TookTime(seconds), *ended])
