"""Where a character lands in the seating order when moved onto another's place."""

from gmscreen.features.cast.roster import Reseat
from gmscreen.model.campaign import Campaign


def neighbours(campaign: Campaign, who: int) -> tuple[int | None, int | None]:
    """The ids of those who sit just before and just after a character in the same scene."""
    order = [None, *(each for each in _order(campaign, who) if _is_beside(campaign, who, each)), None]
    if who not in order:
        return None, None
    place = order.index(who)
    return order[place - 1], order[place + 1]


def moved_onto(campaign: Campaign, who: int, other: int) -> Reseat | None:
    """The request that puts a character in another's place, or None if they are not in the same list."""
    order = _order(campaign, who)
    if who not in order or other not in order:
        return None
    place = order.index(other)
    if place > order.index(who):  # Moving down, it lands after the other.
        place += 1
    return Reseat(who, order[place] if place < len(order) else None)


def _order(campaign: Campaign, who: int) -> list[int]:
    """PCs are seated among the PCs, and NPCs among those of the live scene."""
    return [pc.id for pc in campaign.pcs] if campaign.cast[who].pc else list(campaign.scene.cast)


def _is_beside(campaign: Campaign, who: int, other: int) -> bool:
    return campaign.elsewhere.get(who) == campaign.elsewhere.get(other)
