"""A front is the opponents who use one skill. They roll once, however many roll against them.

All that matters of them is the best roll among them and, where a coin breaks a tie, how many share it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from operator import add, ge, le
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.plan import Attempt
from gmscreen.errors import Refusal
from gmscreen.odds.spread import gather
from gmscreen.rules.check import Check, Side
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet

# How a natural 1 or 20 decides a contest (-1, 0 or 1), and then the total. A higher throw is a better one.
Throw = tuple[int, int]
Rank = tuple[int, ...]  # a side as the rule set compares it: the total, and then whatever breaks a tie
_Held = dict[Rank, dict[int, int]]  # the weight of each best rank, by how many share it


class Best(Record, frozen=True, order=True):
    rank: Rank
    sharing: int


class Hurdle(NamedTuple):
    """What a roller must clear: the place of the lowest throw that can win, and the coins that it must then win."""

    place: int
    tosses: int


NO_HURDLE = Hurdle(0, 0)
Cases = dict[tuple[Hurdle, ...], int]  # a spread of hurdles, one for each roller
_Tosses = dict[tuple[int, ...], int]  # a spread of the tosses that each roller must win


def with_both(first: Cases, second: Cases) -> Cases:
    """What the rollers must clear to beat two fronts: the higher hurdle, or the tosses of both if they are level.

    Tosses at the lower hurdle are forgotten before the cases are paired, which leaves few pairs even in a crowd.
    """
    rollers = len(next(iter(first)))
    firsts = _by_places(first)
    seconds = _by_places(second)
    steps = (len(firsts) * len(second) + len(seconds) * len(first)) * rollers // 2
    _check_steps(steps)
    pairs = []
    for first_places, first_tosses in firsts.items():
        for second_places, second_tosses in seconds.items():
            own = _only(first_tosses, list(map(ge, first_places, second_places)))
            other = _only(second_tosses, list(map(le, first_places, second_places)))
            pairs.append((tuple(map(max, first_places, second_places)), own, other))
    _check_steps(sum(len(own) * len(other) for _, own, other in pairs) * rollers)
    both = gather(
        ((places, tuple(map(add, own_tosses, other_tosses))), own_weight * other_weight)
        for places, own, other in pairs
        for own_tosses, own_weight in own.items()
        for other_tosses, other_weight in other.items()
    )
    return {tuple(map(Hurdle, places, tosses)): weight for (places, tosses), weight in both.items()}


def _check_steps(steps: int) -> None:
    if steps > limits.ODDS_STEPS:
        raise Refusal("That is too many rollers against too many opponents to work out at once. Ask about fewer.")


def _by_places(cases: Cases) -> dict[tuple[int, ...], _Tosses]:
    grouped: dict[tuple[int, ...], _Tosses] = {}
    for case, weight in cases.items():
        places = tuple(hurdle.place for hurdle in case)
        grouped.setdefault(places, {})[tuple(hurdle.tosses for hurdle in case)] = weight
    return grouped


def _only(spread: _Tosses, counting: Sequence[bool]) -> _Tosses:
    """Forgets the tosses of each roller for whom they do not count."""
    if all(counting):
        return spread
    return gather(
        (tuple(own if counts else 0 for own, counts in zip(tosses, counting, strict=True)), weight)
        for tosses, weight in spread.items()
    )


def sides(check: Check, throws: Collection[Throw], against: str, opponent: int = 0) -> list[Side]:
    """Each throw as it stands in a contest against that skill."""
    found = check.sides([total for _, total in throws], against, opponent)
    if not check.naturals_decide:
        return found
    return [replace(side, decided=decided) for side, (decided, _) in zip(found, throws, strict=True)]


class Front:
    """The best roll among opponents who use one skill."""

    def __init__(self, rules: RuleSet, opponents: Sequence[tuple[Attempt, dict[Throw, int]]], against: str) -> None:
        """Each opponent comes with the spread of its throws. `against` is the rollers' skill."""
        self._rules = rules
        self.first, _ = opponents[0]
        held: _Held = {}
        for attempt, throws in opponents:
            ranks = map(rules.rank, sides(attempt.check, throws, against))
            held = self._joined(held, dict(zip(ranks, throws.values(), strict=True)))
        self._best = {
            Best(rank, sharing): weight for rank, shared in held.items() for sharing, weight in shared.items()
        }
        self.size = sum(self._best.values())
        # Weights are scaled by this, so that a share of coin tosses is still a whole number.
        self.coins = 2 ** max(best.sharing for best in self._best) if rules.coin_on_tie else 1

    def _joined(self, held: _Held, newcomer: dict[Rank, int]) -> _Held:
        """The best, with one more opponent. Walking up the ranks with running sums keeps a crowd linear.

        The best is 15 afterwards if the newcomer rolls 15 and the others less, or they had 15 and it rolls less, or
        both are 15, when one more shares it.
        """
        if not held:
            return {rank: {1: weight} for rank, weight in newcomer.items()}
        one_more = 1 if self._rules.coin_on_tie else 0
        best = {}
        others_below = 0
        newcomer_below = 0
        for rank in sorted(held.keys() | newcomer.keys()):
            newcomer_here = newcomer.get(rank, 0)
            shared = {}
            if newcomer_here and others_below:
                shared[1] = newcomer_here * others_below
            for sharing, weight in held.get(rank, {}).items():
                if newcomer_below:
                    shared[sharing] = shared.get(sharing, 0) + weight * newcomer_below
                if newcomer_here:
                    shared[sharing + one_more] = shared.get(sharing + one_more, 0) + weight * newcomer_here
                others_below += weight
            newcomer_below += newcomer_here
            if shared:
                best[rank] = shared
        return best

    def _ranks(self, check: Check, throws: Sequence[Throw]) -> list[Rank]:
        return list(map(self._rules.rank, sides(check, throws, self.first.check.skill, self.first.who.id)))

    def wins(self, check: Check, rising: Sequence[Throw]) -> list[int]:
        """For each throw, the weight with which it beats them all, out of `coins * size`."""
        order = sorted(self._best.items())
        place = 0
        below = 0
        wins = []
        for rank in self._ranks(check, rising):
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

    def hurdles(self, rollers: Sequence[tuple[Attempt, list[Throw]]]) -> Cases:
        """The spread of what these rollers must clear. Each comes with its throws, rising."""
        ranks = [self._ranks(attempt.check, own) if attempt.meets(self.first) else [] for attempt, own in rollers]
        return gather((tuple(self._hurdle(own, best) for own in ranks), weight) for best, weight in self._best.items())

    def _hurdle(self, rising: Sequence[Rank], best: Best) -> Hurdle:
        if not self._rules.coin_on_tie:
            return Hurdle(bisect_right(rising, best.rank), 0)
        place = bisect_left(rising, best.rank)
        ties = place < len(rising) and rising[place] == best.rank
        return Hurdle(place, best.sharing if ties else 0)
