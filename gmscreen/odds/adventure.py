"""Each room's report in brief, so that a wall or a walkover stands out among them."""

from fractions import Fraction
from typing import Literal, NamedTuple

from gmscreen.model.campaign import Campaign
from gmscreen.odds.obstacles import report

WALL = Fraction(1, 4)
WALKOVER = Fraction(9, 10)


class RoomOdds(NamedTuple):
    verdict: Literal["nothing to roll", "refused", "a wall", "fair", "a walkover"]
    hardest: str = ""
    chance: Fraction | None = None  # of getting past the hardest obstacle
    typical: Fraction | None = None  # the typical PC's lowest chance


def room_odds(campaign: Campaign, scene: int) -> RoomOdds:
    rows = report(campaign, scene)
    if rows and rows[0].refused:
        return RoomOdds("refused", rows[0].name)
    if not rows or rows[0].chance is None:
        return RoomOdds("nothing to roll")
    chance = rows[0].chance
    typical = min((row.typical.chance for row in rows if row.typical), default=chance)
    fair = RoomOdds("fair", rows[0].name, chance, typical)
    if chance < WALL:
        return fair._replace(verdict="a wall")
    if min(chance, typical) >= WALKOVER:
        return fair._replace(verdict="a walkover")
    return fair
