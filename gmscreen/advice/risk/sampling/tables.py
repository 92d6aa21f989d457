"""A lineup's moves as arrays, so that one look-up serves every fight at once."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Harm, Lineup, Tactic
from gmscreen.advice.risk.sampling.lots import LOTS, lots_of, shares

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

NOTHING = 0  # the move of one who has none ready
_NO_HARM = Harm(((1, {0: 1}),))


def where(flags: Flags) -> Ints:
    """The places of those that are true. It is `np.flatnonzero` without the wrapping, which costs as much again."""
    return flags.nonzero()[0]


class _Harms:
    """Each distinct harm, numbered, with its tables."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, bool], int] = {}
        self.lots: list[NDArray[np.int32]] = []
        self.first_lots: list[int] = []  # where each harm's table is in `lots`
        self.means: list[float] = []
        self.stops: list[bool] = []
        self.number(_NO_HARM, is_area=False)

    def number(self, harm: Harm, *, is_area: bool) -> int:
        key = (id(harm), is_area)
        if key not in self._numbers:
            self._numbers[key] = len(self.means)
            self._add(harm, is_area)
        return self._numbers[key]

    def _add(self, harm: Harm, is_area: bool) -> None:
        """An area's table gives the table of a fate, so that two victims can save apart and share the damage."""
        total = sum(ways for ways, _ in harm.by_fate)
        chances = [each for ways, damage in harm.by_fate for each in shares(damage, ways / total)]
        if is_area:
            fates = [(len(self.lots) + place, ways / total) for place, (ways, _) in enumerate(harm.by_fate)]
            self.lots += [lots_of(shares(damage)) for _, damage in harm.by_fate]
        self.first_lots.append(len(self.lots) * LOTS)
        self.lots.append(lots_of(fates if is_area else chances))
        self.means.append(sum(amount * chance for amount, chance in chances))
        self.stops.append(harm.stops_regeneration)


class Menu:
    """The moves that each fighter chooses among, for one kind of action."""

    def __init__(self, choices: Sequence[Sequence[int]], is_free: Flags) -> None:
        self.sizes: Ints = np.array([len(moves) for moves in choices], np.intp)
        self.moves: Ints = np.full((max(1, self.sizes.max()), len(choices)), NOTHING, np.intp)
        for who, moves in enumerate(choices):
            self.moves[: len(moves), who] = moves
        self.needs_choosing: Flags = (self.sizes > 1) | ~is_free[self.moves[0]]
        self.has_choices = bool(self.needs_choosing.any())


class MoveTables:
    """Arrays by move, or by a move and its victim, which is the index `move * size + victim`."""

    def __init__(self, lineup: Lineup) -> None:
        self.size = len(lineup.entrants)
        moves = [Tactic(())]
        numbered = []
        for entrant in lineup.entrants:
            own = []
            for menu in (entrant.moves, entrant.legendary_moves, entrant.first_moves or ()):
                own.append(range(len(moves), len(moves) + len(menu)))
                moves += menu
            if entrant.first_moves is None:
                own[-1] = own[0]
            numbered.append(own)
        self._tabulate_strokes(moves)
        self._tabulate_costs(moves)
        self.actions, self.legendary_actions, self.first_actions = (
            Menu([self._worth_having(own) for own in menu], self.is_free) for menu in zip(*numbered, strict=True)
        )

    def _tabulate_strokes(self, moves: Sequence[Tactic]) -> None:
        harms = _Harms()
        self.lengths: Ints = np.array([len(move.strokes) for move in moves], np.intp)
        self.longest = max(1, int(self.lengths.max()))
        numbers = np.zeros((self.longest, len(moves), self.size), np.intp)
        self.is_area: Flags = np.zeros((self.longest, len(moves)), np.bool_)
        for number, move in enumerate(moves):
            for place, stroke in enumerate(move.strokes):
                self.is_area[place, number] = stroke.is_area
                for victim, harm in stroke.harms.items():
                    numbers[place, number, victim] = harms.number(harm, is_area=stroke.is_area)
        self.lots = np.concatenate(harms.lots)
        self.first_lots: Ints = np.array(harms.first_lots, np.intp)[numbers].reshape(self.longest, -1)
        self.stops: Flags = np.array(harms.stops)[numbers].reshape(self.longest, -1)
        self.any_area = [bool(each.any()) for each in self.is_area]
        self.has_areas = any(self.any_area)
        self.has_stoppers = any(harms.stops)
        means = np.array(harms.means)[numbers] / np.array([move.price for move in moves])[:, None]
        self.worth = means.sum(axis=0)
        self.worth_on_second = (means * self.is_area[:, :, None]).sum(axis=0)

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
