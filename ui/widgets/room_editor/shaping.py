"""The edits that change a text's shape: boxes, headings, lists and tables. Each is one undo step."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextTable

from gmscreen.prose.blocks.model import FIRST_BOX, ITEMS, Block, Kind, Style, TextSpan

from .document import (
    blocks_between,
    box_of,
    every_block,
    insert_blocks,
    part_after,
    part_before,
    parts_of,
    set_shape,
    shape_of,
    style_format,
    table_at,
)

_HEADING_LEVEL = 3
_TYPED_SHAPE = re.compile(r"(?P<heading>#{1,6}) |(?P<bullet>[-*]) |(?P<number>1)\. ")
_TYPED_STYLES: tuple[tuple[Style, re.Pattern[str]], ...] = (
    ("comment", re.compile(r"(%%)(.*\S.*?)(%%)$")),
    ("comment", re.compile(r"(<!--)(.*\S.*?)(-->)$")),
    ("strong", re.compile(r"(?<![\w*])(\*\*)([^*\s](?:[^*]*[^*\s])?)(\*\*)$")),
    ("em", re.compile(r"(?<![\w*])(\*)([^*\s](?:[^*]*[^*\s])?)(\*)$")),
)
_LONGEST_TYPED_STYLE = 1000  # letters
_MOST_DIE_ROWS = 12
_DIE = re.compile(r"\d*d(\d+|%)", re.IGNORECASE)


@contextmanager
def one_step(cursor: QTextCursor) -> Iterator[None]:
    cursor.beginEditBlock()
    try:
        yield
    finally:
        cursor.endEditBlock()


def _selected(cursor: QTextCursor) -> list[QTextBlock]:
    """The paragraphs that the selection touches, and the whole of any table that it does."""
    document = cursor.document()
    start = cursor.selectionStart()
    end = cursor.selectionEnd()
    if end > start and document.findBlock(end).position() == end:
        end -= 1
    if table := table_at(QTextCursor(document.findBlock(start))):
        start = parts_of(table)[0].firstPosition()
    if table := table_at(QTextCursor(document.findBlock(end))):
        end = parts_of(table)[-1].lastPosition()
    return list(blocks_between(document.findBlock(start), document.findBlock(end)))


def unused_box(cursor: QTextCursor) -> int:
    return max(FIRST_BOX, *map(box_of, every_block(cursor.document()))) + 1


def toggle_box(cursor: QTextCursor) -> None:
    """Put the paragraphs in a box to be read aloud, which joins one beside it, or take them out."""
    blocks = _selected(cursor)
    box = box_of(blocks[0].previous()) or box_of(blocks[-1].next()) or unused_box(cursor)
    if box_of(cursor.block()):
        box = 0
    elif not all(shape_of(block).quotes for block in blocks):  # An aside, which may be a secret, is not swept in.
        blocks = [block for block in blocks if not shape_of(block).quotes]
    with one_step(cursor):
        for block in blocks:
            set_shape(block, shape_of(block)._replace(box=box, quotes=0))


def toggle_kind(cursor: QTextCursor, kind: Kind) -> None:
    if shape_of(cursor.block()).kind == kind:
        kind = "text"
    level = _HEADING_LEVEL if kind == "heading" else int(kind == "number")
    with one_step(cursor):
        for block in _selected(cursor):
            shape = shape_of(block)
            set_shape(block, shape._replace(kind=kind, level=level, depth=max(shape.depth, 1) if kind in ITEMS else 0))


def indent(cursor: QTextCursor, by: int) -> None:
    """Move items in or out. None can be more than one deeper than what stands over it."""
    with one_step(cursor):
        for block in _selected(cursor):
            shape = shape_of(block)
            deepest = shape_of(block.previous()).depth + 1 if block.previous().isValid() else 1
            depth = min(shape.depth + by, deepest)
            if shape.kind in ITEMS:
                set_shape(block, shape._replace(depth=depth) if depth else Block(box=shape.box, quotes=shape.quotes))


def step_out(cursor: QTextCursor) -> bool:
    """Make a paragraph one step plainer: out of its list, then out of its box. Returns whether it could be."""
    shape = shape_of(cursor.block())
    plain = Block(box=shape.box, quotes=shape.quotes)
    if shape.kind in ITEMS:
        indent(cursor, -1)
    elif shape != Block():
        with one_step(cursor):
            set_shape(cursor.block(), Block() if shape == plain else plain)
    return shape != Block()


def new_paragraph(cursor: QTextCursor) -> None:
    """What Enter does. Plain text follows a heading, and an empty line ends a list or a box."""
    if cursor.block().length() == 1 and not cursor.hasSelection() and step_out(cursor):
        cursor.setCharFormat(QTextCharFormat())
        return
    shape = shape_of(cursor.block())
    with one_step(cursor):
        cursor.insertBlock()
        if cursor.atBlockEnd():
            cursor.setBlockCharFormat(QTextCharFormat())
            if shape.kind == "heading":
                set_shape(cursor.block(), Block(box=shape.box, quotes=shape.quotes))


def format_typed(cursor: QTextCursor) -> bool:
    """Turn Markdown that has just been typed into what it means. Returns whether there was any."""
    start = QTextCursor(cursor)
    start.setPosition(
        max(cursor.block().position(), cursor.position() - _LONGEST_TYPED_STYLE), start.MoveMode.KeepAnchor
    )
    typed = start.selectedText()
    shape = shape_of(cursor.block())
    if shape.kind == "text" and not table_at(cursor) and (found := _TYPED_SHAPE.fullmatch(typed)):
        kind: Kind = "heading" if found["heading"] else "bullet" if found["bullet"] else "number"
        level = len(found["heading"] or found["number"] or "")
        with one_step(cursor):
            start.removeSelectedText()
            set_shape(cursor.block(), shape._replace(kind=kind, level=level, depth=int(kind in ITEMS)))
        return True
    for style, pattern in _TYPED_STYLES if shape.kind != "code" else ():
        if found := pattern.search(typed):
            _style_typed(cursor, style, found)
            return True
    return False


def _style_typed(cursor: QTextCursor, style: Style, found: re.Match[str]) -> None:
    after = cursor.charFormat()
    words = QTextCursor(cursor)
    with one_step(cursor):
        for _ in found[3]:
            words.deletePreviousChar()
        length = len(found[2].encode("utf-16-le", "surrogatepass")) // 2
        words.setPosition(words.position() - length, words.MoveMode.KeepAnchor)
        words.mergeCharFormat(style_format(style, True))
        words.clearSelection()
        for _ in found[1]:
            words.deletePreviousChar()
    cursor.setCharFormat(after)


# Tables


def make_room(cursor: QTextCursor) -> None:
    """Leave the cursor in an empty paragraph of its own, outside any table."""
    if table := table_at(cursor):
        cursor.setPosition(parts_of(table)[-1].lastPosition() + 1)
    if not cursor.atBlockStart():
        cursor.insertBlock()
    if not cursor.atBlockEnd():
        cursor.insertBlock()
        cursor.movePosition(cursor.MoveOperation.PreviousBlock)


def insert_table(cursor: QTextCursor, sides: int = 0) -> None:
    """Add a table under the cursor's paragraph. With a die of so many sides, its rows cover every face."""
    lines = [("", "")] * 3
    if sides:
        step = 1 if sides <= _MOST_DIE_ROWS else sides // 10
        faces = (f"{face}–{face + step - 1}" if step > 1 else str(face) for face in range(1, sides + 1, step))
        lines = [(f"d{sides}", "What happens"), *((face, "") for face in faces)]
    rows = [Block("row", tuple((TextSpan(text),) for text in line)) for line in lines]
    with one_step(cursor):
        cursor.movePosition(cursor.MoveOperation.EndOfBlock)
        if table := table_at(cursor):
            cursor.setPosition(parts_of(table)[-1].lastPosition() + 1)
        if cursor.block().length() == 1:
            set_shape(cursor.block(), Block())
        insert_blocks(cursor, rows)
    cursor.movePosition(cursor.MoveOperation.PreviousCharacter)
    cursor.setPosition(cursor.currentTable().cellAt(int(bool(sides)), int(bool(sides))).firstPosition())


def add_row(cursor: QTextCursor, table: QTextTable) -> None:
    row = table.cellAt(cursor).row() + 1
    with one_step(cursor):
        table.insertRows(row, 1)
        _match_first_cell(table)
    cursor.setPosition(table.cellAt(row, 0).firstPosition())


def add_column(cursor: QTextCursor, table: QTextTable) -> None:
    column = table.cellAt(cursor).column() + 1
    parts = parts_of(table)
    with one_step(cursor):
        for part in parts:
            part.insertColumns(column, 1)
            _match_first_cell(part)
    cursor.setPosition(parts[0].cellAt(0, column).firstPosition())


def _match_first_cell(table: QTextTable) -> None:
    """A table is in a box as a whole, or not at all."""
    first = table.firstCursorPosition().block()
    for block in blocks_between(first, table.lastCursorPosition().block()):
        if box_of(block) != box_of(first):
            set_shape(block, shape_of(first))


def remove_row(cursor: QTextCursor, table: QTextTable) -> None:
    after = part_after(table) if table.rows() == 1 and part_before(table) else None
    with one_step(cursor):
        table.removeRows(table.cellAt(cursor).row(), 1)
        if after:  # The part has gone, and left two empty paragraphs between its neighbours.
            QTextCursor(cursor.document().findBlock(after.firstPosition() - 1)).deletePreviousChar()


def remove_column(cursor: QTextCursor, table: QTextTable) -> None:
    column = table.cellAt(cursor).column()
    with one_step(cursor):
        for part in parts_of(table):
            part.removeColumns(column, 1)


def remove_table(cursor: QTextCursor, table: QTextTable) -> None:
    with one_step(cursor):
        for part in parts_of(table):
            part.removeRows(0, part.rows())


def cross_gap(cursor: QTextCursor, *, forwards: bool) -> bool:
    """Move a cursor that is between two parts of a long table into one of them. Returns whether it was there."""
    following = cursor.block().next()
    if table_at(cursor) or not following.isValid():
        return False
    after = table_at(QTextCursor(following))
    if not (after and part_before(after)):
        return False
    mode = cursor.MoveMode.KeepAnchor if cursor.hasSelection() else cursor.MoveMode.MoveAnchor
    cursor.setPosition(cursor.position() + (1 if forwards else -1), mode)
    return True


def keep_column(cursor: QTextCursor, before: QTextCursor) -> None:
    """After Up or Down has led from one part of a long table to the next, go to the column that was left."""
    left = table_at(before)
    table = table_at(cursor)
    if left and table and table in (part_before(left), part_after(left)):
        cursor.setPosition(table.cellAt(table.cellAt(cursor).row(), left.cellAt(before).column()).lastPosition())


def next_cell(cursor: QTextCursor, table: QTextTable, *, down: bool = False) -> None:
    """Go on, or down. Tab in the last cell adds a row, and Enter in the last row leaves the table."""
    cell = table.cellAt(cursor)
    after = part_after(table) if cell.row() + 1 == table.rows() else None
    if after and down:
        cursor.setPosition(after.cellAt(0, cell.column()).lastPosition())
    elif down and cell.row() + 1 == table.rows():
        cursor.setPosition(table.lastPosition() + 1)
    elif down:
        cursor.setPosition(table.cellAt(cell.row() + 1, cell.column()).lastPosition())
    elif (has_moved := cursor.movePosition(cursor.MoveOperation.NextCell)) or after:
        if after and not has_moved:
            cursor.setPosition(after.firstPosition())
        if _is_at_a_face(cursor, cursor.currentTable()):
            cursor.movePosition(cursor.MoveOperation.NextCell)
    else:
        add_row(cursor, table)


def _is_at_a_face(cursor: QTextCursor, table: QTextTable) -> bool:
    """Whether the cursor is in a die's column, on a number that is already written. Tab passes over those."""
    is_first_of_several = table.cellAt(cursor).column() == 0 and table.columns() > 1
    heading = parts_of(table)[0].cellAt(0, 0).firstCursorPosition().block().text()
    return is_first_of_several and bool(_DIE.fullmatch(heading) and cursor.block().text())
