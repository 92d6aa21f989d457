"""Cutting pasted or saved text into a grid of cells."""

import csv
import io
import re
from itertools import islice

from gmscreen import limits

Grid = list[list[str]]

_SEPARATORS = "\t,;|"
# The row of dashes under the headings of a Markdown table.
_RULE = re.compile(r":?-+:?")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{0,400}\)")
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|_{1,3}|`)(?!\s|\1)(.{1,200}?)(?<!\s)\1(?![\w*])")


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
    if separator == "|":
        # A link's alias follows a bar, so links go before the cells are cut.
        text = _LINK.sub(r"\1", _WIKI_LINK.sub(_shown_as, text))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    grid = [[cell.strip() for cell in row] for row in islice(reader, most_rows)]
    if separator == "|":
        return [[_without_emphasis(cell) for cell in row] for row in grid if not _is_rule(row)]
    return grid


def _shown_as(link: re.Match[str]) -> str:
    """A wiki link's alias, or else the name of its note, without the folders and the heading."""
    if "|" in link[0]:
        return link[1]
    return link[1].partition("#")[0].rpartition("/")[2].removesuffix(".md") or link[1]


def _is_rule(row: list[str]) -> bool:
    return any(row) and all(_RULE.fullmatch(cell) for cell in row if cell)


def _without_emphasis(cell: str) -> str:
    """Twice, since bold may hold italics."""
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", cell))


def check_cell_count(count: int) -> None:
    limits.at_most("cells in a sheet", count, limits.IMPORT_CELLS)
