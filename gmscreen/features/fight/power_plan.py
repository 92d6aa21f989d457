"""The dice that using a power needs: its attacks, its saves, and the loose dice of its damage."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Attempt, Loose, Plan, deal_by_place, with_extra_faces
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context
from gmscreen.errors import Refusal
from gmscreen.features.fight import power_dice, uses
from gmscreen.features.fight.attacks import PERCENTILE, Attack
from gmscreen.features.fight.blows import Blow, confirmation_dice, save_skill
from gmscreen.features.fight.power_dice import key, parsed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character

if TYPE_CHECKING:
    from gmscreen.features.fight.powers import UsePower


def plan(use: "UsePower", campaign: Campaign, context: Context) -> Plan:
    blows = use.blows(campaign)
    _raise_objections(use, campaign, context)
    attacks = [_attack(use, campaign, blow).attempt(campaign, context) for blow in blows if use.rolls_attack]
    saver = Planner(campaign, context, Approach() if attacks else use.approach)
    saves = [_save(use, campaign, saver, blow.victim) for blow in blows if blow.victim and use.power.save]
    plan = _dealt(campaign, context, use.approach, _aimed(use, blows, attacks), saves)
    involved = [who for blow in blows for who in (blow.user, blow.victim) if who]
    loose = tuple(_loose(use, campaign, blows, attacks))
    # A save that follows an NPC's attack is thrown even on a miss, so it is as secret as the attack.
    is_open = use.approach.secret is None and any(each.who.pc for each in attacks or saves)
    return replace(plan, loose=loose, secret_target=not all(who.pc for who in involved), open_for_pcs=is_open)


def _raise_objections(use: "UsePower", campaign: Campaign, context: Context) -> None:
    """Forbids a spent power, and a user who cannot act. A trait or a lair needs no action."""
    for user in use.payers(campaign):
        if use.power.section not in ("trait", "lair") and (hindrance := campaign.hindrance(user)):
            context.forbid(f"{user.name} is {hindrance}, and cannot act.")
        if reason := uses.why_not(campaign, user, use.paid_with or use.power):
            context.forbid(reason)


def _attack(use: "UsePower", campaign: Campaign, blow: Blow) -> Attack:
    power = use.power
    defence = power.defence_among(campaign.rules.defences)
    return Attack(
        blow.user.id,
        power.name,
        power.attack or 0,
        blow.victim.id if blow.victim else None,
        "AC" if defence == "touch" else defence,
        touch=defence == "touch",
        ranged=power.ranged,
        approach=use.approach,
    )


def _save(use: "UsePower", campaign: Campaign, planner: Planner, victim: Character) -> Attempt:
    save = use.power.save
    assert save is not None
    if save.dc is None and (use.rolls_attack or use.approach.target is None):
        raise Refusal(f"{use.power.name} needs a DC for its save.")
    target = planner.target(None if save.dc is None else campaign.rules.flat_target(save.dc))
    resists = use.is_spell and campaign.repertoire(victim).magic_resistance
    return planner.attempt(victim, save_skill(campaign.rules, save.kind), target, advantage=int(resists))


def _loose(use: "UsePower", campaign: Campaign, blows: Sequence[Blow], attacks: Sequence[Attempt]) -> Iterator[Loose]:
    throws = {blow.throw: blow for blow in blows}
    for blow in throws.values():
        whose = f"{blow.user.name}: " if use.others else f"{blow.throw + 1}: " if use.rays > 1 else ""
        for slot in use.slots(campaign, blow):
            if slot.dice.terms:
                name = f"{whose}{slot.dice.text} {slot.type}".strip()
                yield Loose(f"{name} if critical" if slot.on_critical else name, slot.dice, slot.at)
        if use.heals and parsed(use.heals).terms:
            yield Loose(f"{whose}Heals {use.heals}", parsed(use.heals), key(blow.throw, 0))
    for place, attack in enumerate(attacks):
        which = f" {place + 1}" if len(attacks) > 1 else ""
        if campaign.rules.critical_multiplier > 1:
            dice = parsed(confirmation_dice(attack.check))
            yield Loose(f"To confirm{which}", dice, key(place, power_dice.CONFIRMATION))
        if percent := attack.check.miss_chance:
            note = f"A hit misses on {percent} or under"
            yield Loose(f"Miss chance{which}", parsed(PERCENTILE), key(place, power_dice.MISS_CHANCE), note)


def _aimed(use: "UsePower", blows: Sequence[Blow], attacks: Sequence[Attempt]) -> Sequence[Attempt]:
    """One user's attacks on several targets, each with its target's name and any real die that was given for it."""
    if len(attacks) < 2 or use.others:
        return attacks
    pairs = zip(attacks, blows, strict=True)
    aimed = [replace(attack, at=blow.victim.name if blow.victim else "") for attack, blow in pairs]
    given = {place: use.approach.loose.get(key(place, power_dice.ATTACK)) for place in range(len(aimed))}
    return deal_by_place(aimed, {place: own for place, own in given.items() if own})


def _dealt(
    campaign: Campaign, context: Context, approach: Approach, attacks: Sequence[Attempt], saves: Sequence[Attempt]
) -> Plan:
    """The plan with the table's dice. Those of an attack are enough, and the app then rolls the save that follows."""
    try:
        return Planner(campaign, context, approach).plan([*attacks, *saves])
    except Refusal:
        if not attacks or not saves:
            raise
    faces = approach.extra_faces
    of_savers = {save.who.id: faces[save.who.id] for save in saves if save.who.id in faces}
    of_attackers = {who: own for who, own in faces.items() if who not in of_savers}
    plan = Planner(campaign, context, replace(approach, extra_faces=of_attackers)).plan(attacks)
    secret = plan.secret or not all(save.who.pc for save in saves)
    return replace(plan, rollers=(*plan.rollers, *with_extra_faces(saves, of_savers)), secret=secret)
