"""The tables in a text that are rolled on: grids with a column for a die, and numbered lines under a die."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.model.random_tables import RandomTable, TableRow
from gmscreen.prose.dice import find_dice
from gmscreen.prose.formatted import Edge, Formatted, StyledRun
from gmscreen.rules.dice import expression

_NUMBERS = (
    r"(?P<under>[≤<] ?|up to )?(?P<low>[0-9]{1,3})"
    r"(?:(?: ?(?:[-‐‑‒–—―−]{1,2}|to) ?|(?P<listed>, ?| or ))(?P<high>[0-9]{1,3}))?%?"
    r"(?:(?P<up> ?\+| (?:or|and) (?:more|higher|above|up))|(?P<down> (?:or|and) (?:less|lower|fewer|below)))?"
)
_RANGE = re.compile(rf"{_NUMBERS}[.:)]?", re.IGNORECASE)
_LINE = re.compile(rf"(?:- )?(?P<range>{_NUMBERS})(?:[.:)]|\s+[-–—:])?\s+(?P<text>\S.*)", re.IGNORECASE)
_SAYS_ROLL = re.compile(r"\b(?:roll(?:ed|s)?|die|dice)\b|^d$|^%$", re.IGNORECASE)
_SAYS_LITTLE = re.compile(r"|#|no\.?|number|result", re.IGNORECASE)
_ROLL_BEFORE = re.compile(r"\b(?:roll|throw)\w*(?: an?| one)?[ :(]*$", re.IGNORECASE)
_KEY_LIKE_DIE = re.compile(r"\bD(?=(?:4|6|8|10|12|20|66|100)\b)")
_TENS_AND_UNITS = "1d6*10+1d6"
_IMPLIED = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (3, 18): "3d6", (11, 66): _TENS_AND_UNITS}
_LONGEST_NAME = 60  # letters
_BLOCKS_ABOVE = 2  # in which a table's die and its name are looked for


class Span(NamedTuple):
    start: int
    end: int


class WrittenRow(NamedTuple):
    row: TableRow
    numbers: Span
    words: Span


class WrittenTable(NamedTuple):
    table: RandomTable
    dice: tuple[Span, ...]  # where the text names its die, or heads the die's column
    rows: tuple[WrittenRow, ...]


class _TableDraft(NamedTuple):
    names: list[str]  # the best first
    dice: str
    heads: list[Span]
    rows: list[WrittenRow]


@lru_cache(maxsize=64)
def find_tables(room: Formatted) -> tuple[WrittenTable, ...]:
    """The tables that have a die, in the text's order, each with a name of its own."""
    drafts = [draft for grid in _grids(room) for draft in _of_grid(room.text, grid)]
    drafts += _of_lines(room.text)
    found = []
    taken: set[str] = set()
    for draft in sorted(drafts, key=lambda each: each.rows[0].numbers):
        name = _free_name(draft.names, taken)
        taken.add(name.casefold())
        table = RandomTable(name, draft.dice, tuple(each.row for each in draft.rows))
        found.append(WrittenTable(table, tuple(draft.heads), tuple(draft.rows)))
    return tuple(found)


def _free_name(wanted: Sequence[str], taken: set[str]) -> str:
    tidied = (name.strip(" :.") for name in wanted)
    first = next((name for name in tidied if name and len(name) <= _LONGEST_NAME), "Table")
    names = (first if number == 1 else f"{first} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def _row(numbers: str, text: str) -> TableRow | None:
    found = _RANGE.fullmatch(" ".join(numbers.split()))
    if found is None:
        return None
    low = _number(found["low"])
    high = _number(found["high"]) if found["high"] else low
    if found["high"] == "0":  # A d10 shows its ten so.
        high = 10
    if high < low or (found["listed"] and high != low + 1):
        return None
    if found["under"] or found["down"]:
        return TableRow(None, high - 1 if "<" in numbers else high, text)
    return TableRow(low, None if found["up"] else high, text)


def _number(digits: str) -> int:
    return 100 if digits in ("00", "000") else int(digits)


# The die


def _dice_in(text: str, within: Span) -> list[tuple[str, Span]]:
    words = _KEY_LIKE_DIE.sub("d", text[within.start : within.end])
    return [
        (_usual(each.expression), Span(within.start + each.start, within.start + each.end)) for each in find_dice(words)
    ]


def _usual(dice: str) -> str:
    return _TENS_AND_UNITS if dice in ("d66", "1d66") else dice.replace("%", "100")


def _reach(dice: str) -> tuple[int, int] | None:
    try:
        thrown = expression(dice)
    except Refusal:
        return None
    ends = [(term.value([1] * term.count), term.value([term.sides] * term.count)) for term in thrown.terms]
    return thrown.constant + sum(map(min, ends)), thrown.constant + sum(map(max, ends))


def _extent(rows: Sequence[WrittenRow]) -> tuple[int, int]:
    numbers = [number for each in rows for number in (each.row.low, each.row.high) if number is not None]
    return 1 if any(each.row.low is None for each in rows) else min(numbers), max(numbers)


def _named_die(text: str, above: Span, rows: Sequence[WrittenRow]) -> tuple[str, Span] | None:
    """The die that the words above a table give it: one that fits its rows, or else one that they say to roll."""
    named = _dice_in(text, above)[::-1]
    fitting = [each for each in named if _reach(each[0]) == _extent(rows)]
    rolled = [each for each in named if _ROLL_BEFORE.search(text, above.start, each[1].start)]
    return next(iter((*fitting, *rolled)), None)


def _implied_die(rows: Sequence[WrittenRow]) -> str:
    low, high = _extent(rows)
    if low != 1 or high == 1:
        return _IMPLIED.get((low, high), "")
    if any(each.row.high is None for each in rows):
        high = next((sides for sides in (4, 6, 8, 10, 12, 20, 100) if sides >= high), high)
    return f"d{high}"


def _above(text: str, start: int) -> list[Span]:
    """The paragraphs just before a place, the nearest first, as far back as another table."""
    blocks: list[Span] = []
    end = len(text[:start].rstrip(" |\n"))
    while end > 0 and len(blocks) < _BLOCKS_ABOVE:
        begin = text.rfind("\n", 0, end) + 1
        if " | " in text[begin:end] or _LINE.fullmatch(text, begin, end):
            break
        blocks.append(Span(begin, end))
        end = len(text[:begin].rstrip())
    return blocks


def _captions(text: str, blocks: Sequence[Span]) -> list[str]:
    """Those of the paragraphs that read as a title, without their dice."""
    lines = (text[each.start : each.end] for each in blocks)
    titles = (line for line in lines if not line.endswith((".", "!", "?")) and not _SAYS_ROLL.search(line))
    return [re.sub(r"\(?\b[0-9]?[dD](?:[0-9]+|%)\)?", "", title) for title in titles]


# Grids


def _grids(room: Formatted) -> Iterator[list[list[Span]]]:
    """Each grid as its rows of cells. An empty cell has an empty span."""
    grid: list[list[Span]] = []
    done = 0
    is_in_cell = False
    for piece in room.pieces:
        if isinstance(piece, StyledRun):
            done = piece.end
            if is_in_cell:
                cell = grid[-1][-1]
                grid[-1][-1] = Span(cell.start if cell.end > cell.start else piece.start, piece.end)
        elif piece.tag in ("td", "th"):
            is_in_cell = piece.opens
            if piece.opens:
                grid[-1].append(Span(done, done))
        elif piece == Edge("tr", True):
            grid.append([])
        elif piece == Edge("table", False):
            yield grid
            grid = []


def _of_grid(text: str, grid: list[list[Span]]) -> list[_TableDraft]:
    heads = [text[cell.start : cell.end] for cell in grid[0]]
    rolled = [column for column in range(len(heads)) if _may_be_rolled(text, grid, column)]
    blocks = _above(text, grid[0][0].start)
    drafts: list[_TableDraft] = []
    for column in rolled:
        results = _result_columns(column, rolled, len(heads))
        rows = [row for cells in grid if results and (row := _grid_row(text, cells, column, results))]
        if not rows:
            continue
        head = grid[0][column]
        own = next((dice for dice, _ in _dice_in(text, head)), "")
        is_headed = bool(own or _SAYS_ROLL.search(heads[column]))
        title = "" if rows[0].numbers == head else heads[results[0]]
        draft = _TableDraft([title], own, [head] if is_headed else [], rows)
        if drafts and _continues(drafts[-1], draft):
            drafts[-1].heads.extend(draft.heads)
            drafts[-1].rows.extend(rows)
        else:
            drafts.append(draft)
    drafts = [whole for draft in drafts if (whole := _with_die(text, draft, blocks)) and len(whole.rows) > 1]
    if len(drafts) == 1:
        drafts[0].names[:0] = _captions(text, blocks)
    return drafts


def _may_be_rolled(text: str, grid: list[list[Span]], column: int) -> bool:
    head, *cells = (text[row[column].start : row[column].end] for row in grid)
    filled = [cell for cell in cells if cell.strip("-–— ")]
    if 2 * sum(_row(cell, "") is not None for cell in filled) <= len(filled):
        return False
    if _dice_in(text, grid[0][column]) or _SAYS_ROLL.search(head):
        return True
    return column == 0 and bool(_SAYS_LITTLE.fullmatch(head) or _row(head, ""))


def _result_columns(column: int, rolled: Sequence[int], width: int) -> list[int]:
    """The next columns that are no die's, or those before it if the die comes last."""
    plain = [each for each in range(width) if each not in rolled]
    first = next((each for each in plain if each > column), None)
    if first is None:
        return plain
    end = next((each for each in rolled if each > first), width)
    return list(range(first, end))


def _grid_row(text: str, cells: list[Span], column: int, results: list[int]) -> WrittenRow | None:
    filled = [cells[each] for each in results if cells[each].end > cells[each].start]
    numbers = cells[column]
    row = _row(text[numbers.start : numbers.end], " · ".join(text[cell.start : cell.end] for cell in filled))
    words = Span(filled[0].start, filled[-1].end) if filled else Span(numbers.end, numbers.end)
    return WrittenRow(row, numbers, words) if row else None


def _continues(left: _TableDraft, right: _TableDraft) -> bool:
    """Whether two tables side by side are the halves of one."""
    is_same_die = left.dice == right.dice or not right.dice

    follows = _extent(right.rows)[0] > _extent(left.rows)[1]
    return is_same_die and follows


def _with_die(text: str, draft: _TableDraft, blocks: Sequence[Span]) -> _TableDraft | None:
    if draft.dice:
        return draft
    if blocks and (named := _named_die(text, Span(blocks[-1].start, blocks[0].end), draft.rows)):
        return draft._replace(dice=named[0], heads=[*draft.heads, named[1]])
    implied = _implied_die(draft.rows) if draft.heads else ""
    return draft._replace(dice=implied) if implied else None


# Numbered lines


def _of_lines(text: str) -> Iterator[_TableDraft]:
    """Numbered lines are a table only under a line that names their die, since most such lists are steps."""
    for rows in _numbered_runs(text):
        blocks = _above(text, text.rfind("\n", 0, rows[0].numbers.start) + 1)
        for place, block in enumerate(blocks if len(rows) > 1 else ()):
            lead = text[block.start : block.end]
            is_heading = len(lead) <= _LONGEST_NAME and not lead.endswith(".")
            named = _named_die(text, block, rows)
            if named and (is_heading or (place == 0 and _SAYS_ROLL.search(lead))):
                yield _TableDraft(_captions(text, blocks), named[0], [named[1]], rows)
                break
            if not is_heading:
                break


def _numbered_runs(text: str) -> Iterator[list[WrittenRow]]:
    """A table that was copied from a PDF has each row's words on the line after its numbers."""
    rows: list[WrittenRow] = []
    lines = (Span(*line.span()) for line in re.finditer(r".+", text))
    for line in lines:
        numbers = words = line
        if found := _LINE.fullmatch(text, *line):
            numbers = Span(*found.span("range"))
            words = Span(*found.span("text"))
        if _RANGE.fullmatch(text, *line):
            numbers = line
            words = next(lines, line)
        row = _row(text[numbers.start : numbers.end], text[words.start : words.end])
        if row and numbers != words and " | " not in text[line.start : words.end]:
            rows.append(WrittenRow(row, numbers, words))
        elif rows:
            yield rows
            rows = []
    if rows:
        yield rows
