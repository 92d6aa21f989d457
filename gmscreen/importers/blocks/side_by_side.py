"""An SRD table of two or three creatures, rewritten as one block after another."""

import re

from gmscreen import names
from gmscreen.importers.blocks.words import LABEL, SIZE_AND_TYPE

_FIRST_ROW = re.compile(r"\s?Hit Dice\s?:?\t")
_ROW = re.compile(r"[A-Z][A-Za-z /-]{1,30}:")
_NEEDED = ("abilities", "skills", "saves", "speed")
WIDEST = 12


def unstack(text: str, warnings: list[str]) -> str:
    lines = text.split("\n")
    done: list[str] = []
    at = 0
    while at < len(lines):
        width = len(_cells(lines[at])) - 1 if _FIRST_ROW.match(lines[at]) else 0
        if not 2 <= width <= WIDEST or not re.search(r"d\d", _cells(lines[at])[-1]):
            done.append(lines[at])
            at += 1
            continue
        heads = _take_heads(done, width)
        rows, at = _rows(lines, at, width)
        done += _columns(heads, rows, warnings)
    return "\n".join(done)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.rstrip().split("\t")]


def _take_heads(above: list[str], width: int) -> list[str]:
    """Each column's name and size, taken off the end of the lines above the table."""
    while above and not above[-1].strip():
        above.pop()
    # A browser copies a line break inside a heading as a line break.
    for count in range(width + 1, 1, -1):
        cells = "\n".join(above[-count:]).strip().split("\t")
        if len(cells) == width and all("\n" in cell and SIZE_AND_TYPE.search(cell) for cell in cells):
            del above[-count:]
            return cells
    heads = [""] * width
    for _ in range(3):
        cells = _cells(above[-1]) if above else []
        if not width <= len(cells) <= width + 1 or LABEL.match(cells[0]):
            break
        above.pop()
        heads = [f"{cell}\n{head}".strip() for cell, head in zip(cells[-width:], heads, strict=True)]
        if cells[-width] and not SIZE_AND_TYPE.match(cells[-width]):
            break
    return heads


def _rows(lines: list[str], first: int, width: int) -> tuple[list[list[str]], int]:
    """The table's rows, and the line after it."""
    rows = [lines[first]]
    at = first + 1
    while at < len(lines) and not _heads_next(lines, at):
        line = lines[at]
        short = rows[-1].count("\t") < width
        if _ROW.match(line) or (LABEL.match(line) and "\t" in line):
            if "\t" not in line and not any("\t" in below for below in lines[at + 1 : at + 3]):
                break
            rows.append(line)
        elif line.strip() and (short or any(_ROW.match(below) for below in lines[at + 1 : at + 4])):
            if len(rows[-1]) > 20_000:
                break
            rows[-1] += f" {line}"
        else:
            break
        at += 1
    return [_cells(row) for row in rows], at


def _heads_next(lines: list[str], at: int) -> bool:
    """Whether this line belongs to the heading of the next table or block."""
    ahead = lines[at : at + 3]
    for line in ahead:
        if line.lstrip().startswith("Hit Dice"):
            return True
        if _ROW.match(line) and not line.startswith("Size"):
            return False
    return any(SIZE_AND_TYPE.match(line.lstrip()) for line in ahead)


def _columns(heads: list[str], rows: list[list[str]], warnings: list[str]) -> list[str]:
    blocks = [["", head] for head in heads]
    for label, *cells in rows:
        if len(cells) != len(heads) and names.fold(label) in _NEEDED:
            who = names.listed(head.partition("\n")[0] or "Unnamed" for head in heads)
            warnings.append(
                f"{who}: the {label.rstrip(' :')} row has {len(cells)} cells for {len(heads)} creatures. "
                "They are given out from the left, so check them."
            )
        for block, cell in zip(blocks, cells, strict=False):
            block.append(f"{label} {cell or '-'}")
    return [*("\n".join(block) for block in blocks), ""]
