"""Whose turn it is in each of many fights."""

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import OrderOfPlay
from gmscreen.advice.risk.sampling.lots import Urn, lots_of, shares
from gmscreen.advice.risk.sampling.ranks import Ranks
from gmscreen.advice.risk.sampling.tables import Ints, where


class Turns:
    """Each fight's order is a ring, from which the fallen are cut out, so that no step is wasted on them."""

    def __init__(self, order: OrderOfPlay, ranks: Ranks, fights: int, urn: Urn) -> None:
        size = len(order.ranking)
        self._ranks = ranks
        self._order = _rolled(order, fights, urn).ravel()
        self._following = np.tile(np.roll(np.arange(size, dtype=np.int8), -1), fights)

    def actors(self, rows: Ints, places: Ints | int) -> Ints:
        return self._order.take(rows + places).astype(np.intp)

    def after(self, rows: Ints, places: Ints) -> tuple[Ints, Ints]:
        """The next place in the order whose fighter stands, and that fighter."""
        following = self._following.take(rows + places).astype(np.intp)
        actors = self.actors(rows, following)
        fallen = where(self._ranks.hit_points.take(rows + actors) <= 0)
        while fallen.size:
            these = rows[fallen]
            further = self._following[these + following[fallen]]
            self._following[these + places[fallen]] = further
            following[fallen] = further
            actors[fallen] = self._order[these + further]
            fallen = fallen[self._ranks.hit_points[these + actors[fallen]] <= 0]
        return following, actors


def _rolled(order: OrderOfPlay, fights: int, urn: Urn) -> NDArray[np.int8]:
    """Who has each place in the order, by fight and place."""
    size = len(order.ranking)
    ranking = np.array(order.ranking, np.int8)
    if not order.rolls:
        return np.tile(ranking, (fights, 1))
    keys = np.empty((fights, size), np.int32)
    for roll in order.rolls:
        totals = lots_of(shares(roll.totals)).take(urn.lots(fights))
        for who, added in roll.sharers.items():
            keys[:, who] = order.ranking.index(who) - (totals + added) * size
    keys.sort()
    return ranking.take(keys % size)
