"""What one blow does to one victim, as bare numbers, from the code that play uses."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.advice.risk.damage import blow_damage
from gmscreen.advice.risk.sampling.lineup import BlowResult, Harm, Weights
from gmscreen.advice.risk.sides import Combatant, Sides
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.fight import power_odds
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.attacks import objections
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.powers import Power
from gmscreen.model.regeneration import converts_damage
from gmscreen.odds import rolls
from gmscreen.odds.spread import average, mapped, mixed

_MOST_KEPT = 5_000
_kept: dict[tuple[bytes, Power, bool, bytes], Harm] = {}


def harm_of(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> Harm:
    """It is worked out once for all who are alike, in any scene."""
    key = (attacker.likeness, blow.power, blow.is_spell, target.likeness)
    harm = _kept.get(key)
    if harm is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        harm = _kept[key] = _worked_out(sides, attacker, blow, target)
    return harm


def save_results(campaign: Campaign, save: Rolling) -> dict[bool, int]:
    """The ways for one character's save to succeed and to fail."""
    (ways,) = rolls.outcomes(campaign.rules, save.plan(campaign, planning(force=True)))
    return mapped(ways, lambda outcome: outcome.success)


def _worked_out(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> Harm:
    campaign = sides.campaign
    stoppers = campaign.repertoire(target.who).regeneration_stopped_by
    types = (part.type for part in (*blow.power.damage, *blow.power.save_damage) if not part.when)
    results = (
        each._replace(damage=_with_massive_damage(campaign, target.who, each.damage))
        for each in _results(sides, attacker, blow, target)
    )
    return Harm(
        tuple(results),
        float(average(blow_damage(sides, attacker, blow, target))),
        not set(stoppers).isdisjoint((*types, *blow.exceptions_met)),
    )


def _results(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> Iterator[BlowResult]:
    """Only an area, or a blow that leaves ongoing damage, needs the falls of its d20s kept apart."""
    campaign = sides.campaign
    is_plain = not blow.power.is_area and not any(each.ongoing for each in blow.power.inflicts)
    if is_plain or (blow.rolls_attack and any(objections(campaign, attacker.who, target.who))):
        yield BlowResult(1, blow_damage(sides, attacker, blow, target))
        return
    roll = replace(blow, who=attacker.who.id, victims=(target.who.id,))
    (odds,) = power_odds.of_blows(campaign, roll, roll.plan(campaign, planning(force=True)))
    for fate, ways in odds.fates.items():
        damage = power_odds.damage_of(campaign, roll, odds._replace(fates={fate: 1}))
        yield BlowResult(ways, damage, inflicts=fate.hits and not fate.saved)


def _with_massive_damage(campaign: Campaign, victim: Character, damage: Weights) -> Weights:
    """The damage, in which a failed save against massive damage is more than anyone can take."""

    def is_massive(amount: int) -> bool:
        return campaign.rules.life.massive_damage_save(victim.body, amount) is not None

    if converts_damage(campaign, victim) or not is_massive(max(damage)):
        return damage
    saves = save_results(campaign, MassiveDamageSave((victim.id,)))

    def after_the_save(amount: int) -> dict[int, int]:
        return mapped(saves, lambda saved: amount if saved else limits.AMOUNT) if is_massive(amount) else {amount: 1}

    return mixed((ways, after_the_save(amount)) for amount, ways in damage.items())
