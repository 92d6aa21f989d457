"""The odds of a dice expression."""

from collections.abc import Iterable
from itertools import accumulate
from math import comb

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.odds.spread import added
from gmscreen.rules.dice import Expression, Term

MOST_TOTALS = 2_000


def totals(dice: Expression, times: int = 1) -> dict[int, int]:
    """In how many ways each total comes up, from the lowest total, when `times` throws are added together."""
    terms = dice.terms * times
    if _too_big(terms):
        raise Refusal(f"{dice.text} is too big to work out at once. Ask about fewer dice, or smaller ones.")
    spread = {dice.constant * times: 1}
    for term in terms:
        unsigned = _all_kept(term) if _is_plain(term) else _some_kept(term)
        spread = added(spread, {term.sign * term.multiplier * total: ways for total, ways in unsigned.items()})
    return dict(sorted(spread.items()))


def _is_plain(term: Term) -> bool:
    """Whether every die counts, and for just what it shows."""
    return term.keep == term.count and term.least == 1 and not term.rerolled


def _too_big(terms: Iterable[Term]) -> bool:
    """Whether there would be too many totals to show, or, by a rough count of the loops' steps, too long a wait."""
    totals_so_far = 1
    span = 0  # from the lowest total to the highest
    steps = 0
    for term in terms:
        term_totals = term.keep * (term.sides - 1) + 1  # 3d6 has 16, from 3 to 18
        steps += term.count * term_totals  # summing its dice
        if not _is_plain(term):
            steps += term.sides * term.keep**2 * term_totals // 4  # choosing those to keep
        steps += totals_so_far * term_totals  # adding it to the terms before
        span += (term_totals - 1) * term.multiplier
        totals_so_far = min(totals_so_far * term_totals, span + 1)
    return totals_so_far > MOST_TOTALS or steps > limits.ODDS_STEPS


def _all_kept(term: Term) -> dict[int, int]:
    """The ways to each total of plain dice, found by adding one die at a time.

    With one more d3, a total is reached from any of the three totals below it. So each new count is the sum of a
    window of three old ones, and that is the difference of two running sums. From 2d3 to 3d3:

        ways to 2..6           1 2 3 2 1
        running sum            1 3 6 8 9 9 9
        the same, 3 later      0 0 0 1 3 6 8
        ways to 3..9           1 3 6 7 6 3 1
    """
    ways = [1]
    for _ in range(term.count):
        running = list(accumulate(ways + [0] * (term.sides - 1)))
        delayed = [0] * term.sides + running
        ways = [upper - lower for upper, lower in zip(running, delayed, strict=False)]
    lowest_total = term.count
    return dict(enumerate(ways, lowest_total))


def _some_kept(term: Term) -> dict[int, int]:
    """The ways to each total when only the highest dice are kept, or only the lowest, or faces are changed.

    It goes through the faces from the best to the worst, choosing how many dice show each, until enough are kept.
    In 3d6kh2, a total of 11 is a 6 and a 5:

        at face 6, one of the three dice shows it:                       3 ways
        at face 5, one of the other two shows it and one shows 1 to 4:   2 × 4 ways
                   or both show it:                                      1 way

    That makes 3 × (8 + 1) = 27 ways.
    """
    faces = range(term.sides, 0, -1) if term.highest else range(1, term.sides + 1)
    # unfinished[kept] has the ways to each sum with just `kept` dice on the faces gone through so far.
    unfinished: list[dict[int, int]] = [{} for _ in range(term.keep)]
    unfinished[0] = {0: 1}
    finished: dict[int, int] = {}
    weights = _face_weights(term)
    dice = term.count // 2 if term.rerolled else term.count
    worse_faces = sum(weights.values())
    for face in faces:
        weight = weights[face]
        worse_faces -= weight
        worth = max(face, term.least)
        # From the most kept to the fewest, so that what this face adds is not given this face again.
        for kept in reversed(range(term.keep)):
            dice_left = dice - kept
            wanted = term.keep - kept
            for showing in range(1, wanted):
                choices = comb(dice_left, showing) * weight**showing
                _add_ways(unfinished[kept + showing], unfinished[kept], worth * showing, choices)
            finishing_ways = _ways_of_at_least(wanted, dice_left, weight, worse_faces)
            _add_ways(finished, unfinished[kept], worth * wanted, finishing_ways)
    return finished


def _face_weights(term: Term) -> dict[int, int]:
    """The ways for one die to end on each face. With a reroll they are out of the die and its spare together."""
    faces = range(1, term.sides + 1)
    if not term.rerolled:
        return dict.fromkeys(faces, 1)
    return {face: len(term.rerolled) + (0 if face in term.rerolled else term.sides) for face in faces}


def _ways_of_at_least(wanted: int, dice: int, weight: int, worse_faces: int) -> int:
    """The ways for `wanted` or more of the dice to show one given face, while the rest show worse ones."""
    counts = range(wanted, dice + 1)
    return sum(comb(dice, showing) * weight**showing * worse_faces ** (dice - showing) for showing in counts)


def _add_ways(into: dict[int, int], source: dict[int, int], gain: int, choices: int) -> None:
    """Counts in `into` each total of `source` raised by `gain`, which can be done in so many `choices`."""
    for total, ways in source.items():
        into[total + gain] = into.get(total + gain, 0) + ways * choices
