"""The chance of each row of a table, and what is wrong with its numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from gmscreen.model.random_tables import RandomTable, TableRow
from gmscreen.names import listed
from gmscreen.odds.dice import totals
from gmscreen.odds.spread import chances
from gmscreen.rules.dice import expression


@lru_cache(maxsize=32)
def total_chances(dice: str) -> dict[int, Fraction]:
    return dict(sorted(chances(totals(expression(dice))).items()))


def row_chance(table: RandomTable, row: TableRow) -> Fraction:
    by_total = total_chances(table.dice)
    return sum((by_total[total] for total in _totals_of(row, list(by_total))), Fraction(0))


def rows_by_total(table: RandomTable) -> dict[int, list[TableRow]]:
    """Each total that the dice can show, from the lowest, with its rows."""
    possible = list(total_chances(table.dice))
    found: dict[int, list[TableRow]] = {total: [] for total in possible}
    for row in table.rows:
        for total in _totals_of(row, possible):
            found[total].append(row)
    return found


def _totals_of(row: TableRow, ascending: Sequence[int]) -> Sequence[int]:
    first = 0 if row.low is None else bisect_left(ascending, row.low)
    return ascending[first : None if row.high is None else bisect_right(ascending, row.high)]


def flaws(table: RandomTable) -> Iterator[str]:
    """A sentence for the totals that have no row, and one for those that have several."""
    counts = {total: len(rows) for total, rows in rows_by_total(table).items()}
    if gaps := [total for total, rows in counts.items() if not rows]:
        yield f"The table has no row for {_as_ranges(gaps)}."
    if overlaps := [total for total, rows in counts.items() if rows > 1]:
        yield f"The table has more than one row for {_as_ranges(overlaps)}."


def _as_ranges(numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return listed(TableRow(run[0], run[-1], "").label for run in runs)
