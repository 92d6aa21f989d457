"""Finding the party in a grid: under any title, at any offset, and either way round."""

from itertools import zip_longest
from typing import NamedTuple

from gmscreen.importers.party.grids import Grid, check_cells
from gmscreen.importers.party.headings import Heading, heading
from gmscreen.rules.ruleset import RuleSet

# Headings are looked for in this many rows and columns, and counted over this many cells.
_DEPTH, _SPAN = 30, 200
TOP_ROWS = _SPAN


class Place(NamedTuple):
    known: int
    across: bool  # the headings are a row, and so each character is a row too
    line: int


class Table(NamedTuple):
    headings: list[Heading]
    characters: Grid
    above: Grid


def locate(grid: Grid, rules: RuleSet) -> Place | None:
    """The row or column with the most headings that mean something here."""
    top = [row[:_SPAN] for row in grid[:_SPAN]]
    columns = list(zip_longest(*top, fillvalue=""))
    places = [
        Place(len({found[1:] for cell in line if cell and (found := heading(cell, rules)).known}), across, index)
        for across, lines in ((True, top), (False, columns))
        for index, line in enumerate(lines[:_DEPTH])
    ]
    best = max(places, key=lambda place: place.known, default=None)
    return best if best and best.known >= 2 else None


def table_at(grid: Grid, place: Place, rules: RuleSet) -> Table:
    width = max(map(len, grid))
    check_cells(width * sum(1 for row in grid if any(row)))
    if place.across:
        lines = [row + [""] * (width - len(row)) for row in grid[place.line :] if any(row)]
        above = grid[: place.line]
    else:
        # A title stands alone in its row, and would pass for a heading or a name.
        rows = [row for row in grid if any(row)]
        first = next((at for at, row in enumerate(rows) if _opens(row, place.line, rules)), 0)
        lines = [list(column) for column in zip_longest(*rows[first:], fillvalue="")][place.line :]
        above = rows[:first]
    headings = [heading(cell, rules) for cell in lines[0]]
    return Table(headings, [line for line in lines[1:] if any(line) and line != lines[0]], above)


def _opens(row: list[str], labels: int, rules: RuleSet) -> bool:
    label = row[labels] if labels < len(row) else ""
    return any(row[labels + 1 :]) and (not label or sum(map(bool, row)) > 2 or heading(label, rules).known)
