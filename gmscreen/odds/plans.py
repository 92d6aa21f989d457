"""The odds of one plan: totals, outcomes, and how many rollers succeed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import prod

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.odds.spread import added, gather, mapped, mixed, reduced
from gmscreen.operations.plan import Attempt, Plan
from gmscreen.rules.check import D20, Check, succeeded
from gmscreen.rules.ruleset import RuleSet

# All that matters of the opponents on one front: the best rank among them, and how many share it.
Best = tuple[tuple[int, ...], int]
# What one roller must clear: the place of her lowest total that can win, and the coins she must win with just that.
Bar = tuple[int, int]
_NO_BAR = (0, 0)


@cache
def _kept(advantage: int) -> dict[int, int]:
    dice = 1 + abs(advantage)
    highest = {face: face**dice - (face - 1) ** dice for face in range(1, D20 + 1)}
    return highest if advantage >= 0 else {face: highest[D20 + 1 - face] for face in highest}


def totals(attempt: Attempt, check: Check) -> dict[int, int]:
    """Dice that are already on the table are not rolled again."""
    if attempt.called is not None:
        return {attempt.total(check, 0, 0): 1}
    dice = {check.kept(attempt.faces): 1} if attempt.faces or not check.dice else _kept(check.advantage)
    if check.edge:
        dice = added(dice, {attempt.edge_face: 1} if attempt.edge_face else dict.fromkeys(range(1, check.edge + 1), 1))
    base = attempt.total(check, 0, 0)
    return {base + natural: weight for natural, weight in dice.items()}


def count(spreads: Iterable[dict[int, int]]) -> dict[int, int]:
    return reduce(added, spreads, {0: 1})


def helping(plan: Plan) -> dict[int, int]:
    """How many helpers succeed."""
    return count(
        reduced(gather((int(succeeded(a.check.outcome(t))), w) for t, w in totals(a, a.check).items()))
        for a in plan.helpers
    )


def _best(rules: RuleSet, opponents: Sequence[Attempt], against: str) -> dict[Best, int]:
    best: dict[Best, int] = {((), 0): 1}
    for attempt in opponents:
        check = attempt.check
        own = {rules.rank(check.side(total, against)): weight for total, weight in totals(attempt, check).items()}
        # Walking up the ranks with running sums keeps a crowd of observers linear.
        held: dict[tuple[int, ...], dict[int, int]] = {}
        for (rank, sharing), weight in best.items():
            held.setdefault(rank, {})[sharing] = weight
        best, held_below, own_below = {}, 0, 0
        for rank in sorted(held.keys() | own.keys()):
            here, shares = own.get(rank, 0), held.get(rank, {})
            ways = [(1, here * held_below)]
            for sharing, weight in shares.items():
                ways += [(sharing, weight * own_below), (sharing + rules.coin_on_tie, weight * here)]
            best.update(((rank, sharing), weight) for sharing, weight in gather(ways).items())
            held_below, own_below = held_below + sum(shares.values()), own_below + here
    return best


class _Front:
    """The opponents who use one skill. They roll once, however many roll against them."""

    def __init__(self, rules: RuleSet, opponents: Sequence[Attempt], against: str) -> None:
        self.rules, self.first = rules, opponents[0]
        self.best = _best(rules, opponents, against)
        self.coins = 2 ** max(sharing for _, sharing in self.best) if rules.coin_on_tie else 1
        self.size = sum(self.best.values())

    def wins(self, rank: tuple[int, ...], best: Best) -> int:
        """Out of `coins`."""
        if rank != best[0]:
            return self.coins * (rank > best[0])
        return self.coins >> best[1] if self.rules.coin_on_tie else 0

    def bar(self, rising: Sequence[tuple[int, ...]], best: Best) -> Bar:
        first = (bisect_left if self.rules.coin_on_tie else bisect_right)(rising, best[0])
        return first, best[1] * (best[0] in rising[first : first + 1])

    def ranks(self, check: Check, spread: Iterable[int]) -> list[tuple[int, ...]]:
        return [self.rules.rank(check.side(total, self.first.check.skill)) for total in spread]

    def overall(self, ranks: Sequence[tuple[int, ...]]) -> list[int]:
        """For rising ranks, the weight of a win, out of `coins * size`."""
        order, place, below, wins = sorted(self.best.items()), 0, 0, []
        for rank in ranks:
            while place < len(order) and order[place][0][0] < rank:
                below, place = below + order[place][1], place + 1
            level, tied = place, 0
            while level < len(order) and order[level][0][0] == rank:
                tied, level = tied + self.wins(rank, order[level][0]) * order[level][1], level + 1
            wins.append(below * self.coins + tied)
        return wins


def _fronts(rules: RuleSet, plan: Plan) -> list[_Front]:
    for what, many, most in (
        ("rollers", plan.rollers, limits.ODDS_ROLLERS),
        ("helpers", plan.helpers, limits.ODDS_HELPERS),
        ("opposing rolls", plan.opponents, limits.ODDS_OPPONENTS),
    ):
        limits.at_most(f"{what} in a question of odds", len(many), most)
    fronts: dict[str, list[Attempt]] = {}
    for attempt in plan.opponents:
        fronts.setdefault(attempt.front, []).append(attempt)
    return [_Front(rules, attempts, plan.rollers[0].check.skill) for attempts in fronts.values()]


def _results(plan: Plan, attempt: Attempt, fronts: list[_Front], helpers: int) -> dict[tuple[int, str], int]:
    check = plan.aided(attempt.check, helpers)
    spread = totals(attempt, check)
    if not (met := [front for front in fronts if attempt.meets(front.first)]):
        return {(total, plan.outcome(check, total, True)): weight for total, weight in spread.items()}
    rising, whole = sorted(spread), prod(front.coins * front.size for front in met)
    wins = map(prod, zip(*(front.overall(front.ranks(check, rising)) for front in met), strict=True))
    return gather(
        ((total, plan.outcome(check, total, won)), spread[total] * (win if won else whole - win))
        for total, win in zip(rising, wins, strict=True)
        for won in (True, False)
    )


def results(rules: RuleSet, plan: Plan) -> list[dict[tuple[int, str], int]]:
    """For each roller, taken alone: her total and her outcome."""
    fronts = _fronts(rules, plan)
    if not plan.helpers:
        return [_results(plan, attempt, fronts, 0) for attempt in plan.rollers]
    aid = helping(plan).items()
    return [mixed((weight, _results(plan, a, fronts, helpers)) for helpers, weight in aid) for a in plan.rollers]


def outcomes(rules: RuleSet, plan: Plan) -> list[dict[str, int]]:
    return [mapped(spread, lambda result: result[1]) for spread in results(rules, plan)]


def successes(rules: RuleSet, plan: Plan) -> dict[int, int]:
    """How many of the rolls succeed."""
    if len(plan.rollers) == 1 or not (plan.opponents or plan.helpers):
        return count(reduced(mapped(each, lambda o: int(succeeded(o)))) for each in outcomes(rules, plan))
    fronts = _fronts(rules, plan)
    return mixed((weight, _together(plan, fronts, helpers)) for helpers, weight in helping(plan).items())


def _harder(one: Bar, other: Bar) -> Bar:
    return (one[0], one[1] + other[1]) if one[0] == other[0] else max(one, other)


def _together(plan: Plan, fronts: list[_Front], helpers: int) -> dict[int, int]:
    """Rollers who face the same dice are independent only once those dice are known."""
    checks = [plan.aided(attempt.check, helpers) for attempt in plan.rollers]
    spreads = [dict(sorted(totals(a, check).items())) for a, check in zip(plan.rollers, checks, strict=True)]
    cases: dict[tuple[Bar, ...], int] = {(_NO_BAR,) * len(checks): 1}
    for front in fronts:
        ranks = [
            front.ranks(check, spread) if attempt.meets(front.first) else None
            for attempt, check, spread in zip(plan.rollers, checks, spreads, strict=True)
        ]
        bars = gather(
            (tuple(front.bar(own, best) if own else _NO_BAR for own in ranks), weight)
            for best, weight in front.best.items()
        )
        if len(cases) * len(bars) * len(checks) > limits.ODDS_STEPS:
            raise Refusal("That is too many rollers against too many opponents to work out at once. Ask about fewer.")
        cases = gather((tuple(map(_harder, a, b)), v * w) for a, v in cases.items() for b, w in bars.items())
    passing = [
        [weight * succeeded(plan.outcome(check, total, True)) for total, weight in spread.items()] + [0]
        for check, spread in zip(checks, spreads, strict=True)
    ]
    coins = prod(front.coins for front in fronts)
    wholes = [sum(spread.values()) * coins for spread in spreads]

    def winning(case: tuple[Bar, ...]) -> dict[int, int]:
        cleared = zip(passing, case, strict=True)
        wins = (own[first] * (coins >> tosses) + sum(own[first + 1 :]) * coins for own, (first, tosses) in cleared)
        return count({0: whole - win, 1: win} for win, whole in zip(wins, wholes, strict=True))

    return gather((many, weight * ways) for case, weight in cases.items() for many, ways in winning(case).items())
