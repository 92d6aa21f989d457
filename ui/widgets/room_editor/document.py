"""Between a room's blocks and a Qt document. Its formats hold only what is saved; the look is laid over them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from gmscreen.prose.blocks.model import ITEMS, ROWS, Block, Kind, Spans, Style, TextSpan, joined

from ... import theme

BOX, QUOTES, DEPTH, IS_CODE, IS_COMMENT, LINK, CONTINUES = range(
    QTextFormat.Property.UserProperty.value + 1, QTextFormat.Property.UserProperty.value + 8
)
BOX_PADDING = 9  # pixels over and under a box's words
_RULE = QTextFormat.Property.BlockTrailingHorizontalRulerWidth
_LINE_BREAK = "\N{LINE SEPARATOR}"
_UNSAVED = re.compile("[\0-\x08\x0b-\x1f\ufdd0\ufdd1\ufffc]")  # control codes, and Qt's marks for frames and pictures
_DIE = re.compile(r"\d{0,2}[dD](?:\d{1,4}|%)")
_CELL_MARK = "\ufdd0"  # what Qt puts before each cell
# Qt lays a whole table or list out again when one letter of it changes, so a long one is held as several.
_MOST_CELLS = 400
_CELLS_IN_A_PART = 50
_MOST_BULLETS = 50
_BULLETS = (QTextListFormat.Style.ListDisc, QTextListFormat.Style.ListCircle, QTextListFormat.Style.ListSquare)

_Looks = dict[int, tuple[frozenset[Style], str]]  # the styles and the link of each of a document's formats


def blocks_between(first: QTextBlock, last: QTextBlock) -> Iterator[QTextBlock]:
    block = first
    for _ in range(last.blockNumber() - first.blockNumber() + 1):
        yield block
        block = block.next()


def every_block(document: QTextDocument) -> Iterator[QTextBlock]:
    return blocks_between(document.firstBlock(), document.lastBlock())


def box_of(block: QTextBlock) -> int:
    return block.blockFormat().intProperty(BOX) if block.isValid() else 0


def table_at(cursor: QTextCursor) -> QTextTable | None:
    return cursor.currentTable()


def _table_of(document: QTextDocument, position: int) -> QTextTable | None:
    block = document.findBlock(position)
    return table_at(QTextCursor(block)) if block.isValid() else None


def part_before(table: QTextTable) -> QTextTable | None:
    """The part of a long table that this one continues. One empty paragraph, which has no height, is between them."""
    if not table.format().boolProperty(CONTINUES):
        return None
    before = _table_of(table.document(), table.firstPosition() - 2)
    is_joined = before and before.lastPosition() == table.firstPosition() - 2 and before.columns() == table.columns()
    return before if is_joined else None


def part_after(table: QTextTable) -> QTextTable | None:
    after = _table_of(table.document(), table.lastPosition() + 2)
    return after if after and part_before(after) else None


def parts_of(table: QTextTable) -> list[QTextTable]:
    """All the parts of what is one table to the GM."""
    parts = [table]
    while before := part_before(parts[0]):
        parts.insert(0, before)
    while after := part_after(parts[-1]):
        parts.append(after)
    return parts


# From the document


def blocks_of(document: QTextDocument) -> list[Block]:
    """What can be saved of a document, which may be one that was pasted from elsewhere."""
    blocks: list[Block] = []
    looks: _Looks = {}
    shapes: dict[tuple[int, bool], Block] = {}  # by the paragraph's format, and whether it is empty
    block = document.firstBlock()
    while block.isValid():
        if table := table_at(QTextCursor(block)):
            if part_before(table):
                blocks.pop()
            blocks += _rows_of(table, looks)
            block = document.findBlock(table.lastPosition())
        else:
            key = (block.blockFormatIndex(), block.length() == 1)
            if key not in shapes:
                shapes[key] = shape_of(block)
            blocks.append(shapes[key]._replace(cells=(_spans_of(block, looks),)))
        block = block.next()
    return blocks


def shape_of(block: QTextBlock) -> Block:
    """A paragraph's kind and place, without its words."""
    style = block.blockFormat()
    shape = Block("text", ((),), style.intProperty(BOX), style.intProperty(QUOTES), style.intProperty(DEPTH))
    if listed := block.textList():
        marks = listed.format()
        depth = max(1, marks.indent())
        if marks.style() in _BULLETS:
            return shape._replace(kind="bullet", depth=depth)
        return shape._replace(kind="number", depth=depth, level=marks.start())
    if style.headingLevel():
        return shape._replace(kind="heading", level=style.headingLevel())
    if style.hasProperty(_RULE) and block.length() == 1:
        return shape._replace(kind="rule")
    return shape._replace(kind="code") if style.boolProperty(IS_CODE) else shape


def _spans_of(block: QTextBlock, looks: _Looks) -> Spans:
    spans = []
    fragments = block.begin()
    while not fragments.atEnd():
        fragment = fragments.fragment()
        text = _UNSAVED.sub("", fragment.text()).replace(_LINE_BREAK, "\n")
        number = fragment.charFormatIndex()
        if number not in looks:
            look = fragment.charFormat()
            looks[number] = (styles_of(look), look.stringProperty(LINK))
        spans.append(TextSpan(text, *looks[number]))
        fragments += 1
    return (spans[0],) if len(spans) == 1 and spans[0].text else joined(spans)


def styles_of(look: QTextCharFormat) -> frozenset[Style]:
    has: dict[Style, bool] = {
        "strong": look.fontWeight() > QFont.Weight.Medium,
        "em": look.fontItalic(),
        "s": look.fontStrikeOut(),
        "code": look.boolProperty(IS_CODE),
        "comment": look.boolProperty(IS_COMMENT),
    }
    return frozenset(style for style, is_on in has.items() if is_on)


def _rows_of(table: QTextTable, looks: _Looks) -> Iterator[Block]:
    shape = shape_of(table.cellAt(0, 0).firstCursorPosition().block())
    has_header = part_before(table) is None
    columns = table.columns()
    cells = _cells_of(table, looks)
    for row in range(table.rows()):
        kind: Kind = "header" if has_header and not row else "row"
        yield Block(kind, tuple(cells[row * columns : (row + 1) * columns]), shape.box, shape.quotes, shape.depth)


def _cells_of(table: QTextTable, looks: _Looks) -> list[Spans]:
    """Row by row. Asking Qt for each cell is slow, and is needed only where cells and paragraphs are not one to one."""
    document = table.document()
    blocks = list(blocks_between(table.firstCursorPosition().block(), table.lastCursorPosition().block()))
    places = list(product(range(table.rows()), range(table.columns())))
    if len(blocks) == len(places) and all(document.characterAt(each.position() - 1) == _CELL_MARK for each in blocks):
        return [_spans_of(block, looks) for block in blocks]
    return [_cell_spans(table, row, column, looks) for row, column in places]


def _cell_spans(table: QTextTable, row: int, column: int, looks: _Looks) -> Spans:
    cell = table.cellAt(row, column)
    if (cell.row(), cell.column()) != (row, column):  # It is merged into an earlier one.
        return ()
    blocks = blocks_between(cell.firstCursorPosition().block(), cell.lastCursorPosition().block())
    return joined([span for block in blocks for span in (TextSpan(" "), *_spans_of(block, looks))][1:])


# Into the document


def style_format(style: Style, is_on: bool) -> QTextCharFormat:
    """The format that turns one style on or off, and leaves the others."""
    look = QTextCharFormat()
    if style == "strong":
        look.setFontWeight(QFont.Weight.Bold if is_on else QFont.Weight.Normal)
    elif style == "em":
        look.setFontItalic(is_on)
    elif style == "s":
        look.setFontStrikeOut(is_on)
    else:
        look.setProperty(IS_CODE if style == "code" else IS_COMMENT, is_on)
    return look


def block_format(shape: Block, *, is_cell: bool = False) -> QTextBlockFormat:
    style = QTextBlockFormat()
    for key, number in ((BOX, shape.box), (QUOTES, shape.quotes), (DEPTH, shape.depth)):
        style.setProperty(key, number)
    if is_cell:
        return style
    style.setProperty(IS_CODE, shape.kind == "code")
    style.setHeadingLevel(shape.level if shape.kind == "heading" else 0)
    if shape.kind == "rule":
        style.setProperty(_RULE, QTextLength(QTextLength.Type.PercentageLength, 100))
    style.setIndent(0 if shape.kind in ITEMS else shape.depth)
    style.setLineHeight(118, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    style.setLeftMargin(15 * bool(shape.box) + theme.em(1.2) * shape.quotes)
    style.setRightMargin(10 * bool(shape.box))
    gap = 2 if shape.kind in (*ITEMS, "heading") else 8
    style.setTopMargin(2 * BOX_PADDING if shape.box else 10 if shape.kind == "heading" else gap)
    style.setBottomMargin(2 * BOX_PADDING if shape.box else gap)
    return style


def set_shape(block: QTextBlock, shape: Block) -> None:
    """Make a paragraph a heading, an item or part of a box. A cell can only enter or leave a box."""
    cursor = QTextCursor(block)
    if listed := block.textList():
        listed.remove(block)
    is_cell = table_at(cursor) is not None
    cursor.setBlockFormat(block_format(shape, is_cell=is_cell))
    if shape.kind in ITEMS and not is_cell:
        _enlist(cursor, shape)


def _enlist(cursor: QTextCursor, shape: Block) -> None:
    """Join the list of the item above at this depth, or start one."""
    above = cursor.block().previous()
    while above.isValid() and (other := shape_of(above)).depth >= shape.depth:
        if other.depth == shape.depth and other.kind in ITEMS:
            if other == shape.shape and (shape.kind == "number" or above.textList().count() < _MOST_BULLETS):
                above.textList().add(cursor.block())
                return
            break
        above = above.previous()
    marks = QTextListFormat()
    marks.setStyle(_BULLETS[(shape.depth - 1) % 3] if shape.kind == "bullet" else QTextListFormat.Style.ListDecimal)
    marks.setIndent(shape.depth)
    marks.setStart(shape.level)
    cursor.createList(marks)


def insert_spans(cursor: QTextCursor, spans: Spans) -> None:
    for span in spans:
        look = QTextCharFormat()
        for style in span.styles:
            look.merge(style_format(style, True))
        if span.link:
            look.setProperty(LINK, span.link)
        cursor.insertText(re.sub("[\n\r\u2029]", _LINE_BREAK, _UNSAVED.sub(" ", span.text)), look)


def insert_blocks(cursor: QTextCursor, blocks: Sequence[Block]) -> None:
    """Put blocks where the cursor is, which is an empty paragraph. It is left at their end."""
    for _ in inserting(cursor, blocks):
        pass


def inserting(cursor: QTextCursor, blocks: Sequence[Block]) -> Iterator[int]:
    """As `insert_blocks`, a piece at a time. After each it yields how many paragraphs or cells that had."""
    is_free = True
    for is_table, group in groupby(blocks, key=lambda block: block.kind in ROWS):
        for run in _tables(list(group)) if is_table else ([block] for block in group):
            if is_table:
                yield from _insert_table(cursor, run)
            else:
                if not is_free:
                    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
                set_shape(cursor.block(), run[0])
                insert_spans(cursor, run[0].cells[0])
                yield 1
            is_free = is_table


def _tables(rows: list[Block]) -> Iterator[list[Block]]:
    starts = [place for place, row in enumerate(rows) if row.kind == "header" or not place]
    return (rows[start:end] for start, end in zip(starts, [*starts[1:], len(rows)], strict=True))


def _insert_table(cursor: QTextCursor, rows: Sequence[Block]) -> Iterator[int]:
    columns = len(rows[0].cells)
    step = len(rows) if len(rows) * columns <= _MOST_CELLS else max(1, _CELLS_IN_A_PART // columns)
    for start in range(0, len(rows), step):
        style = _table_format(rows[0], is_in_parts=step < len(rows))
        if start:
            style.setProperty(CONTINUES, True)
            style.setTopMargin(0)
        if start + step < len(rows):
            style.setBottomMargin(0)
        part = rows[start : start + step]
        _insert_part(cursor, part, style)
        is_last = start + step >= len(rows)
        cursor.setBlockFormat(block_format(Block()) if is_last else QTextBlockFormat())
        yield len(part) * columns


def _table_format(header: Block, *, is_in_parts: bool) -> QTextTableFormat:
    style = QTextTableFormat()
    style.setBorder(0)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_None)
    style.setCellSpacing(0)
    style.setCellPadding(5)
    style.setTopMargin(6)
    style.setBottomMargin(2 * BOX_PADDING)
    style.setLeftMargin(15 * bool(header.box))
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 98))
    columns = len(header.cells)
    has_die = columns > 1 and _DIE.fullmatch("".join(span.text for span in header.cells[0]))
    widths = [QTextLength()] * columns
    if is_in_parts:  # Each part would otherwise fit its own words. The last column takes what is left.
        widths[:-1] = [QTextLength(QTextLength.Type.PercentageLength, 100 / columns)] * (columns - 1)
    if has_die:
        widths[0] = QTextLength(QTextLength.Type.FixedLength, theme.em(5.5))
    if has_die or is_in_parts:
        style.setColumnWidthConstraints(widths)
    return style


def _insert_part(cursor: QTextCursor, rows: Sequence[Block], style: QTextTableFormat) -> None:
    table = cursor.insertTable(len(rows), len(rows[0].cells), style)
    for number, row in enumerate(rows):
        shape = block_format(row, is_cell=True)
        for column, spans in enumerate(row.cells):
            within = table.cellAt(number, column).firstCursorPosition()
            within.setBlockFormat(shape)
            insert_spans(within, spans)
    cursor.setPosition(table.lastPosition() + 1)


def kind_at(cursor: QTextCursor) -> Kind:
    return shape_of(cursor.block()).kind
