"""Cutting pasted or saved text into a grid of cells."""

import csv
import io
from itertools import islice

from gmscreen import limits

Grid = list[list[str]]

_SEPARATORS = "\t,;|"


def grids_by_separator(text: str, most_rows: int) -> dict[str, Grid]:
    """The text as each separator in it would cut it. The headings then tell which one was meant."""
    grids = {}
    for separator in _SEPARATORS:
        if separator not in text:
            continue
        try:
            grids[separator] = text_grid(text, separator, most_rows)
        except csv.Error:
            continue
    return grids


def text_grid(text: str, separator: str, most_rows: int | None = None) -> Grid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in islice(reader, most_rows)]


def check_cell_count(count: int) -> None:
    limits.at_most("cells in a sheet", count, limits.IMPORT_CELLS)
