"""Noting in a fight what each step has used of a turn, so that a forecast does not let anyone act twice."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.engine.request import Request
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.fight.turns import with_fight
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.care import Wounds
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.fight import Fight
from gmscreen.model.powers import Power
from gmscreen.model.turns import acting

_QUICK_SPELL = re.compile(r"^Casting Time:? *(?:1 )?(?:bonus|reaction|swift|immediate|free)", re.I | re.M)
_WHOLE_ACTION = ""  # It is no power's name, and so no multiattack goes on from it.


def with_action_noted(campaign: Campaign, request: Request, event: Event) -> Campaign:
    """`campaign` is the one that followed `event`. An attack on the other side's turn is a reaction, and is free."""
    fight = campaign.scene.fight
    actor = acting(campaign)
    if fight is None or actor is None:
        return campaign
    power = _power_used(request)
    users = [campaign.cast[each.id] for each in event.who if each.id in campaign.cast]
    if power is None:
        if fight.used_by(actor.id) or not _takes_an_action(campaign, actor, event):
            return campaign
        return with_fight(campaign, fight.with_use([actor.id], _WHOLE_ACTION))
    if power.section == "legendary":
        legends = dict.fromkeys((*fight.took_legendary, *(who.id for who in users)))
        return with_fight(campaign, replace(fight, took_legendary=tuple(legends)))
    if power.section != "action":
        return campaign
    return with_fight(campaign, fight.with_use(_on_their_turn(fight, actor, users), power.name))


def _power_used(request: Request) -> Power | None:
    """The name and the section of what a request uses. The damage of an attack that is already made uses nothing."""
    match request:
        case UsePower(has_hit=False):
            return request.paid_with or request.power
        case CastSpell(spell=spell):
            return request.paid_with or Power(
                spell.name, section="bonus" if _QUICK_SPELL.search(spell.text) else "action"
            )
        case SpendUse():
            return request.power
        case Attack():
            return Power(request.name)
    return None


def _on_their_turn(fight: Fight, actor: Character, users: Sequence[Character]) -> list[int]:
    """The actor, and those of its side who act ahead of their turns, as copies that attack together do."""
    ahead = (who.id for who in users if who.with_party == actor.with_party and who.id not in fight.had_turn)
    return [*ahead, *(who.id for who in users if who.id == actor.id)]


def _takes_an_action(campaign: Campaign, actor: Character, event: Event) -> bool:
    """Damage to the other side stands for the whole action, since the GM often enters only that."""
    if event.action is Action.SECOND_WIND:
        return any(each.id == actor.id for each in event.who)
    if event.action not in (Action.HURT, Action.SAVE_FOR_HALF):
        return False
    victims = (campaign.cast[each.who.id] for each in event.all_of(Wounds) if each.change < 0)
    return any(victim.with_party != actor.with_party for victim in victims)
