"""Each room's report in brief, so that a wall or a walkover stands out among them."""

from fractions import Fraction
from typing import Literal, NamedTuple

from gmscreen.advice.obstacles import report
from gmscreen.model.campaign import Campaign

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
    rated = [row for row in rows if row.typical]
    # A sneak and a talk are each only one way past the cast, so they count only in a room with nothing else.
    deciding = [row for row in rated if row.part not in ("sneak", "talk")] or rated[-1:]
    if not deciding or deciding[0].chance is None:
        return RoomOdds("nothing to roll")
    chance = deciding[0].chance
    typical = min(row.typical.chance for row in deciding if row.typical)
    fair = RoomOdds("fair", deciding[0].name, chance, typical)
    if chance < WALL:
        return fair._replace(verdict="a wall")
    if min(chance, typical) >= WALKOVER:
        return fair._replace(verdict="a walkover")
    return fair
