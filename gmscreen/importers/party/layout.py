"""Finding the party in a grid: under any title, at any offset, and either way round.

A “line” here is a row or a column, whichever way the characters run.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from gmscreen.importers.party.grids import Grid, check_cell_count
from gmscreen.importers.party.headings import ColumnHeading, read_heading
from gmscreen.rules.ruleset import RuleSet

# Headings are looked for in this many lines, and counted over this many cells of each.
_LINES_SEARCHED = 30
CELLS_SEARCHED = 200
_FEWEST_HEADINGS = 2


class HeadingLine(NamedTuple):
    """Where a grid has its headings."""

    is_row: bool  # if so, each character is a row too
    position: int
    known_headings: int


class PartyGrid(NamedTuple):
    """A grid turned so that each character is a row, with one cell for each heading."""

    headings: list[ColumnHeading]
    characters: Grid
    rows_above: Grid


def find_headings(grid: Grid, rules: RuleSet) -> HeadingLine | None:
    """The row or column with the most headings that mean something here."""
    rows = [row[:CELLS_SEARCHED] for row in grid[:CELLS_SEARCHED]]
    candidates = []
    for is_row, lines in ((True, rows), (False, _columns(rows))):
        for position, line in enumerate(lines[:_LINES_SEARCHED]):
            candidates.append(HeadingLine(is_row, position, _count_known_headings(line, rules)))
    best = max(candidates, key=lambda line: line.known_headings, default=None)
    if best is None or best.known_headings < _FEWEST_HEADINGS:
        return None
    return best


def party_grid(grid: Grid, heading_line: HeadingLine, rules: RuleSet) -> PartyGrid:
    """The headings and the characters, without empty lines or repeats of the headings."""
    width = max(map(len, grid))
    filled_rows = [row for row in grid if any(row)]
    check_cell_count(width * len(filled_rows))
    if heading_line.is_row:
        lines = [_padded(row, width) for row in grid[heading_line.position :] if any(row)]
        rows_above = grid[: heading_line.position]
    else:
        first = _first_row_under_title(filled_rows, heading_line.position, rules)
        lines = _columns(filled_rows[first:])[heading_line.position :]
        rows_above = filled_rows[:first]
    heading_cells = lines[0]
    headings = [read_heading(cell, rules) for cell in heading_cells]
    characters = [line for line in lines[1:] if any(line) and line != heading_cells]
    return PartyGrid(headings, characters, rows_above)


def count_filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell)


def _columns(rows: Grid) -> Grid:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def _padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))


def _count_known_headings(line: list[str], rules: RuleSet) -> int:
    headings = (read_heading(cell, rules) for cell in line if cell)
    return len({heading.meaning for heading in headings if heading.known})


def _first_row_under_title(rows: Grid, heading_column: int, rules: RuleSet) -> int:
    """Where characters in columns begin. A title above them would pass for a heading or a name."""
    for index, row in enumerate(rows):
        if not any(row[heading_column + 1 :]):
            continue
        label = row[heading_column]
        if not label or count_filled(row) > 2 or read_heading(label, rules).known:
            return index
    return 0
