"""Many fights, played side by side. One step is one place in the turn order, whoever has it in each fight."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Lineup, TurnOrder
from gmscreen.advice.risk.sampling.ranks import PARTY, Ranks
from gmscreen.advice.risk.sampling.tables import LOTS, NOTHING, Flags, Ints, Menu, MoveTables, lots_of, shares
from gmscreen.advice.risk.sampling.upkeep import Regrowth, Supplies


class Endings(NamedTuple):
    rounds: Ints  # by fight, how many rounds it took. 0 is a stalemate.
    is_down: Flags  # by fight and fighter


class _Aim(NamedTuple):
    """One action in each of some fights."""

    rows: Ints
    moves: Ints
    victims: Ints
    seconds: Ints  # whom an area also catches. It is the victim again where there is nobody else.

    def only(self, places: Ints) -> "_Aim":
        return _Aim(self.rows[places], self.moves[places], self.victims[places], self.seconds[places])


def _turn_orders(order: TurnOrder, fights: int, random: np.random.Generator) -> NDArray[np.int8]:
    """Who has each place in the order, by place and fight."""
    size = len(order.ranking)
    ranking = np.array(order.ranking, np.int8)
    if not order.rolls:
        return np.repeat(ranking[:, None], fights, axis=1)
    keys = np.empty((size, fights), np.int32)
    for roll in order.rolls:
        totals = lots_of(shares(roll.totals))[random.integers(LOTS, size=fights)]
        for who, added in roll.sharers.items():
            keys[who] = order.ranking.index(who) - (totals + added) * size
    by_fight = np.ascontiguousarray(keys.T)
    by_fight.sort()
    return np.ascontiguousarray(ranking[by_fight % size].T)


class Fights:
    """So many fights from one lineup. `check` is called at every step, and may raise to end them."""

    def __init__(
        self, lineup: Lineup, tables: MoveTables, fights: int, seed: int, *, gang_up: bool, check: Callable[[], None]
    ) -> None:
        self._order = lineup.order
        self._tables = tables
        self._fights = fights
        self._gang_up = gang_up
        self._check = check
        self._random = np.random.default_rng(seed)
        self._ranks = Ranks(lineup, fights)
        self._supplies = Supplies(lineup, tables, fights, self._random)
        self._regrowth = Regrowth(lineup, self._ranks, fights)
        self._foes = 1 - self._ranks.side_of
        self._legends = np.flatnonzero(tables.legendary_actions.sizes)

    def play(self, most_rounds: int) -> Endings:
        size = self._tables.size
        orders = _turn_orders(self._order, self._fights, self._random)
        rounds = np.zeros(self._fights, np.intp)
        going = np.arange(self._fights)
        for count in range(1, most_rounds + 1):
            rows = going * size
            sitting_out = self._open(rows) if count == 1 else None
            for actors in orders:
                self._turn(rows, actors[going].astype(np.intp), sitting_out)
            is_on = self._ranks.is_on[rows]
            rounds[going[~is_on]] = count
            going = going[is_on]
            if not going.size:
                break
        return Endings(rounds, self._ranks.hit_points.reshape(-1, size) <= 0)

    def _open(self, rows: Ints) -> Flags:
        """Finishes a turn that has started already, and returns who has no more turn in the first round."""
        sitting_out = np.zeros(self._tables.size, np.bool_)
        sitting_out[list(self._order.sitting_out)] = True
        if self._order.acting is not None:
            sitting_out[self._order.acting] = True
            self._take_actions(rows, np.full(rows.size, self._order.acting))
        return sitting_out

    def _turn(self, rows: Ints, actors: Ints, sitting_out: Flags | None) -> None:
        self._check()
        can_act = self._can_act(rows, actors)
        if sitting_out is not None:
            can_act &= ~sitting_out[actors]
        acting = np.flatnonzero(can_act)
        if acting.size:
            rows = rows[acting]
            actors = actors[acting]
            self._supplies.renew(rows, actors)
            self._regrowth.heal(rows, actors)
            self._take_actions(rows, actors)

    def _can_act(self, rows: Ints, actors: Ints) -> Flags:
        return (self._ranks.hit_points.take(rows + actors) > 0) & self._ranks.is_on.take(rows)

    def _take_actions(self, rows: Ints, actors: Ints) -> None:
        tables = self._tables
        self._act(tables.actions, rows, actors)
        for legend in self._legends:
            self._check()
            legends = np.full(rows.size, legend)
            able = np.flatnonzero(self._can_act(rows, legends) & (actors != legend))
            self._act(tables.legendary_actions, rows[able], legends[able])

    def _act(self, menu: Menu, rows: Ints, actors: Ints) -> None:
        aim = _Aim(rows, menu.moves[0][actors], *self._victims(rows, self._foes[actors]))
        if menu.needs_choosing.any():
            choosing = np.flatnonzero(menu.needs_choosing[actors])
            aim.moves[choosing] = self._best_ready(menu, actors[choosing], aim.only(choosing))
            self._supplies.pay(rows[choosing], aim.moves[choosing])
        for place in range(len(self._tables.is_area)):
            if place:
                aim = self._carried_on(aim, place)
            if not aim.rows.size:
                return
            self._strike(aim, place)

    def _victims(self, rows: Ints, sides: Ints) -> tuple[Ints, Ints]:
        ranks = self._ranks
        victims = ranks.weakest(rows, sides) if self._gang_up else ranks.drawn(rows, sides, self._luck(sides))
        return victims, ranks.another(rows, victims, self._luck(sides)) if self._tables.has_areas else victims

    def _luck(self, sides: Ints) -> NDArray[np.float64]:
        """What picks a victim from each side: 0, for the weakest, unless enemies spread their blows on the party."""
        if self._gang_up:
            return np.zeros(sides.size)
        luck: NDArray[np.float64] = self._random.random(sides.size) * (sides == PARTY)
        return luck

    def _best_ready(self, menu: Menu, actors: Ints, aim: _Aim) -> Ints:
        tables = self._tables
        best = np.full(actors.size, NOTHING, np.intp)
        most = np.zeros(actors.size)
        for place, choices in enumerate(menu.moves):
            having = np.flatnonzero(menu.sizes[actors] > place)
            rows, _, victims, seconds = aim.only(having)
            moves = choices[actors[having]]
            worth = tables.worth[moves, victims]
            if tables.has_areas:
                worth += tables.worth_on_second[moves, seconds] * (seconds != victims)
            better = np.flatnonzero((worth > most[having]) & self._supplies.can_pay(rows, moves))
            best[having[better]] = moves[better]
            most[having[better]] = worth[better]
        return best

    def _carried_on(self, aim: _Aim, place: int) -> _Aim:
        """The actions that have a stroke at this place, moved on from victims who have dropped."""
        self._check()
        ranks = self._ranks
        aim = aim.only(np.flatnonzero((self._tables.lengths[aim.moves] > place) & ranks.is_on[aim.rows]))
        moving = np.flatnonzero(ranks.hit_points[aim.rows + aim.victims] <= 0)
        aim.victims[moving], aim.seconds[moving] = self._victims(aim.rows[moving], ranks.side_of[aim.victims[moving]])
        if self._tables.has_areas:
            moving = np.flatnonzero(ranks.hit_points[aim.rows + aim.seconds] <= 0)
            victims = aim.victims[moving]
            aim.seconds[moving] = ranks.another(aim.rows[moving], victims, self._luck(ranks.side_of[victims]))
        return aim

    def _strike(self, aim: _Aim, place: int) -> None:
        pairs = aim.moves * self._tables.size + aim.victims
        drawn = self._draw(place, pairs)
        if not self._tables.has_areas:
            self._hurt(place, aim.rows, aim.victims, pairs, drawn)
            return
        areas = np.flatnonzero(self._tables.is_area[place][aim.moves])
        dice = self._random.integers(LOTS, size=areas.size)
        drawn[areas] = self._tables.lots[drawn[areas] * LOTS + dice]
        self._hurt(place, aim.rows, aim.victims, pairs, drawn)
        has_second = aim.seconds[areas] != aim.victims[areas]
        self._catch_second(aim.only(areas[has_second]), place, dice[has_second])

    def _catch_second(self, aim: _Aim, place: int, dice: Ints) -> None:
        """An area's second victim has a fate of its own, and the first one's dice."""
        pairs = aim.moves * self._tables.size + aim.seconds
        self._hurt(place, aim.rows, aim.seconds, pairs, self._tables.lots[self._draw(place, pairs) * LOTS + dice])
        standing = np.flatnonzero(self._ranks.hit_points[aim.rows + aim.victims] > 0)
        self._ranks.move_back(aim.rows[standing], aim.victims[standing])

    def _draw(self, place: int, pairs: Ints) -> NDArray[np.int32]:
        lots = self._random.integers(LOTS, size=pairs.size, dtype=np.uint16)
        drawn: NDArray[np.int32] = self._tables.lots.take(self._tables.first_lots[place].take(pairs) + lots)
        return drawn

    def _hurt(self, place: int, rows: Ints, victims: Ints, pairs: Ints, damage: NDArray[np.int32]) -> None:
        self._ranks.hurt(rows, victims, damage)
        if self._tables.has_stoppers:
            stopping = np.flatnonzero(self._tables.stops[place][pairs])
            self._regrowth.hinder(rows[stopping], victims[stopping], damage[stopping])
