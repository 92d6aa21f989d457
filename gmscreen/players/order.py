"""The order of a fight, as the players may know it."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import is_known
from gmscreen.model.turns import coming, fighters, the_fight
from gmscreen.players import cards
from gmscreen.rules.health import DAMAGE_TAKEN


def _state(who: Character) -> str:
    """Of an NPC, only what anyone could see: none of its numbers changes this."""
    if who.pc and who.health.life != "up":
        return who.health.life
    if who.fallen:
        return "down"
    return "hurt" if who.health.count(DAMAGE_TAKEN) else ""


def order(campaign: Campaign) -> cards.Order:
    """In the turn of one whom they do not know of, it stands as it will in the next turn that they do."""
    fight = the_fight(campaign)
    everyone = [campaign.cast[fighter.who] for fighter in fighters(campaign)]
    known = [who for who in everyone if is_known(campaign, who)]
    turns = [who for who in known if who.id == fight.turn] + [who for who in coming(campaign) if who in known]
    places = [fighter.who for fighter in fight.order]
    round_number = fight.round
    if turns and turns[0].id != fight.turn:
        is_waiting = round_number == 0 and any(each.who == turns[0].id and each.surprised for each in fight.order)
        if is_waiting or places.index(turns[0].id) < places.index(fight.turn):
            round_number += 1
    following = [who.name for who in turns[1:] if who is not turns[0]]
    shown = tuple(cards.Combatant(who.name, _state(who), who.with_party) for who in known)
    return cards.Order(round_number, shown, turns[0].name if turns else "", following[0] if following else "")
