"""Many fights, played side by side. One step is the next turn of every fight, whoever has it there."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Lineup
from gmscreen.advice.risk.sampling.lots import LOTS, Urn
from gmscreen.advice.risk.sampling.ongoing import OngoingDamage
from gmscreen.advice.risk.sampling.ranks import PARTY, Ranks
from gmscreen.advice.risk.sampling.tables import INFLICTS, NOTHING, Flags, Ints, Menu, MoveTables, PhaseMenus, where
from gmscreen.advice.risk.sampling.turns import Turns
from gmscreen.advice.risk.sampling.upkeep import Regrowth, Supplies


class Endings(NamedTuple):
    rounds: Ints  # by fight, how many rounds it took. 0 is a stalemate.
    is_down: Flags  # by fight and fighter


class _Aim(NamedTuple):
    """One action in each of some fights."""

    rows: Ints
    moves: Ints
    victims: Ints

    def only(self, places: Ints) -> "_Aim":
        return _Aim(self.rows.take(places), self.moves.take(places), self.victims.take(places))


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
        self._urn = Urn(seed)
        self._ranks = Ranks(lineup, fights)
        self._turns = Turns(lineup.order, self._ranks, fights, self._urn)
        self._supplies = Supplies(lineup, tables, fights, self._urn)
        self._regrowth = Regrowth(lineup, self._ranks, fights)
        self._foes = 1 - self._ranks.side_of
        self._ongoing = OngoingDamage(lineup, self._ranks, self._regrowth, fights, self._urn)
        self._has_ongoing = bool(lineup.ongoing)

    def play(self, most_rounds: int) -> Endings:
        size = self._tables.size
        rows = np.arange(self._fights) * size
        rounds = self._play_opening(rows)
        places = np.full(rows.size, size - 1)
        lengths = np.zeros(rows.size, np.intp)
        while rows.size:
            is_on = self._ranks.is_on.take(rows)
            if not is_on.all():
                ended = where(~is_on)
                lengths[rows[ended] // size] = rounds[ended]
                rows, places, rounds = _only(where(is_on), rows, places, rounds)
            following, actors = self._turns.after(rows, places)
            rounds += following <= places
            places = following
            if rounds.max(initial=0) > most_rounds:
                rows, places, rounds, actors = _only(where(rounds <= most_rounds), rows, places, rounds, actors)
            these, actors = self._start_turn(rows, actors)
            self._take_actions(self._tables.phases[0], these, actors)
        return Endings(lengths, self._ranks.hit_points.reshape(-1, size) <= 0)

    def _play_opening(self, rows: Ints) -> Ints:
        """Plays the turns that are laid out one by one, and gives the round that each fight has reached."""
        order = self._order
        has_turn = ~np.isin(np.arange(self._tables.size), list(order.surprised))
        rounds = np.full(rows.size, order.opening_rounds)
        going = rows
        for turn in order.opening:
            actors = self._turns.actors(going, turn.place)
            acting = _only(where(has_turn[actors] & self._can_act(going, actors)), going, actors)
            these, actors = acting if turn.has_begun else self._start_turn(*acting)
            self._take_actions(self._tables.phases[turn.phase], these, actors, turn.took_legendary)
            is_on = self._ranks.is_on.take(going)
            rounds[going[~is_on] // self._tables.size] = turn.round
            going = going[is_on]
        return rounds

    def _start_turn(self, rows: Ints, actors: Ints) -> list[Ints]:
        """Gives the rows and the actors again, without those whom ongoing damage has felled."""
        self._supplies.renew(rows, actors)
        self._regrowth.heal(rows, actors)
        if not self._has_ongoing:
            return [rows, actors]
        self._ongoing.deal(rows, actors)
        return _only(where(self._can_act(rows, actors)), rows, actors)

    def _can_act(self, rows: Ints, actors: Ints) -> Flags:
        return (self._ranks.hit_points.take(rows + actors) > 0) & self._ranks.is_on.take(rows)

    def _take_actions(self, menus: PhaseMenus, rows: Ints, actors: Ints, took_legendary: Collection[int] = ()) -> None:
        """The actor's own, then each legendary one that may follow it, and then the saves of the turn's end."""
        self._act(menus.actions, rows, actors)
        for legend in menus.legends:
            if legend not in took_legendary:
                legends = np.full(rows.size, legend)
                able = self._can_act(rows, legends) & (actors != legend)
                self._act(menus.legendary, *_only(where(able), rows, legends))
        self._ongoing.roll_saves(rows, actors)

    def _act(self, menu: Menu, rows: Ints, actors: Ints) -> None:
        self._check()
        if not rows.size:
            return
        aim = _Aim(rows, menu.moves[0].take(actors), self._victims(rows, self._foes.take(actors)))
        if menu.has_choices and (choosing := where(menu.needs_choosing.take(actors))).size:
            moves = self._best_ready(menu, actors[choosing], rows[choosing], aim.victims[choosing])
            aim.moves[choosing] = moves
            self._supplies.pay(rows[choosing], moves)
        for place in range(self._tables.longest):
            if place:
                aim = self._carried_on(aim, place)
            if not aim.rows.size:
                return
            self._strike(aim, place)

    def _victims(self, rows: Ints, sides: Ints) -> Ints:
        if self._gang_up:
            return self._ranks.weakest(rows, sides)
        return self._ranks.drawn(rows, sides, self._picks(sides))

    def _seconds(self, rows: Ints, victims: Ints) -> Ints:
        """Whom an area also catches. It is the victim again where there is nobody else."""
        return self._ranks.another(rows, victims, self._picks(self._ranks.side_of.take(victims)))

    def _picks(self, sides: Ints) -> NDArray[np.uint16]:
        """The lot that picks from each side: 0, for the weakest, unless enemies spread their blows on the party."""
        if self._gang_up:
            return np.zeros(sides.size, np.uint16)
        picks: NDArray[np.uint16] = self._urn.lots(sides.size) * (sides == PARTY)
        return picks

    def _best_ready(self, menu: Menu, actors: Ints, rows: Ints, victims: Ints) -> Ints:
        tables = self._tables
        seconds = self._seconds(rows, victims) if tables.has_areas else victims
        best = np.full(actors.size, NOTHING, np.intp)
        most = np.zeros(actors.size)
        for choices in menu.moves[: menu.sizes.take(actors).max()]:
            moves = choices.take(actors)
            worth = tables.worth.take(moves * tables.size + victims)
            if tables.has_areas:
                worth += tables.worth_on_second.take(moves * tables.size + seconds) * (seconds != victims)
            is_better = (worth > most) & self._supplies.can_pay(rows, moves)
            np.putmask(best, is_better, moves)
            np.putmask(most, is_better, worth)
        return best

    def _carried_on(self, aim: _Aim, place: int) -> _Aim:
        """The actions that have a stroke at this place, moved on from victims who have dropped."""
        ranks = self._ranks
        aim = aim.only(where((self._tables.lengths.take(aim.moves) > place) & ranks.is_on.take(aim.rows)))
        moving = where(ranks.hit_points.take(aim.rows + aim.victims) <= 0)
        if moving.size:
            aim.victims[moving] = self._victims(aim.rows[moving], ranks.side_of.take(aim.victims[moving]))
        return aim

    def _strike(self, aim: _Aim, place: int) -> None:
        drawn = self._draw(aim, place)
        if not self._tables.any_area[place] or not (areas := where(self._tables.is_area[place].take(aim.moves))).size:
            self._hurt(aim, place, drawn)
            return
        firsts = aim.only(areas)
        seconds = firsts._replace(victims=self._seconds(firsts.rows, firsts.victims))
        dice = self._urn.lots(areas.size)
        drawn[areas] = self._tables.lots.take(drawn[areas] * LOTS + dice)
        self._hurt(aim, place, drawn)
        caught = where(seconds.victims != firsts.victims)
        self._catch(seconds.only(caught), place, dice[caught])
        standing = where(self._ranks.hit_points.take(firsts.rows + firsts.victims) > 0)
        self._ranks.move_back(firsts.rows[standing], firsts.victims[standing])

    def _catch(self, aim: _Aim, place: int, dice: NDArray[np.uint16]) -> None:
        """An area's second victim has d20s of its own, and the first one's dice."""
        self._hurt(aim, place, self._tables.lots.take(self._draw(aim, place) * LOTS + dice))

    def _draw(self, aim: _Aim, place: int) -> NDArray[np.int32]:
        """The damage of each stroke or, for an area, the number of its result's table."""
        tables = self._tables
        first_lots = tables.first_lots[place].take(aim.moves * tables.size + aim.victims)
        drawn: NDArray[np.int32] = tables.lots.take(first_lots + self._urn.lots(first_lots.size))
        return drawn

    def _hurt(self, aim: _Aim, place: int, damage: NDArray[np.int32]) -> None:
        tables = self._tables
        if self._has_ongoing:
            struck = aim.only(where(damage >= INFLICTS))
            self._ongoing.inflict(struck.rows + struck.victims, tables.ongoing_turns[place][:, struck.moves])
            damage = damage & (INFLICTS - 1)
        self._ranks.hurt(aim.rows, aim.victims, damage)
        if tables.has_stoppers:
            stopping = where(tables.stops[place].take(aim.moves * tables.size + aim.victims))
            self._regrowth.hinder(aim.rows[stopping], aim.victims[stopping], damage[stopping])


def _only(places: Ints, *arrays: Ints) -> list[Ints]:
    return [each.take(places) for each in arrays]
