"""A front is the opponents who use one skill. They roll once, however many roll against them.

All that matters of them is the best roll among them and, where a coin breaks a tie, how many share it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.engine.plan import Attempt
from gmscreen.odds.spread import gather
from gmscreen.rules.check import Check
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet

Rank = tuple[int, ...]  # a side as the rule set compares it: the total, and then whatever breaks a tie


class Best(Record, frozen=True, order=True):
    rank: Rank
    sharing: int


class Hurdle(NamedTuple):
    """What a roller must clear: the place of her lowest total that can win, and the coins that it must then win."""

    place: int
    tosses: int

    def with_another(self, other: "Hurdle") -> "Hurdle":
        if self.place == other.place:
            return Hurdle(self.place, self.tosses + other.tosses)
        return max(self, other)


NO_HURDLE = Hurdle(0, 0)


class Front:
    def __init__(self, rules: RuleSet, opponents: Sequence[tuple[Attempt, dict[int, int]]], against: str) -> None:
        """Each opponent comes with the spread of its totals. `against` is the rollers' skill."""
        self._rules = rules
        self.first, _ = opponents[0]
        self._best = {Best((), 0): 1}
        for attempt, totals in opponents:
            ranks = map(rules.rank, attempt.check.sides(totals, against))
            self._best = self._joined_by(dict(zip(ranks, totals.values(), strict=True)))
        self.size = sum(self._best.values())
        # Weights are scaled by this, so that a share of coin tosses is still a whole number.
        self.coins = 2 ** max(best.sharing for best in self._best) if rules.coin_on_tie else 1

    def _joined_by(self, newcomer: dict[Rank, int]) -> dict[Best, int]:
        """The best, with one more opponent. Walking up the ranks with running sums keeps a crowd linear.

        The best is 15 afterwards if the newcomer rolls 15 and the others less, or they had 15 and it rolls less, or
        both are 15, when one more shares it.
        """
        held: dict[Rank, dict[int, int]] = {}
        for earlier, weight in self._best.items():
            held.setdefault(earlier.rank, {})[earlier.sharing] = weight
        one_more = 1 if self._rules.coin_on_tie else 0
        best = {}
        others_below = 0
        newcomer_below = 0
        for rank in sorted(held.keys() | newcomer.keys()):
            newcomer_here = newcomer.get(rank, 0)
            ways = [(1, newcomer_here * others_below)]
            for sharing, weight in held.get(rank, {}).items():
                ways += [(sharing, weight * newcomer_below), (sharing + one_more, weight * newcomer_here)]
                others_below += weight
            newcomer_below += newcomer_here
            for sharing, weight in gather(ways).items():
                best[Best(rank, sharing)] = weight
        return best

    def _ranks(self, check: Check, totals: Sequence[int]) -> list[Rank]:
        return list(map(self._rules.rank, check.sides(totals, self.first.check.skill, self.first.who.id)))

    def wins(self, check: Check, rising_totals: Sequence[int]) -> list[int]:
        """For each total, the weight with which it beats them all, out of `coins * size`."""
        order = sorted(self._best.items())
        place = 0
        below = 0
        wins = []
        for rank in self._ranks(check, rising_totals):
            tied = 0
            level = 0
            while place < len(order) and order[place][0].rank <= rank:
                best, weight = order[place]
                if best.rank < rank:
                    below += weight
                else:
                    level += weight
                    tied += weight * (self.coins >> best.sharing) if self._rules.coin_on_tie else 0
                place += 1
            wins.append(below * self.coins + tied)
            below += level
        return wins

    def hurdles(self, rollers: Sequence[tuple[Attempt, list[int]]]) -> dict[tuple[Hurdle, ...], int]:
        """The spread of what these rollers must clear. Each comes with her totals, rising."""
        ranks = [self._ranks(attempt.check, totals) if attempt.meets(self.first) else [] for attempt, totals in rollers]
        return gather((tuple(self._hurdle(own, best) for own in ranks), weight) for best, weight in self._best.items())

    def _hurdle(self, rising: Sequence[Rank], best: Best) -> Hurdle:
        if not self._rules.coin_on_tie:
            return Hurdle(bisect_right(rising, best.rank), 0)
        place = bisect_left(rising, best.rank)
        ties = place < len(rising) and rising[place] == best.rank
        return Hurdle(place, best.sharing if ties else 0)
