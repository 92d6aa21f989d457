"""Damage, healing and rests short of a night's."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.approach import Given
from gmscreen.engine.clock import Changed, get_up, pass_time
from gmscreen.engine.loose import Fallen, throw_loose
from gmscreen.engine.measure import Measure, Total
from gmscreen.engine.plan import Loose, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, Request, characters, done
from gmscreen.engine.rolling import Group, Rolling
from gmscreen.engine.throwing import Result
from gmscreen.features.care.body import with_body
from gmscreen.features.care.damage import Damage, deal, halvings_after_save, unmet_by_untyped
from gmscreen.features.care.dying import forbid_resting
from gmscreen.features.care.effects import with_second_wind
from gmscreen.features.care.massive_damage import massive_damage_due, massive_damage_offers
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said, TookTime
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.spent import AFTER_A_SHORT_REST, refilled
from gmscreen.rules.dice import expression
from gmscreen.rules.health import WINDED

_MOST_FACES_TOLD = 4


def hurt(campaign: Campaign, who: int, amount: int, *, critical: bool = False, damage_type: str = "") -> Changed:
    """Deals damage that has only one part."""
    return deal(campaign, who, [Damage(amount, damage_type)], critical=critical)


def _described(amount: str, damage_type: str, critical: bool) -> str:
    """Such as “7 fire (critical)”."""
    damage_type = names.tidy(damage_type, "A damage type") if damage_type else ""
    return " ".join(filter(None, (amount, damage_type, "(critical)" if critical else "")))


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


def _deal(
    campaign: Campaign,
    victims: Sequence[Character],
    part: Damage,
    subject: str,
    critical: bool,
    exceptions: Sequence[str] = (),
    reminders: Sequence[Change] = (),
) -> Done:
    changes: list[Change] = []
    for who in victims:
        campaign, told = deal(campaign, who.id, [part], critical=critical, exceptions=exceptions)
        changes += told
    changes += reminders
    return done(campaign, Action.HURT, victims, subject=subject, changes=changes)


class Hurt(Request, frozen=True):
    who: tuple[int, ...]
    amount: str
    half: bool = False
    damage_type: str = ""
    critical: bool = False
    exceptions: tuple[str, ...] = ()  # what gets past the victims' traits, such as "silver"

    def play(self, campaign: Campaign, context: Context) -> Done:
        victims = characters(campaign, self.who)
        amount = _amount(self.amount, context)
        told = _described(_told(self.amount, amount), self.damage_type, self.critical)
        part = Damage(amount, self.damage_type.strip().lower(), int(self.half))
        reminders = [] if part.type or self.exceptions else list(unmet_by_untyped(campaign, victims))
        subject = f"half of {told}" if self.half else told
        return _deal(campaign, victims, part, subject, self.critical, self.exceptions, reminders)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        return massive_damage_offers(campaign, event)


class RollDamage(Rolling, frozen=True):
    """Damage that waits for its dice, which may be real."""

    victims: tuple[int, ...]
    amount: str
    critical: bool = False
    half: bool = False
    at_least: int = 0  # what a hit deals however low a penalty takes it

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        characters(campaign, self.victims)
        return Plan(secret_target=True, loose=damage_dice(self.amount))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        fallen = _thrown(self.amount, context, self.approach.loose.get(0, ()))
        fallen = fallen._replace(total=max(self.at_least, fallen.total))
        victims = characters(campaign, self.victims)
        told = _described(_told_with_faces(self.amount, fallen), "", self.critical)
        part = Damage(self.dealt(fallen.total))
        return _deal(campaign, victims, part, f"half of {told}" if self.half else told, self.critical)

    def dealt(self, total: int) -> int:
        """The damage that each victim takes if the dice come to this total."""
        whole = max(self.at_least, total)
        return whole // 2 if self.half else whole

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        return massive_damage_due(campaign, event)

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def aimed_at(self) -> tuple[int, ...]:
        return self.victims

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Damage: {self.amount} to {campaign.called(characters(campaign, self.victims))}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Total(expression(self.amount), times, secret=True)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        return massive_damage_offers(campaign, event)


class SaveForHalf(Group, frozen=True):
    """Rolls each victim's save and deals the damage, in one step. With `avoids`, a success takes none."""

    skill: str
    amount: str
    avoids: bool = False
    damage_type: str = ""
    exceptions: tuple[str, ...] = ()  # what gets past the victims' traits, such as "silver"

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        planner = Planner(campaign, context, self.approach)
        dc = campaign.rules.skill(self.skill).usual_dc
        target = planner.target(None if dc is None else campaign.rules.flat_target(dc))
        plan = planner.saves([planner.attempt(who, self.skill, target) for who in characters(campaign, self.who)])
        return replace(plan, loose=damage_dice(self.amount))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        amount = _amount(self.amount, context, self.approach.loose.get(0, ()))
        changes: list[Change] = []
        for result in results:
            part = self.dealt(campaign, result.who, amount, saved=result.outcome.success)
            campaign, told = deal(campaign, result.who.id, [part] if part else [], exceptions=self.exceptions)
            if not self.avoids and (part is None or part.halvings > result.outcome.success):
                changes.append(Said(f"{result.who.name} has Evasion"))
            changes += told
        savers = [result.who for result in results]
        subject = f"{_described(_told(self.amount, amount), self.damage_type, False)} damage"
        return done(campaign, Action.SAVE_FOR_HALF, savers, subject=subject, changes=changes)

    def dealt(self, campaign: Campaign, victim: Character, amount: int, *, saved: bool) -> Damage | None:
        halvings = halvings_after_save(campaign, victim, self.skill, saved=saved, half=not self.avoids)
        return None if halvings is None else Damage(amount, self.damage_type.strip().lower(), halvings)

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        return massive_damage_due(campaign, event)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        return massive_damage_offers(campaign, event)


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
    """Spends a healing surge. As a Second Wind it is allowed once between rests."""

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
        if self.second_wind:
            campaign = with_second_wind(campaign, who.id)
        return done(campaign, Action.SECOND_WIND if self.second_wind else Action.SURGE, [who], changes=changes)


class ShortRest(Request, frozen=True):
    def play(self, campaign: Campaign, context: Context) -> Done:
        life = campaign.rules.life
        if life.short_rest_seconds is None:
            raise campaign.rules.lacks("short-rest")
        if campaign.scene.fight:
            context.forbid("Nobody rests in a fight. End it first.")
        forbid_resting(campaign, context)
        resting = (who for who in campaign.present if not who.health.dying)
        rested = (replace(who, health=life.after_short_rest(who.body).health) for who in resting)
        campaign, ended = pass_time(campaign.with_characters(*rested).off_the_road(), life.short_rest_seconds)
        campaign = refilled(campaign, campaign.present, AFTER_A_SHORT_REST)
        campaign, risen = get_up(campaign)
        return done(campaign, Action.SHORT_REST, changes=[TookTime(life.short_rest_seconds), *ended, *risen])
