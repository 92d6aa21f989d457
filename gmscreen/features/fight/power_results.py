"""What a power does once its d20s are thrown: how each blow lands, and what it deals and inflicts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.request import Context, Done, characters, done
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.body import with_body
from gmscreen.features.care.damage import Damage, deal
from gmscreen.features.fight import power_dice, uses
from gmscreen.features.fight.attacks import HIT, MISS, PERCENTILE, revealed
from gmscreen.features.fight.blows import Blow, Fate, confirmation_dice, confirms
from gmscreen.features.fight.inflicting import inflict
from gmscreen.features.fight.power_dice import critical_of, key, parsed, throw_part
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.fight import Struck
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.model.rolls import MissChance
from gmscreen.names import listed
from gmscreen.rules.check import D20

if TYPE_CHECKING:
    from gmscreen.features.fight.powers import UsePower


def settle(use: "UsePower", campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
    power = use.power
    if not use.victims and not use.rolls_attack and (power.save or power.damage or power.heals):
        raise Refusal(f"Choose whom {power.name} is used on.")
    blows = use.blows(campaign)
    attacks = results[: len(blows)] if use.rolls_attack else ()
    saves = results[len(attacks) :]
    struck = [_struck(use, campaign, blows[place], place, each, context) for place, each in enumerate(attacks)]
    unrolled = Fate("critical" if use.has_hit and use.critical else "hit")
    fates = [Fate(each.landing) for each in struck] or [unrolled] * len(blows)
    if saves:
        fates = [fate._replace(saved=save.outcome.success) for fate, save in zip(fates, saves, strict=True)]
    unforeseen = {place for place, each in enumerate(struck) if is_confirmed_by_the_app(use, place, each)}
    damage = _damage(use, campaign, blows, fates, unforeseen, context)
    healing = {blow.throw: _healing(use, blow, context) for blow in {each.throw: each for each in blows}.values()}
    users = use.users(campaign)
    victims = characters(campaign, use.victims) if use.victims else []
    changes: list[Change] = [*struck]
    for user in use.payers(campaign):
        campaign = uses.spend(campaign, user, use.paid_with or use.power, context)
    for blow, fate, parts in zip(blows, fates, damage, strict=True):
        campaign, told = _landed(use, campaign, blow, fate, parts, healing[blow.throw], context)
        changes += told
    if results or power.damage:
        for user in users:
            campaign, told = revealed(campaign, campaign.cast[user.id])
            changes += told
    if not use.is_spell:  # A spell tells of its own text.
        changes += uses.left_to_the_gm(power, has_landed=any(fate.may_have_landed for fate in fates))
    return done(campaign, Action.USE_POWER, users, victims, subject=power.name, changes=changes)


def caught(use: "UsePower", campaign: Campaign, results: Sequence[Result], event: Event) -> list[int]:
    """The victims who were neither missed nor saved. `event` is what `settle` made of these results."""
    struck = event.all_of(Struck)
    free = {place for place, each in enumerate(struck) if each.landing == "miss"}
    free |= {place for place, save in enumerate(results[len(struck) :]) if save.outcome.success}
    return [blow.victim.id for place, blow in enumerate(use.blows(campaign)) if blow.victim and place not in free]


def _struck(use: "UsePower", campaign: Campaign, blow: Blow, place: int, result: Result, context: Context) -> Struck:
    """How an attack landed, after its miss chance and the confirmation of a threat."""
    check = result.check
    natural = result.natural
    if natural is None and check.naturals_decide:
        natural = check.natural_of(result.total)
    struck = Struck(named(blow.user), named(blow.victim) if blow.victim else None, "miss")
    if not result.outcome.success or (natural == 1 and not check.bands):
        return struck
    if check.miss_chance:
        at = key(place, power_dice.MISS_CHANCE)
        face = throw_loose(context.dice, parsed(PERCENTILE), use.approach.loose.get(at, ()), at).total
        struck = replace(struck, miss_chance=(face, check.miss_chance))
        if face <= check.miss_chance:
            return struck
    if not check.bands and natural != D20:
        return replace(struck, landing="unjudged")
    is_critical = use.critical or blow.is_sure_critical(campaign)
    if not is_critical and blow.threatens(natural):
        is_critical = True
        if campaign.rules.critical_multiplier > 1:
            at = key(place, power_dice.CONFIRMATION)
            dice = parsed(confirmation_dice(check))
            total, faces = throw_loose(context.dice, dice, use.approach.loose.get(at, ()), at)
            kept = faces[0] if faces else None
            is_critical = confirms(check, total, kept)
            struck = replace(struck, confirmation=total, is_open_threat=not (check.bands or is_critical or kept == 1))
    return replace(struck, landing="critical" if is_critical else "hit")


def is_confirmed_by_the_app(use: "UsePower", place: int, struck: Struck) -> bool:
    """Whether the app threw a threat's second roll, so that the table could not know of a critical."""
    return struck.confirmation is not None and not use.approach.loose.get(key(place, power_dice.CONFIRMATION))


def _damage(
    use: "UsePower",
    campaign: Campaign,
    blows: Sequence[Blow],
    fates: Sequence[Fate],
    unforeseen: set[int],
    context: Context,
) -> list[list[Damage]]:
    """Each blow's parts. They are thrown even on a miss, so that real dice are still there after a correction.

    A total for one of the `unforeseen` blows is a plain hit's.
    """
    dealt: list[list[Damage]] = [[] for _ in blows]
    for throw in dict.fromkeys(blow.throw for blow in blows):
        places = [place for place, blow in enumerate(blows) if blow.throw == throw]
        landings = {fates[place].landing for place in places}
        is_whole = "hit" not in landings and unforeseen.isdisjoint(places)
        for slot in use.slots(campaign, blows[places[0]]):
            critical = critical_of(campaign.rules, slot, use.power.multiplier) if "critical" in landings else None
            given = use.approach.loose.get(slot.at, ())
            thrown = throw_part(context.dice, slot, given, critical, is_whole=is_whole)
            for place in places:
                total = thrown.plain
                times = 1
                if critical and fates[place].landing == "critical":
                    total = thrown.critical
                    times = critical.times
                if part := blows[place].damage(campaign, slot, fates[place], total, times):
                    if thrown.further and fates[place].landing == "critical":
                        part = part._replace(dice=f"{part.dice}, {_further_dice(thrown.further)}")
                    if slot.on_critical:
                        dealt[place][0] = _with_bonus_dice(dealt[place][0], slot.dice.text, part.amount)
                    else:
                        dealt[place].append(part)
    return dealt


def _with_bonus_dice(own: Damage, dice: str, amount: int) -> Damage:
    """The first part with a critical's bonus dice in it, so that they are halved and resisted together."""
    return own._replace(amount=own.amount + amount, dice=f"{own.dice}, with {amount} on the extra {dice}")


def _further_dice(faces: Sequence[int]) -> str:
    return f"with {listed(map(str, faces))} on the extra {'die' if len(faces) == 1 else 'dice'}"


def _healing(use: "UsePower", blow: Blow, context: Context) -> int:
    if not use.heals:
        return 0
    at = key(blow.throw, 0)
    return max(0, throw_loose(context.dice, parsed(use.heals), use.approach.loose.get(at, ()), at).total)


def _landed(
    use: "UsePower", campaign: Campaign, blow: Blow, fate: Fate, parts: Sequence[Damage], healing: int, context: Context
) -> Changed:
    """Applies one blow: its damage, its healing, and then what it inflicts."""
    changes: list[Change] = []
    if blow.victim is None:
        return Changed(campaign, changes)
    who = blow.victim.id
    if parts:
        is_critical = fate.landing == "critical"
        met = use.exceptions_met
        campaign, changes = deal(campaign, who, parts, critical=is_critical, exceptions=met, always_summed=True)
    elif fate.saved and use.power.save and use.power.save.half and use.power.damage and fate.hits:
        changes.append(Said(f"{blow.victim.name} takes none, with Evasion"))
    elif fate.landing == "miss" and use.power.half_on_miss and blow.spares_a_minion(campaign):
        changes.append(Said(f"{blow.victim.name} is a minion, and takes none on a miss"))
    victim = campaign.cast[who]
    if use.heals:
        if victim.health.life == "dead":
            context.forbid(f"{victim.name} is dead.")
        campaign, changes = with_body(campaign, victim, campaign.rules.life.healed(victim.body, healing))
    if not fate.hits or fate.saved or victim.health.life == "dead":
        return Changed(campaign, changes)
    for loss in use.power.ability_damage:
        changes.append(Said(f"{victim.name} takes {loss.dice} {loss.type}, which is yours to apply"))
    for each in use.power.inflicts:
        user = campaign.cast[blow.user.id]
        campaign, told = inflict(campaign, user, campaign.cast[who], each, use.power, context)
        changes += told
    return Changed(campaign, changes)


def with_rolls_as_landed(event: Event) -> Event:
    """A power's event with each attack's roll as it finally came out, and without the save after a miss."""
    struck = event.all_of(Struck)
    if not struck:
        return event
    attacks = []
    for roll, each in zip(event.rolls, struck, strict=False):
        outcome = {"miss": MISS, "unjudged": roll.outcome}.get(each.landing, HIT)
        remarks = (*roll.remarks, MissChance(*each.miss_chance)) if each.miss_chance else roll.remarks
        attacks.append(replace(roll, outcome=outcome, remarks=remarks))
    later = event.rolls[len(struck) :]
    saves = event.rollers[len(struck) :]
    due = [roll for roll, each in zip(saves, struck, strict=False) if Fate(each.landing).hits]
    return replace(event, rolls=(*attacks, *due, *later[len(saves) :]))
