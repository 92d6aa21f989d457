"""The turns of a fight, and the effects that run out with them."""

from collections.abc import Callable

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.clock import Changed, end_effects, pass_time
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.features.care.effects import SECOND_WIND
from gmscreen.features.fight import upkeep
from gmscreen.features.spoils.experience import with_xp_offered
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import ClockReads, Warned
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.character import Effect
from gmscreen.model.events import Event
from gmscreen.model.fight import ROUND_SECONDS, Fight, Fighter
from gmscreen.model.hiding import actions_ended, endings_told
from gmscreen.model.named import named
from gmscreen.model.regeneration import is_stopped
from gmscreen.model.spent import AFTER_A_FIGHT, NO_REGENERATION, refilled, with_spent
from gmscreen.model.turns import coming, owing_death_saves, taking_turns, the_fight


def with_fight(campaign: Campaign, fight: Fight | None) -> Campaign:
    return campaign.with_scene(replace(campaign.scene, fight=fight))


def _with_effects(campaign: Campaign, change: Callable[[Effect], Effect]) -> Campaign:
    """Change each effect that counts turns, on the scene and on those in it."""

    def changed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(change(effect) if effect.countdown else effect for effect in effects)

    for who in (*campaign.pcs_here, *campaign.npcs_here):
        if (effects := changed(who.effects)) != who.effects:
            campaign = campaign.with_characters(replace(who, effects=effects))
    return campaign.with_scene(replace(campaign.scene, effects=changed(campaign.scene.effects)))


def _turn_begun(campaign: Campaign, who: int) -> Changed:
    """Count down the effects that are timed by this character’s turns, and end those that run out."""

    def counted(effect: Effect) -> Effect:
        if effect.countdown is None or effect.countdown.turn_of != who:
            return effect
        return replace(effect, countdown=replace(effect.countdown, times=max(0, effect.countdown.times - 1)))

    return _run_out(_with_effects(campaign, counted), who, at_its_end=False)


def _run_out(campaign: Campaign, who: int, *, at_its_end: bool) -> Changed:
    def is_over(effect: Effect) -> bool:
        countdown = effect.countdown
        return bool(countdown and (countdown.turn_of, countdown.times, countdown.at_its_end) == (who, 0, at_its_end))

    return end_effects(campaign, is_over, [campaign.scene], (*campaign.pcs_here, *campaign.npcs_here))


def _next_turn(campaign: Campaign, context: Context) -> Done:
    """End this turn and begin the next. A turn that is passed over still counts for the effects timed by it."""
    fight = the_fight(campaign)
    if not coming(campaign):
        raise Refusal("Nobody is left to take a turn. End the fight.")
    changes = endings_told(campaign, actions_ended(campaign))
    campaign, ended = _run_out(actions_ended(campaign), fight.turn, at_its_end=True)
    changes += ended
    round_number = fight.round
    had_turn = set(fight.had_turn)
    while True:
        campaign, ended, fighter = _on_through_round(campaign, round_number, had_turn)
        changes += ended
        if fighter:
            break
        round_number += 1
        had_turn = set()
        campaign, ended = pass_time(campaign, ROUND_SECONDS)
        changes += ended
    who = campaign.cast[fighter.who]
    order = (replace(each, delaying=False, resumes=False) if each is fighter else each for each in fight.order)
    owing = tuple(each.id for each in owing_death_saves(campaign))
    following = Fight((), round_number, who.id, owe_death_saves=owing)
    campaign = with_fight(campaign, following.with_order(order, had_turn))
    changes.insert(0, TurnBegins(named(who), round_number))
    if not any(each.delaying for each in fight.order if each.who == fight.turn):
        campaign, due = upkeep.end_turn(campaign, fight.turn)
        changes += due
    if not fighter.resumes:
        campaign, begun = upkeep.start_turn(campaign, who.id, context)
        changes += begun
    return done(campaign, Action.END_TURN, [who], subject=str(round_number), changes=changes)


def _on_through_round(
    campaign: Campaign, round_number: int, had_turn: set[int]
) -> tuple[Campaign, list[Change], Fighter | None]:
    """Go on to the first fighter who has a turn left in this round, if any, adding those passed to `had_turn`."""
    able = set(taking_turns(campaign, round_number))
    timers = _timing_turns(campaign)
    changes: list[Change] = []
    for fighter in the_fight(campaign).order:
        if fighter.who in had_turn:
            continue
        had_turn.add(fighter.who)
        if fighter.who in timers and not fighter.resumes:
            campaign, ended = _turn_begun(campaign, fighter.who)
            changes += ended
        if fighter.who in able:
            return campaign, changes, fighter
        if fighter.who in timers:
            campaign, ended = _run_out(campaign, fighter.who, at_its_end=True)
            changes += ended
    return campaign, changes, None


def _timing_turns(campaign: Campaign) -> set[int]:
    """The ids of those whose turns some effect is counting."""
    bearers = (*campaign.pcs_here, *campaign.npcs_here)
    effects = (*campaign.scene.effects, *(effect for who in bearers for effect in who.effects))
    return {effect.countdown.turn_of for effect in effects if effect.countdown}


def _fighter(campaign: Campaign, who: int) -> Fighter:
    fighter = the_fight(campaign).fighter(who)
    if fighter is None:
        raise Refusal(f"{campaign.character(who).name} is not in the fight.")
    return fighter


class EndTurn(Request, frozen=True):
    """End the present turn, and begin the next."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        return _next_turn(campaign, context)


class Delay(Request, frozen=True):
    """Have the acting fighter wait, until `Reorder` gives her a place or her turn comes round again."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        fight = the_fight(campaign)
        who = campaign.character(fight.turn)
        order = tuple(replace(each, delaying=True) if each.who == who.id else each for each in fight.order)
        campaign, event = _next_turn(with_fight(campaign, replace(fight, order=order)), context)
        return done(campaign, Action.DELAY, [who], changes=event.changes)


def _moved(campaign: Campaign, fighter: Fighter, place: int, context: Context) -> Changed:
    """Put a fighter at a place among the others. One who was delaying takes her turn there."""
    fight = the_fight(campaign)
    order = [each for each in fight.order if each.who != fighter.who]
    had_turn = set(fight.had_turn)
    if not fighter.delaying:
        order.insert(place, fighter)
        return Changed(with_fight(campaign, fight.with_order(order, had_turn)), [])
    acting_place = [each.who for each in order].index(fight.turn)
    if place == acting_place:
        return _interrupted(campaign, fighter, order, place, context)
    order.insert(place, replace(fighter, delaying=False, resumes=fighter.who in had_turn))
    return Changed(with_fight(campaign, fight.with_order(order, had_turn - {fighter.who})), [])


def _interrupted(campaign: Campaign, fighter: Fighter, others: list[Fighter], place: int, context: Context) -> Changed:
    """A delaying fighter acts now, and whoever was acting, at `place`, resumes afterwards."""
    fight = the_fight(campaign)
    order = [*others[:place], replace(fighter, delaying=False), replace(others[place], resumes=True)]
    order += others[place + 1 :]
    changes: list[Change] = [TurnBegins(named(campaign.cast[fighter.who]), fight.round)]
    if fighter.who not in fight.had_turn:
        campaign, ended = _turn_begun(campaign, fighter.who)
        campaign, begun = upkeep.start_turn(campaign, fighter.who, context)
        changes += [*ended, *begun]
    had_turn = fight.had_turn - {fight.turn} | {fighter.who}
    return Changed(with_fight(campaign, replace(fight, turn=fighter.who).with_order(order, had_turn)), changes)


class Reorder(Request, frozen=True):
    """Move a fighter before another, or to the end. One who was delaying, put before whoever acts, acts at once."""

    who: int
    before: int | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        fighter = _fighter(campaign, who.id)
        if self.before == who.id:
            raise Refusal(f"{who.name} is already there.")
        others = [each for each in the_fight(campaign).order if each is not fighter]
        place = len(others) if self.before is None else others.index(_fighter(campaign, self.before))
        neighbour = others[min(place, len(others) - 1)] if others else fighter
        campaign, changes = _moved(campaign, replace(fighter, initiative=neighbour.initiative), place, context)
        if self.before is None:
            return done(campaign, Action.REORDER, [who], detail="last", changes=changes)
        following = campaign.character(self.before)
        return done(campaign, Action.REORDER, [who], [following], detail="before", changes=changes)


class SetInitiative(Request, frozen=True):
    """Give a fighter another initiative, and the place that goes with it."""

    who: int
    total: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("An initiative", self.total, -limits.NUMBER, limits.NUMBER)
        fighter = _fighter(campaign, self.who)
        others = [each for each in the_fight(campaign).order if each is not fighter]
        place = next((place for place, each in enumerate(others) if each.initiative < self.total), len(others))
        campaign, changes = _moved(campaign, replace(fighter, initiative=self.total), place, context)
        who = campaign.character(self.who)
        return done(campaign, Action.REORDER, [who], detail=f"at {self.total}", changes=changes)


class LeaveFight(Request, frozen=True):
    """Take characters out of the fight. They stay in the scene."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        leavers = characters(campaign, self.who)
        for who in leavers:
            _fighter(campaign, who.id)
        fight = the_fight(campaign)
        order = tuple(replace(each, left=True) if each.who in self.who else each for each in fight.order)
        after = with_fight(campaign, replace(fight, order=order))
        if not coming(after):
            return EndFight().play(campaign, context)
        changes: tuple[Change, ...] = ()
        if fight.turn in self.who:
            after, event = _next_turn(after, context)
            changes = event.changes
        return done(after, Action.LEAVE_FIGHT, leavers, changes=changes)


class EndFight(Request, frozen=True):
    """End the fight. The rounds that an effect has left then run by the clock, but Second Wind's guard ends."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        fight = the_fight(campaign)

        def by_the_clock(effect: Effect) -> Effect:
            rounds = effect.countdown.times if effect.countdown and effect.name != SECOND_WIND else 0
            return replace(effect, countdown=None, ends=campaign.clock + rounds * ROUND_SECONDS)

        here = (*campaign.pcs_here, *campaign.npcs_here)
        campaign = refilled(campaign, here, AFTER_A_FIGHT)
        for burnt in (who for who in here if who.fallen and is_stopped(campaign, who)):
            campaign = with_spent(campaign, burnt.id, NO_REGENERATION, 1)  # or it would rise as the clock moves on
        after, ended = pass_time(with_fight(_with_effects(actions_ended(campaign), by_the_clock), None), 0)
        dying = [Warned(f"{who.name} is still dying") for who in after.present if who.with_party and who.health.dying]
        after, earned = with_xp_offered(after, fight)
        return done(after, Action.END_FIGHT, changes=[*dying, *earned, ClockReads(after.clock), *ended])


def with_hindrance_told(campaign: Campaign, event: Event) -> Event:
    """The event, with why the one whose turn it begins cannot act. `campaign` is as the whole step has left it."""
    turn = event.first_of(TurnBegins)
    who = campaign.cast.get(turn.who.id) if turn else None
    if turn is None or who is None or not (hindrance := campaign.hindrance(who)):
        return event
    told = replace(turn, hindrance=hindrance)
    return replace(event, changes=tuple(told if each is turn else each for each in event.changes))
