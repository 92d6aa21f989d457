"""An attack roll."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.measure import Grade, Known, Measure, Settled
from gmscreen.engine.plan import Attempt, Loose, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, done, planning
from gmscreen.engine.rolling import Rolling, Solo
from gmscreen.engine.throwing import Result
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.stealth.exposure import out_of_hiding
from gmscreen.features.stealth.noticing import with_hiding
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.model.actions import Action, Area
from gmscreen.model.attacks import (
    advantage_against,
    advantage_on_target,
    miss_chance,
    modifiers_on_target,
    objections,
    open_to_criticals,
)
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.hiding import advantage_from_hiding, hidden_from
from gmscreen.model.rolls import MissChance
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances
from gmscreen.rules.check import D20, Band, Check, Modifier
from gmscreen.rules.conditions import ATTACK, DAMAGE_DEALT, DEFENCE, Trait, has_trait, total_of
from gmscreen.rules.dice import expression, with_dice_times, with_first_times
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet

MISS = Outcome("miss", "Misses", success=False, tone="failure")
HIT = Outcome("hit", "Hits", success=True, tone="strong")
UNJUDGED = Outcome("rolled", "Ask if it hits", success=True)


PERCENTILE = "1d100"


class Defence(NamedTuple):
    """What an attack must meet. The `value` is None if nothing gives it."""

    name: str
    value: int | None


def judged(check: Check, needed: int) -> Check:
    """An attack's check, set against a defence of that number."""
    return replace(check, bands=(Band(HIT, needed),), floor=MISS, naturals_decide=True)


def hit_and_miss(rules: RuleSet, plan: Plan) -> dict[Outcome, Fraction]:
    """The chances of one attack, its miss chance included."""
    (spread,) = rolls.outcomes(rules, plan)
    hits = chances(spread).get(HIT, Fraction(0)) * Fraction(100 - plan.rollers[0].check.miss_chance, 100)
    return {MISS: 1 - hits, HIT: hits}


def revealed(campaign: Campaign, who: Character) -> Changed:
    """Ends an attacker's hiding."""
    if not campaign.position(who).hiding:
        return Changed(campaign, [])
    return Changed(with_hiding(campaign, who, None), [out_of_hiding(who)])


def _has_edge_from_hiding(campaign: Campaign, attacker: Character, target: Character | None) -> bool:
    """Under rules that have Edge, a hider has it against those who have not noticed them."""
    if target is None or "edge" not in campaign.rules.options or not campaign.position(attacker).hiding:
        return False
    return any(each.id == target.id for each in hidden_from(campaign, attacker))


def sniping_offers(campaign: Campaign, who: int, event: Event) -> Iterator[Offer]:
    sniping = campaign.rules.stealth.sniping
    if sniping and out_of_hiding(campaign.character(who)) in event.changes:
        yield Offer("Snipe", Hide((who,), (sniping,)), "Hide again, in the same action")


class Attack(Solo, frozen=True):
    """`damage` is what the answer offers to deal, if it hits."""

    name: str
    bonus: int
    at: int | None = None
    defence: str = "AC"
    damage: str = ""
    touch: bool = False
    ranged: bool = False

    area: ClassVar[Area] = Area.FIGHT

    def against(self, campaign: Campaign) -> Defence:
        """The roll's own target, or else the victim's defence. A touch meets full AC under rules with no touch AC."""
        name = "touch AC" if self.touch else self.defence
        if self.approach.target:
            return Defence(name, campaign.rules.thresholds(self.approach.target)[0])
        if self.at is None or self.defence not in campaign.rules.defences:
            return Defence(name, None)
        victim = campaign.character(self.at)
        attacker = campaign.character(self.who)
        printed = campaign.repertoire(victim).touch_ac if self.touch else None
        if self.touch and printed is None:
            printed = campaign.rules.touch_armor(victim.sheet)
        if printed is not None:
            return Defence(name, printed + campaign.defence_shift(victim, ranged=self.ranged, attacker=attacker))
        value = campaign.defence(victim, self.defence, ranged=self.ranged, attacker=attacker)
        return Defence("full AC" if self.touch else name, value)

    def _target(self, campaign: Campaign) -> Character | None:
        return None if self.at is None else campaign.character(self.at)

    def _advantage_sources(self, campaign: Campaign) -> list[int]:
        """Advantage and disadvantage from either side's hiding, and from the target."""
        attacker = campaign.character(self.who)
        sources = advantage_from_hiding(campaign, attacker, ATTACK, self.at)
        if target := self._target(campaign):
            sources += [-level for level in advantage_from_hiding(campaign, target, DEFENCE, self.who)]
            sources += advantage_against(campaign, target, self.ranged)
            sources += advantage_on_target(campaign, attacker, target)
        return sources

    def attempt(self, campaign: Campaign, context: Context) -> Attempt:
        """The attacker's part of the plan, without any dice from the table."""
        limits.within("An attack bonus", self.bonus, -limits.NUMBER, limits.NUMBER)
        if self.approach.take:
            context.forbid(f"Nobody can take {self.approach.take} on an attack.")
        attacker = campaign.character(self.who)
        target = self._target(campaign)
        for reason in objections(campaign, attacker, target):
            context.forbid(reason)
        has_edge = self.approach.edge or _has_edge_from_hiding(campaign, attacker, target)
        planner = Planner(campaign, context, replace(self.approach, edge=has_edge))
        modifiers = modifiers_on_target(campaign, attacker, target) if target else ()
        sources = self._advantage_sources(campaign)
        attempt = planner.attempt(attacker, ATTACK, None, modifiers, advantage_sources=sources, ranged=self.ranged)
        bonus = (Modifier(names.tidy(self.name, "An attack"), self.bonus),)
        check = replace(attempt.check, sheet=bonus, floor=UNJUDGED, miss_chance=miss_chance(campaign, attacker, target))
        defence, needed = self.against(campaign)
        if needed is not None:
            check = replace(judged(check, needed), target=f"{defence} {needed}")
        return replace(attempt, check=check)

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        attempt = self.attempt(campaign, context)
        check = attempt.check
        target = self._target(campaign)
        plan = Planner(campaign, context, self.approach).plan([attempt])
        if check.miss_chance:
            note = f"A hit misses on {check.miss_chance} or under"
            plan = replace(plan, loose=(Loose("Miss chance", expression(PERCENTILE), note=note),))
        return replace(plan, secret_target=target is not None and not target.pc)

    def play(self, campaign: Campaign, context: Context) -> Done:
        """Rolls the attack, and then the d% of an attacker who cannot see the target."""
        after, event = Rolling.play(self, campaign, context)
        percent = miss_chance(campaign, campaign.character(self.who), self._target(campaign))
        if not percent:
            return Done(after, event)
        face = throw_loose(context.dice, expression(PERCENTILE), self.approach.loose.get(0, ())).total
        roll, *others = event.rolls
        if roll.succeeded:
            outcome = MISS if face <= percent else roll.outcome
            roll = replace(roll, outcome=outcome, remarks=(*roll.remarks, MissChance(face, percent)))
        return Done(after, replace(event, rolls=(roll, *others)))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        targets = [campaign.character(who) for who in self.aimed_at()]
        who = results[0].who
        changes: list[Change] = []
        for victim in targets:
            if results[0].outcome.success and not self.ranged and (condition := open_to_criticals(campaign, victim)):
                changes.append(Said(f"{victim.name} is {condition}, so a hit is a critical"))
        campaign, told = revealed(campaign, who)
        return done(campaign, Action.STRIKE_AT, [who], targets, subject=self.name, changes=[*changes, *told])

    def aimed_at(self) -> tuple[int, ...]:
        return () if self.at is None else (self.at,)

    def is_finished(self, campaign: Campaign) -> bool:
        return self.at is not None and campaign.character(self.at).health.life == "dead"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if self.against(campaign).value is None:
            return Settled(f"{self.name}, with no {self.defence} known", (UNJUDGED,), UNJUDGED, "")
        plan = self.plan(campaign, planning(force=True))
        if plan.rollers[0].check.miss_chance:
            return self._with_miss_chance(campaign, plan, times)
        return Grade(HIT, MISS, "hits") if times == 1 else super().measure(campaign, times)

    def _with_miss_chance(self, campaign: Campaign, plan: Plan, times: int) -> Known:
        subject = f"{plan.rollers[0].who.name}, {self.name}"
        first = hit_and_miss(campaign.rules, plan)
        if times == 1:
            return Known(subject, first, "hits")
        later = hit_and_miss(campaign.rules, self.unthrown().plan(campaign, planning(force=True)))
        tries = [first, *[later] * (times - 1)]
        hits = rolls.count({0: each[HIT].denominator - each[HIT].numerator, 1: each[HIT].numerator} for each in tries)
        found = {Outcome(str(many), str(many), many == times): chance for many, chance in sorted(chances(hits).items())}
        return Known(subject, found, "all hit")

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        yield from self._damage_offers(campaign, event)
        yield from sniping_offers(campaign, self.who, event)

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
        rules = campaign.rules
        plain = self._damage(campaign, self.damage)
        plain_offer = Offer(f"{plain.amount} to {victim.name}", plain)
        is_natural = event.rollers[0].natural == D20
        if rules.critical_dice > 1 and (is_natural or open_to_criticals(campaign, victim)):
            critical = self._damage(campaign, with_dice_times(self.damage, rules.critical_dice), critical=True)
            if is_natural or not self.ranged:
                yield Offer(f"Critical: {critical.amount}", critical)
                yield plain_offer
            else:
                yield plain_offer
                yield Offer(f"Within 5 ft: {critical.amount}", critical, "A critical hit")
            return
        yield plain_offer
        if is_natural and rules.critical_multiplier > 1:
            times = self._own_multiplier(campaign) or rules.critical_multiplier
            critical = self._damage(campaign, with_first_times(self.damage, times), critical=True, times=times)
            tip = "A critical, if a second attack roll hits too"
            yield Offer(f"If confirmed, ×{times}: {critical.amount}", critical, tip)

    def _own_multiplier(self, campaign: Campaign) -> int:
        powers = campaign.repertoire(campaign.character(self.who)).powers
        return next((each.multiplier for each in powers if names.fold(each.name) == names.fold(self.name)), 0)

    def _damage(self, campaign: Campaign, dice: str, *, critical: bool = False, times: int = 1) -> RollDamage:
        """The damage roll, as the attacker's conditions leave it. A critical multiplies their penalty `times` over."""
        conditions = campaign.all_conditions(campaign.character(self.who))
        bonus = total_of(conditions, DAMAGE_DEALT) * times
        return RollDamage(
            self.aimed_at(),
            f"{dice}{bonus:+}" if bonus else dice,
            critical=critical,
            half=has_trait(conditions, Trait.DEALS_HALF),
            at_least=1 if bonus else 0,
        )

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """Selecting an enemy makes it the target. The attack is never another's."""
        if len(selected) > 1 or selected[0].with_party == campaign.character(self.who).with_party:
            return None
        return replace(self, at=selected[0].id, approach=replace(self.approach, target=None))
