"""The odds of a dice expression."""

from itertools import accumulate
from math import comb

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.odds.spread import added
from gmscreen.rules.dice import Expression, Term

MOST_TOTALS = 2_000


def totals(dice: Expression, times: int = 1) -> dict[int, int]:
    terms, width, steps = dice.terms * times, 1, 0
    for term in terms:
        own = term.keep * (term.sides - 1) + 1
        picking = 0 if term.keep == term.count else term.sides * term.keep**2 * own // 4
        width, steps = width + own - 1, steps + picking + term.count * own + width * own
    if width > MOST_TOTALS or steps > limits.ODDS_STEPS:
        raise Refusal(f"{dice.text} is too big to work out at once. Ask about fewer dice, or smaller ones.")
    spread = {dice.constant * times: 1}
    for term in terms:
        own_spread = _summed(term) if term.keep == term.count else _picked(term)
        spread = added(spread, {term.sign * total: weight for total, weight in own_spread.items()})
    return dict(sorted(spread.items()))


def _summed(term: Term) -> dict[int, int]:
    weights, gap = [1], [0] * term.sides
    for _ in range(term.count):
        running = list(accumulate(weights + gap[1:]))
        weights = [high - low for high, low in zip(running, gap + running, strict=False)]
    return dict(enumerate(weights, term.count))


def _picked(term: Term) -> dict[int, int]:
    """Goes through the faces from the best to the worst, choosing how many dice show each, until enough are kept."""
    faces = range(term.sides, 0, -1) if term.highest else range(1, term.sides + 1)
    partial: list[dict[int, int]] = [{0: 1}, *({} for _ in range(term.keep - 1))]
    spread: dict[int, int] = {}
    for worse, face in zip(range(term.sides - 1, -1, -1), faces, strict=True):
        for placed in reversed(range(term.keep)):
            left, wanted = term.count - placed, term.keep - placed
            finishing = sum(comb(left, showing) * worse ** (left - showing) for showing in range(wanted, left + 1))
            steps = [(partial[placed + showing], showing, comb(left, showing)) for showing in range(1, wanted)]
            for into, showing, ways in (*steps, (spread, wanted, finishing)):
                for total, weight in partial[placed].items():
                    into[total + face * showing] = into.get(total + face * showing, 0) + weight * ways
    return spread
