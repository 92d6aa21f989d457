"""Who is in the live scene's fight, and whose turn it is."""

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.fight import Fight, Fighter
from gmscreen.model.hiding import hidden_from


def the_fight(campaign: Campaign) -> Fight:
    if campaign.scene.fight is None:
        raise Refusal("There is no fight here.")
    return campaign.scene.fight


def fighters(campaign: Campaign) -> list[Fighter]:
    """In their order, without any who have left the scene."""
    fight = campaign.scene.fight
    here = {who.id for who in campaign.present}
    return [fighter for fighter in fight.order if fighter.who in here] if fight else []


def gets_a_turn(campaign: Campaign, fighter: Fighter, round_number: int) -> bool:
    if round_number == 0 and fighter.surprised:
        return False
    return any(who.id == fighter.who and who.health.life != "dead" for who in campaign.present)


def acting(campaign: Campaign) -> Character | None:
    """None if there is no fight, or if she has left it in her own turn."""
    fight = campaign.scene.fight
    return next((who for who in campaign.present if fight and who.id == fight.turn), None)


def coming(campaign: Campaign) -> list[Character]:
    """Those whose turns follow this one, once each."""
    fight = the_fight(campaign)
    place = [fighter.who for fighter in fight.order].index(fight.turn)
    this_round = [each.who for each in fight.order[place + 1 :] if gets_a_turn(campaign, each, fight.round)]
    next_round = [each.who for each in fight.order if gets_a_turn(campaign, each, fight.round + 1)]
    return [campaign.cast[who] for who in dict.fromkeys((*this_round, *next_round))]


def would_fight(campaign: Campaign) -> list[Character]:
    return [who for who in campaign.present if not who.vehicle and who.health.life != "dead"]


def could_come(campaign: Campaign) -> list[Character]:
    """The PCs in other scenes who could join a fight here."""
    return [pc for pc in campaign.pcs if pc.id in campaign.elsewhere and not pc.away and not pc.fallen]


def caught_unawares(campaign: Campaign) -> list[Character]:
    """Those from whom every enemy is hidden, who are proposed as surprised (F2)."""
    fooled = {who.id: {each.id for each in hidden_from(campaign, who)} for who in campaign.present}
    return [
        who
        for who in would_fight(campaign)
        if (enemies := campaign.enemies(who)) and all(who.id in fooled[enemy.id] for enemy in enemies)
    ]
