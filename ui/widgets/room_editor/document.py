"""Between a room's blocks and a Qt document. Its formats hold only what is saved; the look is laid over them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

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

BOX, QUOTES, DEPTH, IS_CODE, IS_COMMENT, LINK = range(
    QTextFormat.Property.UserProperty.value + 1, QTextFormat.Property.UserProperty.value + 7
)
BOX_PADDING = 9  # pixels over and under a box's words
_RULE = QTextFormat.Property.BlockTrailingHorizontalRulerWidth
_LINE_BREAK = "\N{LINE SEPARATOR}"
_UNSAVED = re.compile("[\0-\x08\x0b-\x1f\ufdd0\ufdd1\ufffc]")  # control codes, and Qt's marks for frames and pictures
_DIE = re.compile(r"\d{0,2}[dD](?:\d{1,3}|%)")
_BULLETS = (QTextListFormat.Style.ListDisc, QTextListFormat.Style.ListCircle, QTextListFormat.Style.ListSquare)


def blocks_between(first: QTextBlock, last: QTextBlock) -> Iterator[QTextBlock]:
    block = first
    while block.isValid() and block.position() <= last.position():
        yield block
        block = block.next()


def every_block(document: QTextDocument) -> Iterator[QTextBlock]:
    return blocks_between(document.firstBlock(), document.lastBlock())


def box_of(block: QTextBlock) -> int:
    return block.blockFormat().intProperty(BOX) if block.isValid() else 0


def table_at(cursor: QTextCursor) -> QTextTable | None:
    return cursor.currentTable()


# From the document


def blocks_of(document: QTextDocument) -> list[Block]:
    """What can be saved of a document, which may be one that was pasted from elsewhere."""
    blocks: list[Block] = []
    block = document.firstBlock()
    while block.isValid():
        if table := table_at(QTextCursor(block)):
            blocks += _rows_of(table)
            block = document.findBlock(table.lastPosition())
        else:
            blocks.append(shape_of(block)._replace(cells=(_spans_of(block),)))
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


def _spans_of(block: QTextBlock) -> Spans:
    spans = []
    fragments = block.begin()
    while not fragments.atEnd():
        fragment = fragments.fragment()
        text = _UNSAVED.sub("", fragment.text()).replace(_LINE_BREAK, "\n")
        look = fragment.charFormat()
        spans.append(TextSpan(text, styles_of(look), look.stringProperty(LINK)))
        fragments += 1
    return joined(spans)


def styles_of(look: QTextCharFormat) -> frozenset[Style]:
    has: dict[Style, bool] = {
        "strong": look.fontWeight() > QFont.Weight.Medium,
        "em": look.fontItalic(),
        "s": look.fontStrikeOut(),
        "code": look.boolProperty(IS_CODE),
        "comment": look.boolProperty(IS_COMMENT),
    }
    return frozenset(style for style, is_on in has.items() if is_on)


def _rows_of(table: QTextTable) -> Iterator[Block]:
    shape = shape_of(table.cellAt(0, 0).firstCursorPosition().block())
    for row in range(table.rows()):
        cells = tuple(_cell_spans(table, row, column) for column in range(table.columns()))
        yield Block("row" if row else "header", cells, shape.box, shape.quotes, shape.depth)


def _cell_spans(table: QTextTable, row: int, column: int) -> Spans:
    cell = table.cellAt(row, column)
    if (cell.row(), cell.column()) != (row, column):  # It is merged into an earlier one.
        return ()
    blocks = blocks_between(cell.firstCursorPosition().block(), cell.lastCursorPosition().block())
    return joined([span for block in blocks for span in (TextSpan(" "), *_spans_of(block))][1:])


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
            if other == shape.shape:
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
    is_free = True
    for is_table, group in groupby(blocks, key=lambda block: block.kind in ROWS):
        for run in _tables(list(group)) if is_table else ([block] for block in group):
            if is_table:
                _insert_table(cursor, run)
            else:
                if not is_free:
                    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
                set_shape(cursor.block(), run[0])
                insert_spans(cursor, run[0].cells[0])
            is_free = is_table


def _tables(rows: list[Block]) -> Iterator[list[Block]]:
    starts = [place for place, row in enumerate(rows) if row.kind == "header" or not place]
    return (rows[start:end] for start, end in zip(starts, [*starts[1:], len(rows)], strict=True))


def _insert_table(cursor: QTextCursor, rows: Sequence[Block]) -> None:
    style = QTextTableFormat()
    style.setBorder(0)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_None)
    style.setCellSpacing(0)
    style.setCellPadding(5)
    style.setTopMargin(6)
    style.setBottomMargin(2 * BOX_PADDING)
    style.setLeftMargin(15 * bool(rows[0].box))
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 98))
    if len(rows[0].cells) > 1 and _DIE.fullmatch("".join(span.text for span in rows[0].cells[0])):
        others = [QTextLength()] * (len(rows[0].cells) - 1)
        style.setColumnWidthConstraints([QTextLength(QTextLength.Type.FixedLength, theme.em(5.5)), *others])
    table = cursor.insertTable(len(rows), len(rows[0].cells), style)
    for number, row in enumerate(rows):
        for column, spans in enumerate(row.cells):
            within = table.cellAt(number, column).firstCursorPosition()
            within.setBlockFormat(block_format(row, is_cell=True))
            insert_spans(within, spans)
    cursor.setPosition(table.lastPosition() + 1)
    cursor.setBlockFormat(block_format(Block()))


def kind_at(cursor: QTextCursor) -> Kind:
    return shape_of(cursor.block()).kind
