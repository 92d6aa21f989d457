"""The order of a fight, as the players may know it."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.secrecy import secret_ids
from gmscreen.model.turns import coming, fighters, the_fight
from gmscreen.players import cards
from gmscreen.players.texts import comments_removed
from gmscreen.rules.health import DAMAGE_TAKEN

# The share of the hit points that is gone, and the word for it.
_WOUNDS = ((0.75, "badly hurt"), (0.5, "bloodied"), (0.25, "hurt"))


def _state(who: Character) -> str:
    """A character's health in a word. For an NPC it is only what anyone could see, and never a number."""
    if who.pc and who.health.life != "up":
        return who.health.life
    if who.fallen:
        return "down"
    taken = who.health.count(DAMAGE_TAKEN)
    most = who.body.max_hit_points
    if not taken or not most:
        return "hurt" if taken else ""
    return next((word for share, word in _WOUNDS if taken >= share * most), "scratched")


def least_damage_seen(who: Character) -> float:
    """The share of an NPC's hit points that its word in the order says is gone, at the least."""
    state = _state(who)
    return next((share for share, word in _WOUNDS if word == state), 0)


def _combatant(campaign: Campaign, who: Character) -> cards.CombatantRow:
    """A row of the order. Conditions are public, but not how long they last, nor ailments or the GM's own effects."""
    conditions = () if who.fallen else tuple(condition.name.lower() for condition in campaign.conditions(who))
    return cards.CombatantRow(who.name, _state(who), who.with_party, conditions)


@comments_removed
def order(campaign: Campaign) -> cards.OrderCard:
    """The card of the turn order. During a secret NPC's turn it already shows the next known character's."""
    fight = the_fight(campaign)
    everyone = [campaign.cast[fighter.who] for fighter in fighters(campaign)]
    secret = secret_ids(campaign)
    known = [who for who in everyone if who.id not in secret]
    turns = [who for who in known if who.id == fight.turn] + [who for who in coming(campaign) if who.id not in secret]
    places = [fighter.who for fighter in fight.order]
    round_number = fight.round
    if turns and turns[0].id != fight.turn:
        is_waiting = round_number == 0 and any(each.who == turns[0].id and each.surprised for each in fight.order)
        if is_waiting or places.index(turns[0].id) < places.index(fight.turn):
            round_number += 1
    following = [who.name for who in turns[1:] if who is not turns[0]]
    shown = tuple(_combatant(campaign, who) for who in known)
    if not turns:
        return cards.OrderCard(round_number, shown, "", "")
    hindrance = _state(turns[0]) if turns[0].fallen else campaign.hindrance(turns[0])
    return cards.OrderCard(round_number, shown, turns[0].name, following[0] if following else "", hindrance)
