"""The exact odds of a power: who is hit, how hard, and who drops.

Each victim's damage is independent of the others' d20s, and each part is adjusted alone. So the parts are counted one
by one, through the functions that play uses, and then added.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from gmscreen.engine.measure import Known, Measure, Settled, Successes
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import planning
from gmscreen.errors import Refusal
from gmscreen.features.care.damage import Resistances
from gmscreen.features.care.damage_odds import Forecast, Hit, forecast
from gmscreen.features.fight.attacks import HIT, MISS, UNJUDGED
from gmscreen.features.fight.blows import Blow, Fate, Landing, confirms
from gmscreen.features.fight.power_dice import Slot, critical_of
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.campaign import Campaign
from gmscreen.odds import dice, rolls
from gmscreen.odds.spread import added, chance, chances, gather, mapped, mixed, reduced
from gmscreen.rules.check import D20
from gmscreen.rules.outcome import Outcome

_PERCENT = 100
_DONE = Outcome("done", "Needs no roll", success=True)


class BlowOdds(NamedTuple):
    blow: Blow
    fates: Mapping[Fate, int]

    @property
    def lands(self) -> Fraction:
        """The chance of a hit or, for a power that only asks for a save, of a failed save."""
        return chance(self.fates, lambda fate: fate.hits and (self.blow.power.attack is not None or not fate.saved))


def of_blows(campaign: Campaign, roll: UsePower, plan: Plan) -> list[BlowOdds]:
    """The ways for each blow to come out."""
    rolls.check_size(plan)
    blows = roll.blows(campaign)
    attacks = plan.rollers[: len(blows)] if roll.rolls_attack else ()
    saves = rolls.outcomes(campaign.rules, plan)[len(attacks) :]
    found = []
    for place, blow in enumerate(blows):
        unrolled: Landing = "critical" if roll.has_hit and roll.critical else "hit"
        landings = _landings(campaign, roll, blow, plan, attacks[place]) if attacks else {unrolled: 1}
        saved = mapped(saves[place], lambda outcome: outcome.success) if saves else {False: 1}
        fates = gather(
            (Fate(landing, has_saved), ways * save_ways)
            for landing, ways in landings.items()
            for has_saved, save_ways in saved.items()
        )
        found.append(BlowOdds(blow, reduced(fates)))
    return found


def _landings(campaign: Campaign, roll: UsePower, blow: Blow, plan: Plan, attempt: Attempt) -> dict[Landing, int]:
    check = attempt.check
    confirmed = _confirmation(attempt) if campaign.rules.critical_multiplier > 1 else Fraction(1)
    if_threat: dict[Landing, int] = {
        "critical": confirmed.numerator,
        "hit": confirmed.denominator - confirmed.numerator,
    }
    is_sure = roll.critical or blow.is_sure_critical(campaign)
    ways: list[tuple[int, Mapping[Landing, int]]] = []
    for helpers, aid_ways in rolls.helping(plan).items():
        for (natural, total), weight in rolls.naturals_and_totals(plan.aided(attempt, helpers)).items():
            landed: dict[Landing, int] = {"critical" if is_sure else "hit": 1}
            if natural == 1 or not check.grade(total, natural).success:
                landed = {"miss": 1}
            elif not check.bands and natural != D20:
                landed = {"unjudged": 1}
            elif blow.threatens(natural) and not is_sure:
                landed = if_threat
            ways.append((weight * aid_ways, landed))
    missed: dict[Landing, int] = {"miss": 1}
    return mixed([(_PERCENT - check.miss_chance, mixed(ways)), (check.miss_chance, missed)])


def _confirmation(attempt: Attempt) -> Fraction:
    check = attempt.check
    rest = {check.modifier: 1}
    for extra in check.extras:
        for _ in range(extra.count):
            rest = added(rest, {extra.sign * face: 1 for face in range(1, extra.sides + 1)})
    confirming = (
        ways for face in range(1, D20 + 1) for more, ways in rest.items() if confirms(check, face + more, face)
    )
    return Fraction(sum(confirming), D20 * sum(rest.values()))


def damage_of(campaign: Campaign, roll: UsePower, odds: BlowOdds) -> dict[int, int]:
    """The ways for one blow's victim to take each amount."""
    return reduced(mapped(_hits(campaign, roll, odds), lambda hit: hit.amount))


def _hits(campaign: Campaign, roll: UsePower, odds: BlowOdds) -> dict[Hit, int]:
    blow = odds.blow
    if blow.victim is None:
        return {Hit(0): 1}
    resistances = Resistances(campaign, blow.victim, roll.exceptions_met)
    slots = roll.slots(campaign, blow)
    by_fate = []
    for fate, ways in odds.fates.items():
        bonus = [slot for slot in slots if slot.on_critical and fate.landing == "critical"]
        parts = (
            _part(campaign, roll, blow, slot, fate, resistances, bonus if slot.is_own else ())
            for slot in slots
            if not slot.on_critical
        )
        taken = mapped(reduce(added, parts, {0: 1}), resistances.taken)
        by_fate.append((ways, mapped(taken, partial(Hit, critical=fate.landing == "critical"))))
    return mixed(by_fate)


def _part(
    campaign: Campaign,
    roll: UsePower,
    blow: Blow,
    slot: Slot,
    fate: Fate,
    resistances: Resistances,
    bonus: Sequence[Slot],
) -> dict[int, int]:
    """The ways for one part to deal each amount. A critical's `bonus` dice join it before it is adjusted."""
    part = blow.damage(campaign, slot, fate, 0)
    if part is None:
        return {0: 1}
    totals = dice.totals(slot.dice)
    times = 1
    if fate.landing == "critical":
        critical = critical_of(campaign.rules, slot, roll.power.multiplier)
        times = critical.times
        totals = added(totals, {critical.added: 1}) if critical.most is None else {critical.most: 1}
        if critical.extra:
            totals = added(totals, dice.totals(critical.extra))

    thrown = mapped(totals, lambda total: (blow.damage(campaign, slot, fate, total, times) or part).amount)
    thrown = reduce(added, (dice.totals(each.dice) for each in bonus), thrown)
    return mapped(thrown, lambda amount: resistances.adjust(part._replace(amount=amount)).amount)


def of_power(campaign: Campaign, roll: UsePower, plan: Plan) -> list[Forecast]:
    """Each victim's prospects, in the victims' order."""
    return _forecasts(campaign, roll, of_blows(campaign, roll, plan))


def _forecasts(campaign: Campaign, roll: UsePower, blows: Sequence[BlowOdds]) -> list[Forecast]:
    amounts: dict[int, dict[int, int]] = {}
    for odds in blows:
        if victim := odds.blow.victim:
            amounts[victim.id] = added(amounts.get(victim.id, {0: 1}), damage_of(campaign, roll, odds))
    types = [part.type for part in (*roll.power.damage, *roll.power.save_damage) if not part.when]
    found = []
    for who, spread in amounts.items():
        hits = (_hits(campaign, roll, odds) for odds in blows if odds.blow.victim and odds.blow.victim.id == who)
        found.append(forecast(campaign, campaign.cast[who], spread, types, roll.exceptions_met, hits))
    return found


def measure(campaign: Campaign, roll: UsePower, times: int) -> Measure:
    """What `? use` answers. Several uses in a row are played out, since each may change the next."""
    plan = roll.plan(campaign, planning(force=True))
    if times > 1:
        is_mixed = roll.rolls_attack and roll.power.save is not None
        if not plan.rollers or is_mixed or any(attempt.check.miss_chance for attempt in plan.rollers):
            raise Refusal(f"Ask about one use of {roll.power.name} at a time.")
        return Successes(times)
    blows = of_blows(campaign, roll, plan)
    subject = f"{campaign.called(roll.users(campaign))}, {roll.power.name}"
    found, event = _outcomes(campaign, roll, plan, blows)
    if UNJUDGED in found:
        return Settled(f"{subject}, with no defence known", (UNJUDGED,), UNJUDGED, event)
    forecasts = _forecasts(campaign, roll, blows)
    if len(forecasts) != 1:
        return Known(subject, found, event)
    return Known(subject, found, event, forecasts[0].average, forecasts[0].drops, forecasts[0].dies)


def _outcomes(
    campaign: Campaign, roll: UsePower, plan: Plan, blows: Sequence[BlowOdds]
) -> tuple[dict[Outcome, Fraction], str]:
    if not plan.rollers:
        return {_DONE: Fraction(1)}, "certain"
    if not roll.rolls_attack:
        if len(blows) == 1:
            found = chances(rolls.outcomes(campaign.rules, plan)[0])
            return {each: found.get(each, Fraction(0)) for each in campaign.rules.outcomes}, "saves"
        return _counted(rolls.successes(campaign.rules, plan), len(blows)), "all save"
    if not all(attempt.check.bands for attempt in plan.rollers):
        return {UNJUDGED: Fraction(1)}, ""
    if len(blows) == 1:
        return {MISS: 1 - blows[0].lands, HIT: blows[0].lands}, "hits"
    hits = rolls.count(mapped(each.fates, lambda fate: int(fate.hits)) for each in blows)
    return _counted(hits, len(blows)), "all hit"


def _counted(spread: Mapping[int, int], most: int) -> dict[Outcome, Fraction]:
    found = chances(spread)
    return {
        Outcome(str(many), f"{many} of {most}", many == most): found.get(many, Fraction(0)) for many in range(most + 1)
    }
