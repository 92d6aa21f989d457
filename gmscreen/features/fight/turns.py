"""The turns of a fight, and the effects that run out with them (F1, F3)."""

from collections.abc import Callable

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.clock import Changed, end_effects, pass_time
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import ClockReads, Warned
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.character import Effect
from gmscreen.model.fight import ROUND_SECONDS, Fight, Fighter
from gmscreen.model.hiding import actions_ended, endings_told
from gmscreen.model.named import named
from gmscreen.model.turns import coming, gets_a_turn, the_fight


def with_fight(campaign: Campaign, fight: Fight | None) -> Campaign:
    return campaign.with_scene(replace(campaign.scene, fight=fight))


def _with_effects(campaign: Campaign, change: Callable[[Effect], Effect]) -> Campaign:
    """Changes each effect that is counting down, on the scene and on those in it."""

    def changed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(change(effect) if effect.countdown else effect for effect in effects)

    for who in (*campaign.pcs_here, *campaign.npcs_here):
        if (effects := changed(who.effects)) != who.effects:
            campaign = campaign.with_characters(replace(who, effects=effects))
    return campaign.with_scene(replace(campaign.scene, effects=changed(campaign.scene.effects)))


def _turn_begun(campaign: Campaign, who: int) -> Changed:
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


def _next_turn(campaign: Campaign) -> Done:
    """A turn that is passed over, such as that of the dead, still counts for the effects that began in it."""
    fight = the_fight(campaign)
    if not coming(campaign):
        raise Refusal("Nobody is left to take a turn. End the fight.")
    changes = endings_told(campaign, actions_ended(campaign))
    campaign = actions_ended(campaign)
    place = [fighter.who for fighter in fight.order].index(fight.turn)
    round_number = fight.round
    while True:
        campaign, ended = _run_out(campaign, fight.order[place].who, at_its_end=True)
        changes += ended
        place = (place + 1) % len(fight.order)
        if place == 0:
            round_number += 1
            campaign, ended = pass_time(campaign, ROUND_SECONDS)
            changes += ended
        campaign, ended = _turn_begun(campaign, fight.order[place].who)
        changes += ended
        if gets_a_turn(campaign, fight.order[place], round_number):
            break
    who = campaign.cast[fight.order[place].who]
    order = tuple(replace(each, delaying=False) if each.who == who.id else each for each in fight.order)
    campaign = with_fight(campaign, Fight(order, round_number, who.id))
    changes.insert(0, TurnBegins(named(who), round_number))
    return done(campaign, Action.END_TURN, [who], subject=str(round_number), changes=changes)


def _fighter(campaign: Campaign, who: int) -> Fighter:
    fighter = the_fight(campaign).fighter(who)
    if fighter is None:
        raise Refusal(f"{campaign.character(who).name} is not in the fight.")
    return fighter


class EndTurn(Request, frozen=True):
    def play(self, campaign: Campaign, context: Context) -> Done:
        return _next_turn(campaign)


class Delay(Request, frozen=True):
    """Whoever is acting waits, until she acts by `Reorder` or her turn comes round again."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        fight = the_fight(campaign)
        who = campaign.character(fight.turn)
        order = tuple(replace(each, delaying=True) if each.who == who.id else each for each in fight.order)
        campaign, event = _next_turn(with_fight(campaign, replace(fight, order=order)))
        return done(campaign, Action.DELAY, [who], changes=event.changes)


class Reorder(Request, frozen=True):
    """Moves her before another, or to the end. One who was delaying, put before whoever acts, acts at once."""

    who: int
    before: int | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        fight = the_fight(campaign)
        who = campaign.character(self.who)
        fighter = _fighter(campaign, who.id)
        if self.before == who.id:
            raise Refusal(f"{who.name} is already there.")
        order = [each for each in fight.order if each is not fighter]
        place = len(order) if self.before is None else order.index(_fighter(campaign, self.before))
        neighbour = order[min(place, len(order) - 1)] if order else fighter
        order.insert(place, replace(fighter, initiative=neighbour.initiative, delaying=False))
        acts_now = fighter.delaying and self.before == fight.turn
        campaign = with_fight(campaign, replace(fight, order=tuple(order), turn=who.id if acts_now else fight.turn))
        changes = [TurnBegins(named(who), fight.round)] if acts_now else []
        if self.before is None:
            return done(campaign, Action.REORDER, [who], detail="last")
        return done(
            campaign, Action.REORDER, [who], [campaign.character(self.before)], detail="before", changes=changes
        )


class SetInitiative(Request, frozen=True):
    who: int
    total: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("An initiative", self.total, -limits.NUMBER, limits.NUMBER)
        fight = the_fight(campaign)
        fighter = _fighter(campaign, self.who)
        order = [each for each in fight.order if each is not fighter]
        place = next((place for place, each in enumerate(order) if each.initiative < self.total), len(order))
        order.insert(place, replace(fighter, initiative=self.total))
        campaign = with_fight(campaign, replace(fight, order=tuple(order)))
        return done(campaign, Action.REORDER, [campaign.character(self.who)], detail=f"at {self.total}")


class LeaveFight(Request, frozen=True):
    """They stay in the scene."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        leavers = characters(campaign, self.who)
        for who in leavers:
            _fighter(campaign, who.id)
        if all(who.id in self.who for who in coming(campaign)):
            return EndFight().play(campaign, context)
        changes: list[Change] = []
        while the_fight(campaign).turn in self.who:
            campaign, event = _next_turn(campaign)
            changes += event.changes
        fight = the_fight(campaign)
        order = tuple(each for each in fight.order if each.who not in self.who)
        return done(with_fight(campaign, replace(fight, order=order)), Action.LEAVE_FIGHT, leavers, changes=changes)


class EndFight(Request, frozen=True):
    """The rounds that an effect has left go on by the clock."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        the_fight(campaign)

        def by_the_clock(effect: Effect) -> Effect:
            rounds = effect.countdown.times if effect.countdown else 0
            return replace(effect, countdown=None, ends=campaign.clock + rounds * ROUND_SECONDS)

        after, ended = pass_time(with_fight(_with_effects(actions_ended(campaign), by_the_clock), None), 0)
        dying = [Warned(f"{who.name} is still dying") for who in after.present if who.with_party and who.health.dying]
        return done(after, Action.END_FIGHT, changes=[*dying, ClockReads(after.clock), *ended])
