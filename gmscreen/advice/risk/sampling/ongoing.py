"""Ongoing damage in each of many fights: taken as a turn starts, and saved against as it ends."""

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Lineup
from gmscreen.advice.risk.sampling.lots import LOTS, Urn, lots_of, shares
from gmscreen.advice.risk.sampling.ranks import Ranks
from gmscreen.advice.risk.sampling.tables import Ints, where
from gmscreen.advice.risk.sampling.upkeep import Regrowth


class OngoingDamage:
    """For each kind, how many more turns each fighter of each fight takes it."""

    def __init__(self, lineup: Lineup, ranks: Ranks, regrowth: Regrowth, fights: int, urn: Urn) -> None:
        kinds = lineup.ongoing
        size = len(lineup.entrants)
        self._ranks = ranks
        self._regrowth = regrowth
        self._urn = urn
        self._turns = np.zeros((len(kinds), fights * size), np.int8)
        self._lots = [np.stack([lots_of(shares(damage)) for damage in each.damage]) for each in kinds]
        self._saves = [np.round(np.array(each.chances_to_end) * LOTS) for each in kinds]
        self._stops = [np.array(each.stops_regeneration) for each in kinds]
        self._worst_first_by_type: dict[str, list[int]] = {}
        for kind in sorted(range(len(kinds)), key=lambda kind: -kinds[kind].mean):
            self._worst_first_by_type.setdefault(kinds[kind].type, []).append(kind)
        rows = np.arange(fights) * size
        for who, kind, turns, is_save_due in lineup.suffering:
            self._turns[kind, rows + who] = turns
            if is_save_due:
                self._save_against(kind, rows, np.full(fights, who))

    def inflict(self, cells: Ints, turns_by_kind: NDArray[np.int8]) -> None:
        """A shorter one never cuts a longer."""
        self._turns[:, cells] = np.maximum(self._turns[:, cells], turns_by_kind)

    def deal(self, rows: Ints, actors: Ints) -> None:
        """Of each type, only the worst is taken."""
        cells = rows + actors
        for kinds in self._worst_first_by_type.values():
            is_open = self._ranks.hit_points.take(cells) > 0
            for kind in kinds:
                suffers = self._turns[kind].take(cells) > 0
                self._turns[kind, cells[suffers]] -= 1
                taking = where(suffers & is_open)
                is_open &= ~suffers
                self._hurt(kind, rows[taking], actors[taking])

    def roll_saves(self, rows: Ints, actors: Ints) -> None:
        for kind in range(len(self._turns)):
            saving = where(self._turns[kind].take(rows + actors) > 0)
            self._save_against(kind, rows[saving], actors[saving])

    def _hurt(self, kind: int, rows: Ints, victims: Ints) -> None:
        damage = self._lots[kind][victims, self._urn.lots(rows.size)]
        self._ranks.hurt_out_of_order(rows, victims, damage)
        stopping = where(self._stops[kind][victims])
        self._regrowth.hinder(rows[stopping], victims[stopping], damage[stopping])

    def _save_against(self, kind: int, rows: Ints, who: Ints) -> None:
        has_saved = self._urn.lots(rows.size) < self._saves[kind][who]
        self._turns[kind, (rows + who)[has_saved]] = 0
