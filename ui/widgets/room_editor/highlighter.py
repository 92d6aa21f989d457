"""How the text looks while it is written. None of this is in the document, so none of it is saved or undone."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import cast

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QSyntaxHighlighter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from ... import theme
from ..links import BADGE_SCALE
from .document import BOX_PADDING, IS_CODE, IS_COMMENT, LINK, blocks_between, box_of, part_before, shape_of, table_at
from .links import LinkMark

_SERIF = ["Georgia", "Noto Serif", "DejaVu Serif", "serif"]
_MONOSPACE = ["Consolas", "Menlo", "DejaVu Sans Mono", "monospace"]
_DELAY = 120  # milliseconds from a key to its links
_SLICE = 0.012  # seconds of finding links before the window gets its turn again
_LONGEST_PIECE = 1200  # letters searched at a time
_WIDEST_ROW = 20  # cells
_BADGE_GAP = 4
_BAR = 3
_RADIUS = 4


def _units(text: str) -> int:
    """A text's length as Qt counts it, with two for an emoji."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _positions(text: str) -> Sequence[int]:
    """Where Qt has each of a text's letters, and its end."""
    return range(len(text) + 1) if _units(text) == len(text) else list(accumulate(map(_units, text), initial=0))


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """A paragraph in pieces, each with its start. Only a very long one is cut, and at a sentence if it has any."""
    start = 0
    while len(text) - start > _LONGEST_PIECE:
        end = start + _LONGEST_PIECE
        end = max(text.rfind(". ", start, end), start) + 1 if ". " in text[start:end] else end
        yield start, text[start:end]
        start = end
    yield start, text[start:]


def _shared_start(one: str, other: str) -> int:
    """How many letters two texts start with alike."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _shifted(marks: list[LinkMark], old: str, new: str) -> list[LinkMark]:
    """The marks that an edit has not touched, in their new places."""
    head = _shared_start(old, new)
    tail = len(old) - _shared_start(old[head:][::-1], new[head:][::-1])
    grown = len(new) - len(old)
    later = [mark._replace(start=mark.start + grown, end=mark.end + grown) for mark in marks if mark.start >= tail]
    return [*(mark for mark in marks if mark.end <= head), *later]


def _badge_width(mark: LinkMark) -> int:
    return theme.metrics(BADGE_SCALE, bold=True).horizontalAdvance(mark.badge) + _BADGE_GAP if mark.badge else 0


class Highlighter(QSyntaxHighlighter):
    """Gives boxes, headings, comments and links their type. Links are found between keys, a little at a time."""

    def __init__(self, view: QTextEdit, find: Callable[[str], list[LinkMark]], scale: float) -> None:
        super().__init__(view.document())
        self._view = view
        self._document = view.document()
        self._find = find
        self._scale = scale
        self._found: dict[str, list[LinkMark]] = {}  # by the piece of text
        self._shown: dict[int, tuple[str, list[LinkMark]]] = {}  # by the paragraph's number, with its text
        self._next = 0  # the number of the paragraph at which the search goes on
        self._count = 0  # of the paragraphs, when it last went on
        self._in_use: set[str] = set()  # the pieces that this search has met
        self._finding = QTimer(self, singleShot=True)
        self._finding.timeout.connect(self._find_some)

    def renew_links(self) -> None:
        self._found = {}
        self._search(0)

    def renew_looks(self) -> None:
        """Give every paragraph its type again, the first of them at once."""
        self._shown = {}
        self._search(0)
        self._find_some()

    def _search(self, delay: int) -> None:
        """Start again from the top."""
        self._next = 0
        self._in_use = set()
        self._finding.start(delay)

    def marks(self, block: QTextBlock) -> list[LinkMark]:
        """A paragraph's links. Until they have been found, those that it had before the last keys."""
        text = block.text()
        pieces = list(_pieces(text))
        if all(piece in self._found for _, piece in pieces):
            return [
                mark._replace(start=mark.start + start, end=mark.end + start)
                for start, piece in pieces
                for mark in self._found[piece]
            ]
        if not self._finding.isActive() or block.blockNumber() < self._next:
            self._search(_DELAY)
        old, marks = self._shown.get(block.blockNumber(), ("", []))
        return _shifted(marks, old, text)

    def _find_some(self) -> None:
        until = time.perf_counter() + _SLICE
        if self._document.blockCount() < self._count:  # Some paragraphs may have moved up past the search.
            self._next = 0
        self._count = self._document.blockCount()
        block = self._document.findBlockByNumber(self._next)
        while block.isValid():
            for _, piece in _pieces(block.text()):
                self._in_use.add(piece)
                if piece not in self._found and time.perf_counter() <= until:
                    self._found[piece] = self._find(piece) if piece.strip() else []
            if time.perf_counter() > until:
                self._finding.start(0)
                return
            _, shown = self._shown.get(self._next, ("", None))
            if shown != self.marks(block):
                self.rehighlightBlock(block)
            self._next += 1
            block = block.next()
        self._found = {piece: marks for piece, marks in self._found.items() if piece in self._in_use}

    def highlightBlock(self, text: str) -> None:
        block = self.currentBlock()
        base = self._base(block)
        self.setFormat(0, block.length(), base)
        for run in block.textFormats():
            self._lay(run.start, run.length, self._span_look(run.format))
        marks = self.marks(block)
        self._shown[block.blockNumber()] = (text, marks)
        positions = _positions(text)
        for mark in marks:
            look = self.format(positions[mark.start])
            look.setForeground(theme.colour(mark.tone))
            look.setFontUnderline(mark.is_underlined)
            start = positions[mark.start]
            end = positions[mark.end]
            self.setFormat(start, end - start, look)
            if mark.badge:  # It is painted in a gap after the link's last letter.
                look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                look.setFontLetterSpacing(_badge_width(mark))
                self.setFormat(end - 1, 1, look)

    def _lay(self, start: int, length: int, look: QTextCharFormat) -> None:
        if look.propertyCount():
            whole = self.format(start)
            whole.merge(look)
            self.setFormat(start, length, whole)

    def _base(self, block: QTextBlock) -> QTextCharFormat:
        shape = shape_of(block)
        look = QTextCharFormat()
        cursor = QTextCursor(block)
        table = table_at(cursor)
        if shape.kind == "heading" or (table and table.cellAt(cursor).row() == 0 and not part_before(table)):
            look.setFontWeight(QFont.Weight.Bold)
        if shape.box or shape.kind == "heading":
            look.setProperty(QTextCharFormat.Property.FontPixelSize, theme.em(self._scale * 1.1))
        if shape.box or shape.kind == "code":
            look.setFontFamilies(_MONOSPACE if shape.kind == "code" else _SERIF)
        if shape.quotes:
            look.setFontItalic(True)
        return look

    def _span_look(self, saved: QTextCharFormat) -> QTextCharFormat:
        look = QTextCharFormat()
        link = saved.stringProperty(LINK)
        if saved.boolProperty(IS_COMMENT) or link.startswith("!"):
            look.setFontFamilies(theme.font().families())
            look.setProperty(QTextCharFormat.Property.FontPixelSize, theme.em(1))
            look.setForeground(theme.colour("muted"))
            look.setBackground(theme.colour("control"))
        elif link:
            look.setForeground(theme.colour("accent"))
        if saved.boolProperty(IS_CODE):
            look.setFontFamilies(_MONOSPACE)
        return look

    # Painting, in the document's coordinates

    def _in_sight(self, area: QRectF) -> Iterator[tuple[QTextBlock, QRectF]]:
        layout = self._document.documentLayout()
        reach = area.adjusted(0, -4 * BOX_PADDING, 0, 4 * BOX_PADDING)
        for block in blocks_between(self._first_near(reach.top()), self._document.lastBlock()):
            rect = layout.blockBoundingRect(block)
            if rect.top() > reach.bottom() + area.height():
                return
            if rect.bottom() >= reach.top() and rect.top() <= reach.bottom():
                yield block, rect

    def _first_near(self, top: float) -> QTextBlock:
        """A paragraph a little over a height. The cells of one row may stand higher than the one that is found."""
        document = self._document
        layout = document.documentLayout()
        numbers = range(document.blockCount())
        found = bisect_left(
            numbers, top, key=lambda number: layout.blockBoundingRect(document.findBlockByNumber(number)).bottom()
        )
        return document.findBlockByNumber(max(0, found - _WIDEST_ROW))

    def paint_under(self, painter: QPainter, area: QRectF) -> None:
        """The boxes of the passages, and the lines of the tables."""
        boxes: list[tuple[int, QRectF]] = []
        for block, rect in self._in_sight(area):
            if table_at(QTextCursor(block)):
                self._paint_cell(painter, block, rect, area)
            rect = QRectF(0, rect.top() - BOX_PADDING, area.width(), rect.height() + 2 * BOX_PADDING)
            if boxes and boxes[-1][0] == box_of(block):
                rect = rect.united(boxes.pop()[1])
            boxes.append((box_of(block), rect))
        wash = QColor(theme.tint("weak"))
        wash.setAlphaF(theme.TINT / 2)
        for rect in (rect for box, rect in boxes if box):
            painter.setPen(QColor(0, 0, 0, 0))
            painter.setBrush(wash)
            painter.drawRoundedRect(rect, _RADIUS, _RADIUS)
            painter.fillRect(QRectF(0, rect.top(), _BAR, rect.height()), theme.colour("weak"))

    def _paint_cell(self, painter: QPainter, block: QTextBlock, rect: QRectF, area: QRectF) -> None:
        cursor = QTextCursor(block)
        cell = cursor.currentTable().cellAt(cursor)
        if cell.firstPosition() != block.position():
            return
        top = round(rect.top()) - 5
        if cell.column():
            painter.fillRect(QRectF(round(rect.left()) - 5, top, 1, rect.height() + 10), theme.colour("divider"))
        elif cell.row() or part_before(cursor.currentTable()):
            painter.fillRect(QRectF(rect.left() - 5, top, area.width() - rect.left(), 1), theme.colour("line"))

    def paint_over(self, painter: QPainter, area: QRectF) -> None:
        """The chance after each check."""
        painter.setFont(theme.font(BADGE_SCALE, bold=True))
        for block, rect in self._in_sight(area):
            layout = block.layout()
            text, marks = self._shown.get(block.blockNumber(), ("", []))
            marks = marks if text == block.text() else self.marks(block)
            positions = _positions(block.text())
            caret = layout.preeditAreaPosition()
            for mark in (mark for mark in marks if mark.badge):
                end = positions[mark.end]
                end += _units(layout.preeditAreaText()) if 0 <= caret < end else 0
                line = layout.lineForTextPosition(end - 1)
                if line.isValid() and area.top() - line.height() <= rect.top() + line.y() <= area.bottom():
                    right, _ = cast("tuple[float, int]", line.cursorToX(end))
                    painter.setPen(theme.colour(mark.tone))
                    corner = QPointF(right - _badge_width(mark) + _BADGE_GAP, line.y() + line.ascent())
                    left = rect.left() - layout.boundingRect().left()
                    painter.drawText(corner + QPointF(max(left, 0), rect.top()), mark.badge)

    def tip_at(self, cursor: QTextCursor) -> str:
        if cursor.charFormat().boolProperty(IS_COMMENT):
            return "A comment: only you see it"
        mark = self.mark_at(cursor)
        return mark.tip if mark else ""

    def mark_at(self, cursor: QTextCursor) -> LinkMark | None:
        positions = _positions(cursor.block().text())
        at = cursor.positionInBlock()
        marks = self.marks(cursor.block())
        return next((mark for mark in marks if positions[mark.start] <= at <= positions[mark.end]), None)
