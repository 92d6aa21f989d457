"""Counting the uses of powers, spell slots, legendary actions and Legendary Resistance."""

from typing import NamedTuple

from gmscreen.engine.request import Context
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.powers import Power, Uses
from gmscreen.model.spent import TURN, WAIT, counter_key, with_spent
from gmscreen.rules.dice import expression

LEGENDARY_ACTIONS = "Legendary actions"
LEGENDARY_RESISTANCE = "Legendary Resistance"


class UseTally(NamedTuple):
    """One of a character's counters."""

    name: str
    key: str  # in `Character.spent`
    most: int
    left: int


def _tally(who: Character, name: str, key: str, most: int) -> UseTally:
    return UseTally(name, key, most, max(0, most - who.spent.get(key, 0)))


def tally_of(who: Character, name: str, uses: Uses) -> UseTally:
    """The counter of a power or a spell."""
    if uses.wait:
        return _tally(who, name, counter_key(WAIT, uses.shared or name), 1)
    return _tally(who, name, counter_key(uses.per, uses.shared or name), uses.count)


def legendary_tally(campaign: Campaign, who: Character) -> UseTally:
    most = campaign.repertoire(who).legendary_actions
    return _tally(who, LEGENDARY_ACTIONS, counter_key(TURN, LEGENDARY_ACTIONS), most)


def resistance_tally(campaign: Campaign, who: Character) -> UseTally:
    most = campaign.repertoire(who).legendary_resistances
    return _tally(who, LEGENDARY_RESISTANCE, counter_key("day", LEGENDARY_RESISTANCE), most)


def slot_tally(campaign: Campaign, who: Character, level: int) -> UseTally:
    casting = campaign.repertoire(who).casting
    most = casting.slots[level - 1] if casting and 0 < level <= len(casting.slots) else 0
    name = f"Level {level} slots"
    return _tally(who, name, counter_key("day", name), most)


def tallies(campaign: Campaign, who: Character) -> list[UseTally]:
    """Every counter that a character has."""
    repertoire = campaign.repertoire(who)
    found = [tally_of(who, power.name, power.uses) for power in repertoire.powers if power.uses]
    if casting := repertoire.casting:
        found += [tally_of(who, spell.name, spell.uses) for spell in casting.spells if spell.uses]
        found += [slot_tally(campaign, who, level + 1) for level in range(len(casting.slots))]
    found += [legendary_tally(campaign, who), resistance_tally(campaign, who)]
    return list({tally.name: tally for tally in found if tally.most}.values())


def left(campaign: Campaign, who: Character, power: Power) -> int | None:
    """The uses that a power has left of its own, or None if they are not counted."""
    return tally_of(campaign.character(who.id), power.name, power.uses).left if power.uses else None


def legendary_left(campaign: Campaign, who: Character) -> int:
    return legendary_tally(campaign, campaign.character(who.id)).left


def _costs_legendary_actions(campaign: Campaign, who: Character, power: Power) -> bool:
    """They are counted only in a fight, since only a turn brings them back."""
    is_counted = campaign.scene.fight is not None and campaign.repertoire(who).legendary_actions > 0
    return is_counted and power.section == "legendary"


def why_not(campaign: Campaign, who: Character, power: Power) -> str:
    """Why a power cannot be used now, or an empty string."""
    if power.uses and left(campaign, who, power) == 0:
        if power.uses.per == "recharge" or power.uses.wait:
            return f"{who.name}’s {power.name} has not recharged."
        return f"{who.name} has no use of {power.name} left."
    if _costs_legendary_actions(campaign, who, power) and legendary_left(campaign, who) < power.cost:
        return f"{who.name} has too few legendary actions left for {power.name}."
    return ""


def left_to_the_gm(power: Power, *, has_landed: bool = True) -> list[Said]:
    """A note of what the app does not apply: a power's whole text, or the sentences that tell of further effects."""
    from gmscreen.prose.further_effects import further_effects

    is_applied = power.attack is not None or any((power.save, power.damage, power.heals, power.inflicts))
    if not is_applied or power.is_unread:
        return [yours_to_apply(power.text, is_partly_applied=is_applied)]
    further = further_effects(power, has_landed=has_landed)
    return [Said(f"Yours to apply: {further}")] if further else []


def yours_to_apply(text: str, *, is_partly_applied: bool = False) -> Said:
    what = "The rest of it" if is_partly_applied else "What it does"
    return Said(f"{what} is yours to apply. {' '.join(text.split())}".strip())


def take(campaign: Campaign, who: Character, tally: UseTally, many: int = 1) -> Campaign:
    """Takes so many from a counter, which stops at none."""
    return with_spent(campaign, who.id, tally.key, min(tally.most, tally.most - tally.left + many))


def spend(campaign: Campaign, who: Character, power: Power, context: Context) -> Campaign:
    """Counts one use of a power, and forbids one that is spent. It may throw dice, so a plan asks `why_not`."""
    who = campaign.character(who.id)
    if reason := why_not(campaign, who, power):
        context.forbid(reason)
    if _costs_legendary_actions(campaign, who, power):
        campaign = take(campaign, who, legendary_tally(campaign, who), power.cost)
    if power.uses is None:
        return campaign
    tally = tally_of(who, power.name, power.uses)
    if not power.uses.wait:
        return take(campaign, who, tally)
    rounds, _faces = context.dice.total(Role.TIME, who.id, expression(power.uses.wait))
    return with_spent(campaign, who.id, tally.key, max(1, rounds))
