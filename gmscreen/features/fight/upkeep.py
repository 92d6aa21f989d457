"""What happens by itself as a turn starts and ends: refills, recharges, regeneration, ongoing damage and saves."""

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.request import Context
from gmscreen.features.care.ongoing import worst_of_each_type
from gmscreen.features.care.regeneration import regenerate
from gmscreen.features.care.wounds import hurt
from gmscreen.features.fight.due_saves import effects_by_save
from gmscreen.features.fight.recharging import RECHARGE_DIE, recharged, spent_recharges
from gmscreen.features.fight.uses import tallies
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said, Warned
from gmscreen.model.changes.fight import SaveDue
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.named import named
from gmscreen.model.spent import TURN, WAIT, refilled, with_spent
from gmscreen.model.turns import owing_death_saves
from gmscreen.names import listed
from gmscreen.rules.dice import expression


def start_turn(campaign: Campaign, who: int, context: Context) -> Changed:
    changes: list[Change] = []
    steps = (_count_down_waits, _roll_recharges, _regenerate, _refill, _deal_ongoing_damage, _call_for_death_save)
    for step in steps:
        campaign, told = step(campaign, campaign.cast[who], context)
        changes += told
    return Changed(campaign, changes)


def end_turn(campaign: Campaign, who: int) -> Changed:
    """Warns of a death save that was not rolled, and makes due each save that would end an effect."""
    owing = (each for each in owing_death_saves(campaign) if each.id == who)
    skipped = [Warned(f"{each.name} is dying, and has not rolled for life") for each in owing]
    campaign, due = _make_saves_due(campaign, who)
    return Changed(campaign, [*skipped, *due])


def _make_saves_due(campaign: Campaign, who: int) -> Changed:
    bearer = campaign.cast.get(who)
    if bearer is None or bearer.health.life == "dead" or not any(effect.save for effect in bearer.effects):
        return Changed(campaign, [])
    effects = tuple(
        replace(effect, save=replace(effect.save, is_due=True)) if effect.save else effect for effect in bearer.effects
    )
    bearer = replace(bearer, effects=effects)
    due = dict.fromkeys(SaveDue(named(bearer), f"end {listed(ended)}") for ended in effects_by_save(bearer).values())
    return Changed(campaign.with_characters(bearer), list(due))


def _count_down_waits(campaign: Campaign, who: Character, context: Context) -> Changed:
    waits = {key: rounds for key, rounds in who.spent.items() if key.partition(":")[0] == WAIT}
    if not waits:
        return Changed(campaign, [])
    for key, rounds in waits.items():
        campaign = with_spent(campaign, who.id, key, rounds - 1)
    back = (tally for tally in tallies(campaign, who) if waits.get(tally.key) == 1)
    return Changed(campaign, [Said(f"{who.name}’s {tally.name} is ready again") for tally in back])


def _roll_recharges(campaign: Campaign, who: Character, context: Context) -> Changed:
    changes: list[Change] = []
    for power in spent_recharges(campaign, who):
        (face,) = context.dice.roll(Role.FREE, who.id, power.name, RECHARGE_DIE)
        campaign, told = recharged(campaign, who, power, face)
        changes += told
    return Changed(campaign, changes)


def _regenerate(campaign: Campaign, who: Character, context: Context) -> Changed:
    return regenerate(campaign, who)


def _refill(campaign: Campaign, who: Character, context: Context) -> Changed:
    """This lifts a ban on regenerating too, so it comes before the ongoing fire that may set the next one."""
    return Changed(refilled(campaign, [who], (TURN,)), [])


def _deal_ongoing_damage(campaign: Campaign, who: Character, context: Context) -> Changed:
    changes: list[Change] = []
    for part in worst_of_each_type(who.effects):
        if campaign.cast[who.id].health.life == "dead":
            break
        amount = max(0, throw_loose(context.dice, expression(part.dice), at=who.id).total)
        campaign, told = hurt(campaign, who.id, amount, damage_type=part.type)
        changes += [Said(f"Ongoing {part.type or 'damage'} on {who.name}: {amount}"), *told]
    return Changed(campaign, changes)


def _call_for_death_save(campaign: Campaign, who: Character, context: Context) -> Changed:
    fight = campaign.scene.fight
    if fight and who.health.dying and who.id not in fight.owe_death_saves:
        fight = replace(fight, owe_death_saves=(*fight.owe_death_saves, who.id))
        campaign = campaign.with_scene(replace(campaign.scene, fight=fight))
    return Changed(campaign, [])
