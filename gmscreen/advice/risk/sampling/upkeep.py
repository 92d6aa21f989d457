"""What runs out and comes back in each of many fights: uses, and the hit points of those who regenerate."""

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Lineup
from gmscreen.advice.risk.sampling.lots import LOTS, Urn, lots_of, shares
from gmscreen.advice.risk.sampling.ranks import Ranks
from gmscreen.advice.risk.sampling.tables import Flags, Ints, MoveTables, where


class Supplies:
    """What is left of every counter of uses."""

    def __init__(self, lineup: Lineup, tables: MoveTables, fights: int, urn: Urn) -> None:
        self._tables = tables
        self._urn = urn
        supplies = lineup.supplies
        self._left = np.tile(np.array([each.left for each in supplies], np.int32), (fights, 1))
        self._most = np.array([each.most for each in supplies], np.int32)
        self._recharges = np.array([round(each.recharge * LOTS) for each in supplies])
        self._waits = {place: lots_of(shares(each.wait)) for place, each in enumerate(supplies) if each.wait}
        self._is_waited_for = np.array([bool(each.wait) for each in supplies], np.bool_)
        renewed = [
            [place for place, each in enumerate(supplies) if each.owner == who and (each.recharge or each.wait)]
            for who in range(tables.size)
        ]
        self._renewed = np.full((max(map(len, renewed)), tables.size), -1, np.intp)
        for who, places in enumerate(renewed):
            self._renewed[: len(places), who] = places

    def can_pay(self, rows: Ints, moves: Ints) -> Flags:
        fights = rows // self._tables.size
        able = np.ones(rows.size, np.bool_)
        for supplies, amounts in zip(self._tables.supplies, self._tables.amounts, strict=True):
            needed = amounts[moves]
            able &= (needed == 0) | (self._left[fights, supplies[moves]] >= needed)
        return able

    def pay(self, rows: Ints, moves: Ints) -> None:
        for supplies, amounts in zip(self._tables.supplies, self._tables.amounts, strict=True):
            paying = where(amounts.take(moves) > 0)
            fights = rows[paying] // self._tables.size
            spent = supplies[moves[paying]]
            self._left[fights, spent] -= amounts[moves[paying]]
            for supply, rounds in self._waits.items():
                waiting = fights[spent == supply]
                self._left[waiting, supply] = 1 - np.maximum(1, rounds[self._urn.lots(waiting.size)])

    def renew(self, rows: Ints, actors: Ints) -> None:
        """Rolls the recharges and counts down the waits of those whose turn starts."""
        for renewed in self._renewed:
            owning = where(renewed.take(actors) >= 0)
            if not owning.size:
                return
            fights = rows[owning] // self._tables.size
            supplies = renewed[actors[owning]]
            most = self._most[supplies]
            left = np.minimum(most, self._left[fights, supplies] + self._is_waited_for[supplies])
            is_refilled = self._urn.lots(owning.size) < self._recharges[supplies]
            self._left[fights, supplies] = np.where(is_refilled, most, left)


class Regrowth:
    """The regeneration of those who still stand."""

    def __init__(self, lineup: Lineup, ranks: Ranks, fights: int) -> None:
        self._ranks = ranks
        regenerations = [entrant.regeneration for entrant in lineup.entrants]
        self._amounts = np.array([each.amount for each in regenerations], np.int32)
        self._scars = np.array([each.scars for each in regenerations])
        self._is_had = bool(self._amounts.any())
        self._ceilings = np.tile(np.array([each.up_to for each in regenerations], np.int32), fights)
        self._temporary = np.tile(np.array([each.temporary for each in regenerations], np.int32), fights)
        self._last_seen = ranks.hit_points.copy()
        self._is_stopped = np.tile([each.is_stopped for each in regenerations], fights)

    def hinder(self, rows: Ints, victims: Ints, damage: NDArray[np.int32]) -> None:
        """Takes note of damage of a type that gets past regeneration."""
        scars = self._scars[victims]
        self._ceilings[rows + victims] -= damage * scars
        self._is_stopped[rows + victims] |= (damage > 0) & ~scars

    def heal(self, rows: Ints, actors: Ints) -> None:
        if not self._is_had:
            return
        healing = where(self._amounts.take(actors) > 0)
        rows = rows[healing]
        actors = actors[healing]
        cells = rows + actors
        before = self._ranks.hit_points[cells]
        self._temporary[cells] = np.maximum(0, self._temporary[cells] - (self._last_seen[cells] - before))
        ceilings = self._ceilings[cells] + self._temporary[cells]
        healed = np.minimum(ceilings, before + self._amounts[actors] * ~self._is_stopped[cells])
        self._ranks.hit_points[cells] = self._last_seen[cells] = np.maximum(before, healed)
        self._is_stopped[cells] = False
        self._ranks.move_back(rows, actors)
