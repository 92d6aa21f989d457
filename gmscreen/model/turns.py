"""Who is in the live scene's fight, and whose turn it is."""

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.fight import Fight, Fighter


def the_fight(campaign: Campaign) -> Fight:
    if campaign.scene.fight is None:
        raise Refusal("There is no fight here.")
    return campaign.scene.fight


def fighters(campaign: Campaign) -> list[Fighter]:
    """The turn order, without those who have left the fight or the scene."""
    fight = campaign.scene.fight
    if fight is None:
        return []
    here = {who.id for who in campaign.present}
    return [fighter for fighter in fight.order if fighter.who in here and not fighter.left]


def fights_the_party(campaign: Campaign, who: Character) -> bool:
    fight = campaign.scene.fight
    return fight is not None and not who.with_party and not who.fallen and fight.fighter(who.id) is not None


def taking_turns(campaign: Campaign, round_number: int) -> list[int]:
    """The ids of those who get a turn in a round, in order. The dead get none, nor the surprised in round 0."""
    living = (fighter for fighter in fighters(campaign) if campaign.cast[fighter.who].health.life != "dead")
    return [fighter.who for fighter in living if round_number or not fighter.surprised]


def acting(campaign: Campaign) -> Character | None:
    """Whose turn it is. None if there is no fight, or if that character has left the scene."""
    fight = campaign.scene.fight
    return next((who for who in campaign.present if who.id == fight.turn), None) if fight else None


def coming(campaign: Campaign) -> list[Character]:
    """Those whose turns follow this one, once each."""
    fight = the_fight(campaign)
    had_turn = fight.had_turn
    this_round = [who for who in taking_turns(campaign, fight.round) if who not in had_turn]
    next_round = taking_turns(campaign, fight.round + 1)
    return [campaign.cast[who] for who in dict.fromkeys((*this_round, *next_round))]


def owing_death_saves(campaign: Campaign) -> list[Character]:
    """Those who began a turn dying, still are, and have not rolled since."""
    fight = campaign.scene.fight
    owing = fight.owe_death_saves if fight else ()
    return [who for who in campaign.present if who.id in owing and who.health.dying] if owing else []


def would_fight(campaign: Campaign) -> list[Character]:
    return [who for who in campaign.present if not who.vehicle and who.health.life != "dead"]


def bystanders(campaign: Campaign) -> frozenset[int]:
    """The ids of the friendly NPCs, who stay out of a new fight unless there is nobody else to fight."""
    talk = campaign.rules.talk
    friendly = talk.ladder[talk.ladder.index(talk.middle) + 1 :]
    others = [who for who in would_fight(campaign) if not who.with_party and not who.fallen]
    friends = frozenset(who.id for who in others if campaign.attitude(who) in friendly)
    return friends if len(friends) < len(others) else frozenset()


def could_come(campaign: Campaign) -> list[Character]:
    """The PCs in other scenes who could join a fight here."""
    return [pc for pc in campaign.pcs if pc.id in campaign.elsewhere and not pc.away and not pc.fallen]


def caught_unawares(campaign: Campaign) -> list[Character]:
    """Those from whom every enemy is hidden. They are surprised if a fight starts now."""
    able = would_fight(campaign)
    unaware = set()
    for with_party in (True, False):
        side = [who for who in able if who.with_party == with_party and not who.fallen]
        hidings = [campaign.position(enemy).hiding for enemy in campaign.enemies(side[0])] if side else []
        if hidings and all(hidings):
            noticers = {watcher for hiding in hidings if hiding for watcher in hiding.noticed}
            unaware |= {who.id for who in side} - noticers
    return [who for who in able if who.id in unaware]
