"""Damage, healing and rests short of a night's (F5, F7)."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.engine.clock import Changed, pass_time
from gmscreen.engine.loose import Fallen, throw_loose
from gmscreen.engine.measure import Measure, Total
from gmscreen.engine.plan import Loose, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.engine.rolling import Group, Rolling
from gmscreen.engine.throwing import Result
from gmscreen.features.stealth.exposure import out_of_hiding, with_hiding
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.changes.common import TookTime
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.rules.dice import expression
from gmscreen.rules.health import DAMAGE_TAKEN, WINDED
from gmscreen.rules.life import FAILED_SAVES, FALLEN, MADE_SAVES, Body

_MOST_FACES_TOLD = 4


def with_body(campaign: Campaign, who: Character, body: Body, change: int | None = None) -> Changed:
    """Gives her these wounds, and tells of them. The `change` is that of her hit points, unless it is given."""
    taken = body.health.count(DAMAGE_TAKEN)
    if change is None:
        change = who.health.count(DAMAGE_TAKEN) - taken
    told = Wounds(named(who), change, body.health.life, who.health.life, body.hit_points, body.most or 0, taken)
    changes: list[Change] = [told]
    failures = body.health.count(FAILED_SAVES)
    successes = body.health.count(MADE_SAVES)
    if body.health.dying and (failures or successes):
        changes.append(DeathSaves(named(who), failures, successes))
    if campaign.position(who).hiding and body.health.life in FALLEN:
        campaign = with_hiding(campaign, who, None)
        changes.append(out_of_hiding(who))
    return Changed(campaign.with_health(who.id, body.health), changes)


def hurt(campaign: Campaign, who: int, amount: int) -> Changed:
    victim = campaign.cast[who]
    return with_body(campaign, victim, campaign.rules.life.hurt(victim.body, amount), -amount)


def damage_dice(amount: str) -> tuple[Loose, ...]:
    """There are none for a plain number."""
    if not amount.strip() or amount.strip().isdecimal():
        return ()
    dice = expression(amount)
    return (Loose(dice.text, dice),) if dice.terms else ()


def _thrown(text: str, context: Context, given: Sequence[Given]) -> Fallen:
    """A number, or dice that are thrown once for everyone."""
    if text.strip().isdecimal() and len(text) <= limits.NAME:
        fallen = Fallen(int(text), ())
    else:
        fallen = throw_loose(context.dice, expression(text), given)
    amount = max(0, fallen.total)
    limits.within("Damage or healing", amount, 0, limits.AMOUNT)
    return Fallen(amount, fallen.faces)


def _amount(text: str, context: Context, given: Sequence[Given] = ()) -> int:
    return _thrown(text, context, given).total


def _told_with_faces(text: str, fallen: Fallen) -> str:
    """“7 (1d6+2: 5+2)”, which shows that a typed 5 was read as the face and not as the total."""
    if not 0 < len(fallen.faces) <= _MOST_FACES_TOLD:
        return _told(text, fallen.total)
    bonus = expression(text).constant
    added = "+".join(map(str, fallen.faces)) + (f"{bonus:+}" if bonus else "")
    if sum(fallen.faces) + bonus != fallen.total or added == str(fallen.total):
        return _told(text, fallen.total)
    return f"{fallen.total} ({text}: {added})"


def _told(text: str, amount: int) -> str:
    return str(amount) if text.strip().isdecimal() else f"{amount} ({text})"


def _deal(campaign: Campaign, victims: Sequence[Character], amount: int, subject: str) -> Done:
    changes: list[Change] = []
    for who in victims:
        campaign, told = hurt(campaign, who.id, amount)
        changes += told
    return done(campaign, Action.HURT, victims, subject=subject, changes=changes)


class Hurt(Request, frozen=True):
    who: tuple[int, ...]
    amount: str
    half: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        victims = characters(campaign, self.who)
        amount = _amount(self.amount, context)
        if self.half:
            return _deal(campaign, victims, amount // 2, f"half of {_told(self.amount, amount)}")
        return _deal(campaign, victims, amount, _told(self.amount, amount))


class RollDamage(Rolling, frozen=True):
    """Damage that waits for its dice, which may be real."""

    victims: tuple[int, ...]
    amount: str

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        characters(campaign, self.victims)
        return Plan(secret_target=True, loose=damage_dice(self.amount))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        fallen = _thrown(self.amount, context, self.approach.loose.get(0, ()))
        return _deal(campaign, characters(campaign, self.victims), fallen.total, _told_with_faces(self.amount, fallen))

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def aimed_at(self) -> tuple[int, ...]:
        return self.victims

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Damage: {self.amount} to {campaign.called(characters(campaign, self.victims))}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Total(expression(self.amount), times, secret=True)


class SaveForHalf(Group, frozen=True):
    """Each rolls her save and takes the damage, in one step. With `avoids`, one who saves takes none."""

    skill: str
    amount: str
    avoids: bool = False

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        planner = Planner(campaign, context, self.approach)
        dc = campaign.rules.skill(self.skill).usual_dc
        target = planner.target(None if dc is None else campaign.rules.flat_target(dc))
        plan = planner.plan([planner.attempt(who, self.skill, target) for who in characters(campaign, self.who)])
        return replace(plan, loose=damage_dice(self.amount))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        amount = _amount(self.amount, context, self.approach.loose.get(0, ()))
        lesser = 0 if self.avoids else amount // 2
        changes: list[Change] = []
        for result in results:
            campaign, told = hurt(campaign, result.who.id, lesser if result.outcome.success else amount)
            changes += told
        savers = [result.who for result in results]
        return done(
            campaign, Action.SAVE_FOR_HALF, savers, subject=f"{_told(self.amount, amount)} damage", changes=changes
        )

    def digest(self, results: Sequence[Result]) -> Hashable:
        return tuple(result.outcome.success for result in results)


def _forbid_the_dead(who: Character, context: Context) -> None:
    if who.health.life == "dead":
        context.forbid(f"{who.name} is dead.")


class Heal(Request, frozen=True):
    who: tuple[int, ...]
    amount: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        patients = characters(campaign, self.who)
        amount = _amount(self.amount, context)
        changes: list[Change] = []
        for who in patients:
            _forbid_the_dead(who, context)
            campaign, told = with_body(campaign, who, campaign.rules.life.healed(who.body, amount))
            changes += told
        return done(campaign, Action.HEAL, patients, subject=_told(self.amount, amount), changes=changes)


class SpendSurge(Request, frozen=True):
    """As her Second Wind, it can be had once between rests."""

    who: int
    second_wind: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        life = campaign.rules.life
        if not life.has_surges:
            raise campaign.rules.lacks("surges")
        who = campaign.character(self.who)
        _forbid_the_dead(who, context)
        if self.second_wind and who.health.dying:
            context.forbid(f"{who.name} is dying, and must be tended first.")
        if self.second_wind and who.health.count(WINDED):
            context.forbid(f"{who.name} has used Second Wind, and needs a short rest.")
        if life.surge(who.body) is None:
            context.forbid(f"{who.name} has no healing surge left.")
        body = life.after_surge(who.body)
        if self.second_wind:
            body = body.with_count(WINDED, 1)
        campaign, changes = with_body(campaign, who, body)
        return done(campaign, Action.SECOND_WIND if self.second_wind else Action.SURGE, [who], changes=changes)


class ShortRest(Request, frozen=True):
    def play(self, campaign: Campaign, context: Context) -> Done:
        life = campaign.rules.life
        if life.short_rest_seconds is None:
            raise campaign.rules.lacks("short-rest")
        if campaign.scene.fight:
            context.forbid("Nobody rests in a fight. End it first.")
        rested = (replace(who, health=life.after_short_rest(who.body).health) for who in campaign.present)
        campaign, ended = pass_time(campaign.with_characters(*rested), life.short_rest_seconds)
        return done(campaign, Action.SHORT_REST, changes=[TookTime(life.short_rest_seconds), *ended])
