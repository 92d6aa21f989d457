"""Tables, found in the order of drawing: makers draw a row's cells in turn, but a page's columns one after another."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gmscreen.importers.document.pdf.geometry import Rect, around
from gmscreen.importers.document.pdf.lines import TextLine, joined, line_of
from gmscreen.importers.document.pdf.spans import PrintedSpan

Cell = list[TextLine]
_SHORTEST_PROSE = 25  # letters in a line of a column of text


@dataclass(slots=True, eq=False)
class CellGrid(Rect):
    rows: list[list[Cell]]
    drawn: int


def with_tables(lines: list[TextLine]) -> list[TextLine | CellGrid]:
    """Gathers the cells of each table, and joins what is only a line with wide gaps."""
    items: list[TextLine | CellGrid] = []
    place = 0
    while place < len(lines):
        row = _side_by_side(lines, place)
        if len(row) == 1 or _are_columns_of_text(row):
            items += row
        elif rows := _rows_under(row, lines, place + len(row)):
            last = max(line.drawn for cell in rows[-1] for line in cell)
            row = lines[place : bisect(lines, last, place, key=lambda line: line.drawn)]
            items.append(CellGrid(*around(row).edges, rows, lines[place].drawn))
        elif _is_one_line(row):
            items.append(joined(row))
        else:
            items += row
        place += len(row)
    return items


def _side_by_side(lines: list[TextLine], place: int) -> list[TextLine]:
    end = place + 1
    while end < len(lines) and lines[end].left > lines[end - 1].right and lines[end].is_level_with(lines[end - 1]):
        end += 1
    return lines[place:end]


def _are_columns_of_text(row: list[TextLine]) -> bool:
    widths = [line.width for line in row]
    is_long = all(len(line.text) >= _SHORTEST_PROSE for line in row)
    return is_long and min(widths) > 0.6 * max(widths) and not _is_justified(row, 1.2)


def _is_one_line(row: list[TextLine]) -> bool:
    """Not so if a column ends level with the start of the next."""
    return len(row[-1].text) < _SHORTEST_PROSE or row[-1].left - row[-2].right < 4 * row[-1].look.size


def _is_justified(row: list[TextLine], widest: float = 2.5) -> bool:
    """Whether the gaps are only stretched spaces."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    if max(gaps) > widest * row[0].look.size:
        return False
    return any(line.text[0].islower() for line in row[1:]) or (len(row) == 2 and row[0].text[-1] in ".,:;!?")


def _rows_under(heads: list[TextLine], lines: list[TextLine], start: int) -> list[list[Cell]]:
    """The rows of the table that begins with those cells, or none if the lines that follow make no table."""
    if _is_justified(heads):
        return []
    columns = [Rect(*head.edges) for head in heads]
    rows = [[[head] for head in heads]]
    bottom = heads[0].bottom
    previous = len(heads) - 1
    above = heads[-1]
    for line in _cell_lines(lines, start, columns):
        column = _column_of(line, columns)
        if column is None and line.is_level_with(above) and line.left > columns[-1].right:
            column = len(heads) - 1  # past a stretched space
        size = line.look.size
        if column is None or not heads[0].top < line.top < bottom + 2.2 * size or size > 1.15 * heads[0].look.size:
            break
        is_below = line.top > bottom - 0.3 * size
        if column < previous and is_below:
            rows.append([[] for _ in heads])
        elif column < previous or (column == previous and line.top - above.bottom > size):
            break
        rows[-1][column].append(line)
        columns[column] = around([columns[column], line])
        bottom = max(bottom, line.bottom)
        previous = column
        above = line
    if len(rows) > 1 and sum(map(bool, rows[-1])) < 2:
        rows.pop()
    return rows if len(rows) > 1 else []


def _cell_lines(lines: list[TextLine], start: int, columns: list[Rect]) -> Iterator[TextLine]:
    """The lines from `start`. Numbers so close that they were read as one line are shared among their columns."""
    for place in range(start, len(lines)):
        line = lines[place]
        met = [column for column in columns if column.is_in_line_with(line)]
        words = line.text.split()
        if len(met) < 2 or len(words) % len(met) or not all(any(map(str.isdigit, word)) for word in words):
            yield line
            continue
        each = len(words) // len(met)
        for index, column in enumerate(met):
            text = " ".join(words[index * each : (index + 1) * each])
            yield line_of([PrintedSpan(text, line.look, column.left, column.right, line.baseline)], line.drawn)


def _column_of(line: TextLine, columns: list[Rect]) -> int | None:
    met = [place for place, column in enumerate(columns) if column.is_in_line_with(line)]
    if met:
        return met[0] if len(met) == 1 else None
    # A centred heading may miss a short cell.
    distances = [max(column.left - line.right, line.left - column.right) for column in columns]
    is_past = line.left > columns[-1].right + line.look.size
    return None if is_past or min(distances) > 6 * line.look.size else distances.index(min(distances))
