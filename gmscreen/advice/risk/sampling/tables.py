"""A lineup's moves as arrays, so that one look-up serves every fight at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import BlowResult, Harm, Lineup, Stroke, Tactic
from gmscreen.advice.risk.sampling.lots import LOTS, lots_of, shares
from gmscreen.odds.spread import average

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

NOTHING = 0  # the move of one who has none ready
INFLICTS = 1 << 30  # This bit of a drawn damage says that the blow leaves its ongoing damage.
_NO_HARM = Harm((BlowResult(1, {0: 1}),))


def where(flags: Flags) -> Ints:
    """The places of those that are true. It is `np.flatnonzero` without the wrapping, which costs as much again."""
    return flags.nonzero()[0]


class _Harms:
    """Each distinct harm, numbered, with its tables."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, bool, bool], int] = {}
        self.lots: list[NDArray[np.int32]] = []
        self.first_lots: list[int] = []  # where each harm's table is in `lots`
        self.means: list[float] = []
        self.inflicting: list[float] = []  # the chance of it
        self.stops: list[bool] = []
        self.number(_NO_HARM, Stroke({}))

    def number(self, harm: Harm, stroke: Stroke) -> int:
        key = (id(harm), stroke.is_area, bool(stroke.ongoing))
        if key not in self._numbers:
            self._numbers[key] = len(self.means)
            self._add(harm, stroke)
        return self._numbers[key]

    def _add(self, harm: Harm, stroke: Stroke) -> None:
        """An area's table gives the table of a result, so that two victims can save apart and share the damage."""
        total = sum(each.ways for each in harm.results)
        results = [(each.ways / total, _marked(each) if stroke.ongoing else each.damage) for each in harm.results]
        if stroke.is_area:
            chances = [(len(self.lots) + place, share) for place, (share, _) in enumerate(results)]
            self.lots += [lots_of(shares(damage)) for _, damage in results]
        else:
            chances = [each for share, damage in results for each in shares(damage, share)]
        self.first_lots.append(len(self.lots) * LOTS)
        self.lots.append(lots_of(chances))
        self.means.append(harm.mean)
        self.inflicting.append(sum(each.ways for each in harm.results if each.inflicts) / total)
        self.stops.append(harm.stops_regeneration)


def _marked(result: BlowResult) -> dict[int, int]:
    return {amount | INFLICTS * result.inflicts: ways for amount, ways in result.damage.items()}


class Menu:
    """The moves that each fighter chooses among, for one kind of action."""

    def __init__(self, choices: Sequence[Sequence[int]], is_free: Flags) -> None:
        self.sizes: Ints = np.array([len(moves) for moves in choices], np.intp)
        self.moves: Ints = np.full((max(1, self.sizes.max()), len(choices)), NOTHING, np.intp)
        for who, moves in enumerate(choices):
            self.moves[: len(moves), who] = moves
        self.needs_choosing: Flags = (self.sizes > 1) | ~is_free[self.moves[0]]
        self.has_choices = bool(self.needs_choosing.any())


class PhaseMenus(NamedTuple):
    actions: Menu
    legendary: Menu
    legends: Ints  # those who have something on the legendary menu


class MoveTables:
    """Arrays by move, or by a move and its victim, which is the index `move * size + victim`."""

    def __init__(self, lineup: Lineup) -> None:
        self.size = len(lineup.entrants)
        owned = (move for entrant in lineup.entrants for each in entrant.moves for menu in each for move in menu)
        moves = [Tactic(()), *{id(move): move for move in owned}.values()]
        self._numbers = {id(move): number for number, move in enumerate(moves)}
        self._tabulate_strokes(lineup, moves)
        self._tabulate_costs(moves)
        self.phases = []
        for phase in zip(*(entrant.moves for entrant in lineup.entrants), strict=True):
            actions = self._menu(each.actions for each in phase)
            legendary = self._menu(each.legendary for each in phase)
            self.phases.append(PhaseMenus(actions, legendary, where(legendary.sizes > 0)))

    def _menu(self, by_fighter: Iterable[Sequence[Tactic]]) -> Menu:
        numbered = ([self._numbers[id(move)] for move in own] for own in by_fighter)
        return Menu([self._worth_having(own) for own in numbered], self.is_free)

    def _tabulate_strokes(self, lineup: Lineup, moves: Sequence[Tactic]) -> None:
        harms = _Harms()
        self.lengths: Ints = np.array([len(move.strokes) for move in moves], np.intp)
        self.longest = max(1, int(self.lengths.max()))
        numbers = np.zeros((self.longest, len(moves), self.size), np.intp)
        self.is_area: Flags = np.zeros((self.longest, len(moves)), np.bool_)
        self.ongoing_turns = np.zeros((self.longest, len(lineup.ongoing), len(moves)), np.int8)
        for number, move in enumerate(moves):
            for place, stroke in enumerate(move.strokes):
                for kind, turns in stroke.ongoing:
                    self.ongoing_turns[place, kind, number] = turns
                self.is_area[place, number] = stroke.is_area
                for victim, harm in stroke.harms.items():
                    numbers[place, number, victim] = harms.number(harm, stroke)
        self.lots = np.concatenate(harms.lots)
        self.first_lots: Ints = np.array(harms.first_lots, np.intp)[numbers].reshape(self.longest, -1)
        self.stops: Flags = np.array(harms.stops)[numbers].reshape(self.longest, -1)
        self.any_area = [bool(each.any()) for each in self.is_area]
        self.has_areas = any(self.any_area)
        self.has_stoppers = any(harms.stops)
        means = np.array(harms.means)[numbers] + np.array(harms.inflicting)[numbers] * self._ongoing_means(lineup)
        means /= np.array([move.price for move in moves])[:, None]
        self.worth = means.sum(axis=0)
        self.worth_on_second = (means * self.is_area[:, :, None]).sum(axis=0)

    def _ongoing_means(self, lineup: Lineup) -> NDArray[np.float64]:
        """One turn of what each stroke inflicts, by victim. It does not stack, so a blow is worth no more of it."""
        by_kind = np.array([[float(average(each)) for each in kind.damage] for kind in lineup.ongoing])
        means: NDArray[np.float64] = (self.ongoing_turns > 0).transpose(0, 2, 1) @ by_kind.reshape(-1, self.size)
        return means

    def _tabulate_costs(self, moves: Sequence[Tactic]) -> None:
        shape = (max(len(move.costs) for move in moves), len(moves))
        self.supplies: Ints = np.zeros(shape, np.intp)
        self.amounts: Ints = np.zeros(shape, np.intp)
        for number, move in enumerate(moves):
            for place, (supply, amount) in enumerate(move.costs):
                self.supplies[place, number] = supply
                self.amounts[place, number] = amount
        self.is_free: Flags = self.amounts.sum(axis=0) == 0

    def _worth_having(self, moves: Iterable[int]) -> list[int]:
        """Without those that a move which is always ready matches against everyone. Those that cost nothing lead."""
        kept: list[int] = []
        for move in sorted(moves, key=lambda move: (not self.is_free[move], -self.worth[move].sum())):
            if not any(self.is_free[other] and self._matches(other, move) for other in (NOTHING, *kept)):
                kept.append(move)
        return kept

    def _matches(self, move: int, other: int) -> bool:
        return all((worth[move] >= worth[other]).all() for worth in (self.worth, self.worth_on_second))
