"""Who is still standing in each of many fights, kept so that finding a victim takes no search."""

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Lineup
from gmscreen.advice.risk.sampling.lots import LOT_BITS
from gmscreen.advice.risk.sampling.tables import Flags, Ints, where

PARTY = 0
ENEMIES = 1


class Ranks:
    """Each side of each fight is a queue: the fallen, and then those standing, weakest first.

    The order holds only for a side whose attackers go for the weakest, and no other needs it. Arrays by fight and
    fighter are flat, and a *row* is where a fight's part of them starts: its number times the number of fighters.
    """

    def __init__(self, lineup: Lineup, fights: int) -> None:
        size = len(lineup.entrants)
        hit_points = np.array([entrant.hit_points for entrant in lineup.entrants], np.int32)
        self.side_of: Ints = (np.arange(size) >= lineup.party_size).astype(np.intp)
        queue = np.lexsort((hit_points, self.side_of))
        self.hit_points = np.tile(hit_points, fights)
        self._queue = np.tile(queue.astype(np.int8), fights)
        self._places = np.tile(np.argsort(queue).astype(np.int8), fights)
        self._ends: Ints = np.array([lineup.party_size, size], np.intp)
        self._fronts = np.zeros(fights * size, np.int8)  # at a row plus a side, the place of its first who stands
        self._fronts[ENEMIES::size] = lineup.party_size
        self.is_on: Flags = np.ones(fights * size, np.bool_)  # at a row, whether both sides still stand

    def weakest(self, rows: Ints, sides: Ints) -> Ints:
        return self._at(rows, self._fronts.take(rows + sides))

    def drawn(self, rows: Ints, sides: Ints, lots: NDArray[np.uint16]) -> Ints:
        """One of those standing, by lot. Lot 0 is the weakest."""
        fronts = self._fronts.take(rows + sides)
        return self._at(rows, fronts + (lots * (self._ends.take(sides) - fronts) >> LOT_BITS))

    def another(self, rows: Ints, first: Ints, lots: NDArray[np.uint16]) -> Ints:
        """A second of the same side, drawn likewise. It is the first again if that one stands alone."""
        sides = self.side_of[first]
        fronts = self._fronts.take(rows + sides)
        ends = self._ends[sides]
        places = fronts + (lots * (ends - fronts - 1) >> LOT_BITS)
        places += places >= self._places[rows + first]
        return self._at(rows, np.minimum(places, ends - 1))

    def hurt(self, rows: Ints, victims: Ints, damage: NDArray[np.int32]) -> None:
        """Deals damage to one who stands in each of these fights."""
        cells = rows + victims
        left = self.hit_points.take(cells) - damage
        self.hit_points[cells] = left
        dropped = where(left <= 0)
        if dropped.size:
            self._drop(rows[dropped], victims[dropped])

    def hurt_out_of_order(self, rows: Ints, victims: Ints, damage: NDArray[np.int32]) -> None:
        """The same for victims who may not be the weakest, and so may have to move up."""
        self.hit_points[rows + victims] -= damage
        self._move_up(rows, victims)
        dropped = where(self.hit_points[rows + victims] <= 0)
        self._drop(rows[dropped], victims[dropped])

    def _move_up(self, rows: Ints, who: Ints) -> None:
        while rows.size:
            ahead = self._at(rows, np.maximum(self._places[rows + who] - 1, self._fronts[rows + self.side_of[who]]))
            passed = where(self.hit_points[rows + ahead] > self.hit_points[rows + who])
            rows = rows[passed]
            who = who[passed]
            self._swap(rows, who, ahead[passed])

    def _drop(self, rows: Ints, victims: Ints) -> None:
        sides = self.side_of[victims]
        fronts = self._fronts.take(rows + sides)
        leaders = self._at(rows, fronts)
        if (behind := where(leaders != victims)).size:
            self._swap(rows[behind], victims[behind], leaders[behind])
        self._fronts[rows + sides] = fronts + 1
        self.is_on[rows] = fronts + 1 < self._ends[sides]

    def move_back(self, rows: Ints, who: Ints) -> None:
        """Puts each of these, who stand, behind those who are now weaker."""
        while rows.size:
            behind = self._at(rows, np.minimum(self._places[rows + who] + 1, self._ends[self.side_of[who]] - 1))
            passed = where(self.hit_points[rows + behind] < self.hit_points[rows + who])
            if not passed.size:
                return
            rows = rows[passed]
            who = who[passed]
            self._swap(rows, who, behind[passed])

    def _at(self, rows: Ints, places: NDArray[np.int8] | Ints) -> Ints:
        return self._queue.take(rows + places).astype(np.intp)

    def _swap(self, rows: Ints, these: Ints, those: Ints) -> None:
        here = self._places[rows + these]
        there = self._places[rows + those]
        self._queue[rows + here] = those
        self._queue[rows + there] = these
        self._places[rows + those] = here
        self._places[rows + these] = there
