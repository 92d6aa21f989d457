"""Whom an attacker aims at, and the attacks of her stat block as rolls against that target."""

from gmscreen.features.fight.attacks import Attack
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import hidden_from
from gmscreen.prose.actions import first_attack
from gmscreen.prose.attacks import WrittenAttack


def foes(campaign: Campaign, who: Character) -> list[Character]:
    """The enemies whom she sees, then those who are hidden from her, then those who are down but not dead."""
    seen = _seen_enemies(campaign, who)
    hidden = [enemy for enemy in campaign.enemies(who) if enemy not in seen]
    others = (other for other in campaign.present if other.with_party != who.with_party)
    down = [other for other in others if other.fallen and other.health.life != "dead"]
    return [*seen, *hidden, *down]


def aimed(campaign: Campaign, who: Character, written: WrittenAttack, target: Character | None) -> Attack:
    at = target.id if target else None
    defence = written.defence if written.defence in campaign.rules.defences else "AC"
    return Attack(
        who.id,
        written.name,
        written.bonus,
        at=at,
        defence=defence,
        damage=written.damage,
        touch=written.touch,
        ranged=written.ranged,
    )


def opening_attack(campaign: Campaign, who: Character, chosen: int | None) -> Attack | None:
    """Her first attack, at the chosen target while that one is up and in her sight. None if she sees no enemy."""
    written = first_attack(who.block)
    seen = _seen_enemies(campaign, who)
    if written is None or not seen:
        return None
    return aimed(campaign, who, written, next((enemy for enemy in seen if enemy.id == chosen), seen[0]))


def _seen_enemies(campaign: Campaign, who: Character) -> list[Character]:
    return [enemy for enemy in campaign.enemies(who) if who not in hidden_from(campaign, enemy)]
