"""An SRD table of two or three creatures, rewritten as one block after another."""

import re
from typing import NamedTuple

from gmscreen import names
from gmscreen.importers.blocks.words import LABEL, SIZE_AND_TYPE

MOST_CREATURES = 12

_FIRST_ROW = re.compile(r"\s?Hit Dice\s?:?\t")
_ROW_LABEL = re.compile(r"[A-Z][A-Za-z /-]{1,30}:")
_ROWS_IMPORTED = ("abilities", "skills", "saves", "speed", "initiative", "armor class", "ac")
_MOST_HEADING_ROWS = 3
_LONGEST_ROW = 20_000


class TableBody(NamedTuple):
    rows: list[list[str]]  # each a label, and then a cell for each creature
    next_line: int


def tables_as_blocks(text: str, warnings: list[str]) -> str:
    """The text with each table rewritten, and all else as it was."""
    lines = text.split("\n")
    rewritten: list[str] = []
    index = 0
    while index < len(lines):
        creatures = _creatures_in_first_row(lines[index])
        if not 2 <= creatures <= MOST_CREATURES:
            rewritten.append(lines[index])
            index += 1
            continue
        headings = _pop_headings(rewritten, creatures)
        body = _read_rows(lines, index, creatures)
        rewritten += _as_blocks(headings, body.rows, warnings)
        index = body.next_line
    return "\n".join(rewritten)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.rstrip().split("\t")]


def _creatures_in_first_row(line: str) -> int:
    """How many creatures a Hit Dice row is for, and 0 for any other line."""
    if not _FIRST_ROW.match(line):
        return 0
    cells = _cells(line)
    ends_in_dice = re.search(r"d\d", cells[-1])
    return len(cells) - 1 if ends_in_dice else 0


def _pop_headings(above: list[str], creatures: int) -> list[str]:
    """Each column's name and size, taken off the end of the lines above the table."""
    while above and not above[-1].strip():
        above.pop()
    return _pop_wrapped_headings(above, creatures) or _pop_heading_rows(above, creatures)


def _pop_wrapped_headings(above: list[str], creatures: int) -> list[str]:
    """One row whose cells each hold a name, a line break and a size, as a browser copies it. Empty if it is not so."""
    for line_count in range(creatures + 1, 1, -1):
        cells = "\n".join(above[-line_count:]).strip().split("\t")
        if len(cells) == creatures and all("\n" in cell and SIZE_AND_TYPE.search(cell) for cell in cells):
            del above[-line_count:]
            return cells
    return []


def _pop_heading_rows(above: list[str], creatures: int) -> list[str]:
    """A row of names with a row of sizes under it, read from the bottom up."""
    headings = [""] * creatures
    for _ in range(_MOST_HEADING_ROWS):
        cells = _cells(above[-1]) if above else []
        if len(cells) not in (creatures, creatures + 1) or LABEL.match(cells[0]):
            break
        above.pop()
        cells = cells[-creatures:]
        headings = [f"{cell}\n{below}".strip() for cell, below in zip(cells, headings, strict=True)]
        is_row_of_names = cells[0] and not SIZE_AND_TYPE.match(cells[0])
        if is_row_of_names:
            break
    return headings


def _read_rows(lines: list[str], first: int, creatures: int) -> TableBody:
    """The table that starts at the line `first`, with each wrapped row joined up again."""
    rows = [_with_label_apart(lines[first], creatures)]
    index = first + 1
    while index < len(lines) and not _is_next_heading(lines, index):
        line = lines[index]
        if _ROW_LABEL.match(line) or (LABEL.match(line) and "\t" in line):
            # With no tab here or just below, this is the prose after the table.
            if not any("\t" in nearby for nearby in lines[index : index + 3]):
                break
            rows.append(_with_label_apart(line, creatures))
        elif _continues_row(rows[-1], lines, index, creatures):
            rows[-1] += f" {line}"
        else:
            break
        index += 1
    return TableBody([_cells(row) for row in rows], index)


def _with_label_apart(line: str, creatures: int) -> str:
    """The row with a tab after its label, where the label shares a cell with the first creature's value."""
    label = _ROW_LABEL.match(line)
    cells = _cells(line)
    if label and len(cells) == creatures and cells[0] != label[0]:
        return f"{label[0]}\t{line[label.end() :].strip()}"
    return line


def _continues_row(row: str, lines: list[str], index: int, creatures: int) -> bool:
    if not lines[index].strip() or len(row) > _LONGEST_ROW:
        return False
    lacks_cells = row.count("\t") < creatures
    return lacks_cells or any(_ROW_LABEL.match(below) for below in lines[index + 1 : index + 4])


def _is_next_heading(lines: list[str], index: int) -> bool:
    """Whether this line belongs to the heading of the next table or block."""
    ahead = lines[index : index + 3]
    for line in ahead:
        if line.lstrip().startswith("Hit Dice"):
            return True
        if _ROW_LABEL.match(line) and not line.startswith("Size"):
            return False
    return any(SIZE_AND_TYPE.match(line.lstrip()) for line in ahead)


def _as_blocks(headings: list[str], rows: list[list[str]], warnings: list[str]) -> list[str]:
    """A block for each column, with an empty line on either side."""
    blocks = [["", heading] for heading in headings]
    for label, *cells in rows:
        if len(cells) != len(headings) and names.fold(label) in _ROWS_IMPORTED:
            who = names.listed(heading.partition("\n")[0] or "Unnamed" for heading in headings)
            warnings.append(
                f"{who}: the {label.rstrip(' :')} row has {len(cells)} cells for {len(headings)} creatures. "
                "They are given out from the left, so check them."
            )
        for block, cell in zip(blocks, cells, strict=False):
            block.append(f"{label} {cell or '-'}")
    return [*("\n".join(block) for block in blocks), ""]
