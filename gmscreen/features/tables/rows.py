"""The chance of each row of a table, and what is wrong with its numbers."""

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
    return sum((likely for total, likely in total_chances(table.dice).items() if row.has(total)), Fraction(0))


def flaws(table: RandomTable) -> Iterator[str]:
    """A sentence for the totals that have no row, and one for those that have several."""
    counts = {total: len(table.rows_for(total)) for total in total_chances(table.dice)}
    if gaps := [total for total, rows in counts.items() if not rows]:
        yield f"The table has no row for {_as_ranges(gaps)}."
    if overlaps := [total for total, rows in counts.items() if rows > 1]:
        yield f"The table has more than one row for {_as_ranges(overlaps)}."


def _as_ranges(numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return listed(TableRow(run[0], run[-1], "").label for run in runs)
