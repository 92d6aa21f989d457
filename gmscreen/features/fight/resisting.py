"""Legendary Resistance. It is a correction of the failed save, so that all which followed from that changes too."""

from gmscreen.engine.clock import Changed
from gmscreen.engine.request import Context
from gmscreen.features.fight import uses
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.rolls import Resisted, Roll
from gmscreen.rules.conditions import ATTACK

# Under rules without saves a skill stands in for one, so the action must tell.
_ALL_SAVES = (Action.SAVE_FOR_HALF, Action.SAVE_TO_END, Action.CONCENTRATE)


def _is_save(campaign: Campaign, event: Event, roll: Roll) -> bool:
    if event.action is Action.DEATH_SAVE:
        return False
    is_victim = roll.who in event.whom and roll.skill != ATTACK
    return is_victim or event.action in _ALL_SAVES or campaign.rules.roll_kind(roll.skill) == "saves"


def could_resist(campaign: Campaign, event: Event) -> list[Character]:
    """Those who failed a save in this event, and have a Legendary Resistance left."""
    failed = (roll for roll in event.rollers if roll.outcome and not roll.succeeded and not roll.lost_to)
    ids = dict.fromkeys(roll.who.id for roll in failed if _is_save(campaign, event, roll))
    savers = (campaign.cast[who] for who in ids if who in campaign.cast)
    return [who for who in savers if uses.resistance_tally(campaign, who).left]


def pay_for_resisting(campaign: Campaign, event: Event, context: Context) -> Changed:
    """Spends a use for each save of the event that Legendary Resistance turned."""
    changes: list[Change] = []
    for roll in event.rolls:
        if Resisted() not in roll.remarks:
            continue
        who = campaign.character(roll.who.id)
        tally = uses.resistance_tally(campaign, who)
        if not tally.left:
            context.forbid(f"{who.name} has no {tally.name} left.")
        campaign = uses.take(campaign, who, tally)
        changes.append(Said(f"{who.name} uses {tally.name}, and has {max(0, tally.left - 1)} left"))
    return Changed(campaign, changes)
