"""An attack roll (F8)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.measure import Grade, Measure, Settled
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, done
from gmscreen.engine.rolling import Rolling, Solo
from gmscreen.engine.throwing import Result
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.stealth.exposure import out_of_hiding, with_hiding
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Warned
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.hiding import hidden_from, hidden_leanings
from gmscreen.prose.actions import printed_multiplier
from gmscreen.prose.armor import touch_ac
from gmscreen.rules.check import D20, Band, Check, Modifier
from gmscreen.rules.conditions import ATTACK, DEFENCE
from gmscreen.rules.dice import with_dice_times, with_first_times
from gmscreen.rules.outcome import Outcome

MISS = Outcome("miss", "Misses", success=False, tone="failure")
HIT = Outcome("hit", "Hits", success=True, tone="strong")
UNJUDGED = Outcome("rolled", "Ask if it hits", success=True)


class Defence(NamedTuple):
    """What an attack must meet. The `value` is None if nothing gives it."""

    name: str
    value: int | None


def judged(check: Check, needed: int) -> Check:
    """An attack's check, set against a defence of that number."""
    return replace(check, bands=(Band(HIT, needed),), floor=MISS, naturals_decide=True)


def open_to_criticals(campaign: Campaign, victim: Character) -> str:
    """The condition, if she has one, in which any hit from beside her is a critical."""
    held = (condition.name.lower() for condition in campaign.conditions_as_target(victim))
    return next((name for name in held if name in campaign.rules.critical_against), "")


class Attack(Solo, frozen=True):
    """`damage` is what the answer offers to deal, if it hits."""

    name: str
    bonus: int
    at: int | None = None
    defence: str = "AC"
    damage: str = ""
    touch: bool = False
    ranged: bool = False

    def against(self, campaign: Campaign) -> Defence:
        """The roll's own target, or else the victim's defence. A touch meets the full AC if her block has no other."""
        name = "touch AC" if self.touch else self.defence
        if self.approach.target:
            return Defence(name, campaign.rules.thresholds(self.approach.target)[0])
        if self.at is None or self.defence not in campaign.rules.defences:
            return Defence(name, None)
        victim = campaign.character(self.at)
        if not self.touch:
            return Defence(name, campaign.defence(victim, self.defence))
        printed = touch_ac(victim.block)
        if printed is None:
            return Defence("full AC", campaign.defence(victim))
        return Defence(name, printed + campaign.defence_shift(victim))

    def _leanings(self, campaign: Campaign) -> list[int]:
        """What the attacker's hiding gives, and the opposite of what helps the victim's defence."""
        found = hidden_leanings(campaign, campaign.character(self.who), ATTACK, self.at)
        for victim in map(campaign.character, self.aimed_at()):
            guarded = hidden_leanings(campaign, victim, DEFENCE, self.who)
            for condition in campaign.conditions_as_target(victim):
                guarded += condition.advantage(DEFENCE, is_save=False)
            found += [-level for level in guarded]
        return found

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        limits.within("An attack bonus", self.bonus, -limits.NUMBER, limits.NUMBER)
        if self.approach.take:
            context.forbid(f"Nobody can take {self.approach.take} on an attack.")
        planner = Planner(campaign, context, self.approach)
        attempt = planner.attempt(campaign.character(self.who), ATTACK, None, leanings=self._leanings(campaign))
        bonus = (Modifier(names.tidy(self.name, "An attack"), self.bonus),)
        check = replace(attempt.check, sheet=bonus, floor=UNJUDGED)
        defence, needed = self.against(campaign)
        if needed is not None:
            check = replace(judged(check, needed), target=f"{defence} {needed}")
        plan = planner.plan([replace(attempt, check=check)])
        return replace(plan, secret_target=self.at is not None and not campaign.character(self.at).pc)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        targets = [campaign.character(who) for who in self.aimed_at()]
        who = results[0].who
        changes: list[Change] = []
        for victim in targets:
            if condition := open_to_criticals(campaign, victim):
                changes.append(Warned(f"{victim.name} is {condition}, so a hit from within 5 ft is a critical"))
        if campaign.position(who).hiding:
            is_unseen = any(victim in hidden_from(campaign, who) for victim in targets)
            if is_unseen and "edge" in campaign.rules.options and not results[0].check.edge:
                changes.append(Warned(f"{who.name} attacks from hiding, which gives Edge"))
            campaign = with_hiding(campaign, who, None)
            changes.append(out_of_hiding(who))
        return done(campaign, Action.STRIKE_AT, [who], targets, subject=self.name, changes=changes)

    def aimed_at(self) -> tuple[int, ...]:
        return () if self.at is None else (self.at,)

    def is_finished(self, campaign: Campaign) -> bool:
        return self.at is not None and campaign.character(self.at).health.life == "dead"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if self.against(campaign).value is None:
            return Settled(f"{self.name}, with no {self.defence} known", (UNJUDGED,), UNJUDGED, "")
        return Grade(HIT, MISS, "hits") if times == 1 else super().measure(campaign, times)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        yield from self._damage_offers(campaign, event)
        sniping = campaign.rules.stealth.sniping
        if sniping and out_of_hiding(campaign.character(self.who)) in event.changes:
            yield Offer("Snipe", Hide((self.who,), (sniping,)), "Hide again, in the same action")

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        """The damage of a hit. With no defence known, the GM must first say that it hits."""
        if not event.rollers[0].target:
            return None
        return next(
            (offer.request for offer in self._damage_offers(campaign, event) if isinstance(offer.request, Rolling)),
            None,
        )

    def _damage_offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        """The ways to deal the damage of an attack that has not missed. The rules call for the first."""
        if self.at is None or not self.damage or not event.rollers[0].succeeded:
            return
        victim = campaign.character(self.at)
        plain = Offer(f"{self.damage} to {victim.name}", RollDamage((victim.id,), self.damage))
        is_natural = event.rollers[0].kept == D20
        dice = self.damage
        if campaign.rules.critical_dice > 1 and (is_natural or open_to_criticals(campaign, victim)):
            dice = with_dice_times(dice, campaign.rules.critical_dice)
        critical = RollDamage((victim.id,), dice)
        if dice == self.damage:
            yield plain
        elif is_natural:
            yield Offer(f"Critical: {dice}", critical)
            yield plain
        else:
            yield plain
            yield Offer(f"Within 5 ft: {dice}", critical, "A critical hit")
        if is_natural and campaign.rules.critical_multiplier > 1:
            block = campaign.character(self.who).block
            times = printed_multiplier(block, self.name) or campaign.rules.critical_multiplier
            dice = with_first_times(self.damage, times)
            tip = "A critical, if a second attack roll hits too"
            yield Offer(f"If confirmed, ×{times}: {dice}", RollDamage((victim.id,), dice), tip)
