"""Shows a page of text, draws its links' underlines and icons, and takes clicks and keys for them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QTextBrowser, QToolTip, QWidget

from .. import icons, theme
from .buttons import ENTER, Act, finish_current
from .links import BADGE_SCALE, ICON_SPACE, PASSAGE_LEFT, PASSAGE_TOP, Link
from .text import tip

_RADIUS = 4
_BAR = 3  # the width of the line beside a passage
_UNDERLINE_STRENGTH = 0.55
_STEPS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1, Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class LinkView(QTextBrowser):
    """A page with links. It is one stop for Tab, however many links it has. The arrow keys go through them."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.links: list[Link] = []
        self._html: str | None = ""  # None once the document has been edited
        self._tail_html = ""
        self._tail_length = 0  # how many positions the tail takes at the end of the document
        self._spans: dict[int, range] = {}  # where each link is, in the order of the document
        self._boxes: dict[int, list[QRectF]] = {}  # where links are on the page, until it is laid out again
        self._current = 0  # the link that the keyboard is on
        self._used = 0  # the link that was last clicked or pressed
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().update.connect(self._forget_boxes)
        self.viewport().setMouseTracking(True)

    def loadResource(self, kind: int, name: QUrl | str) -> bytes:
        """Nothing is ever loaded."""
        return b""

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(8), theme.em(4))

    def put(self, html: str, links: Sequence[Link]) -> None:
        """Shows a page, scrolled as far as the last one was."""
        looks_alike = html == self._html and list(map(_looks, links)) == list(map(_looks, self.links))
        self._take_links(links)
        if html != self._html:
            self._html = html
            self._tail_html = ""
            self._tail_length = 0
            scrolled = self.verticalScrollBar().value()
            self.setHtml(html)
            self._spans = {}
            self._find_spans(self.document().begin())
            self._scroll_back(scrolled)
        if not looks_alike:
            self.viewport().update()

    def put_tail(self, html: str, first: int, links: Sequence[Link]) -> None:
        """Replaces the tables that follow the page, and leaves the page as it is. Their links start at `first`."""
        old = self.links[first:]
        self._take_links([*self.links[:first], *links])
        if html == self._tail_html:
            for number, (was, now) in enumerate(zip(old, links, strict=False), first):
                if was.loaded != now.loaded:
                    self._repaint(number)
            return
        self._html = None
        self._tail_html = html
        scrolled = self.verticalScrollBar().value()
        cursor = QTextCursor(self.document())
        start = self.document().characterCount() - 1 - self._tail_length
        cursor.beginEditBlock()
        cursor.setPosition(start)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        cursor.insertHtml(html)
        cursor.endEditBlock()
        self._tail_length = self.document().characterCount() - 1 - start
        self._spans = {number: span for number, span in self._spans.items() if number < first}
        self._find_spans(self.document().findBlock(start).next())
        self._scroll_back(scrolled)

    def change(self, changed: dict[int, Link]) -> None:
        """Gives some links a new look or action in place. One that is given no `text` keeps its own."""
        relit = []
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, link in changed.items():
            old = self.links[number]
            new = link._replace(text=link.text or old.text)
            self.links[number] = new
            if (new.words, new.tone) != (old.words, old.tone):
                self._rewrite(cursor, number, old, new)
            elif new.loaded != old.loaded:
                relit.append(number)
        cursor.endEditBlock()
        for number in relit:
            self._repaint(number)

    def _repaint(self, number: int) -> None:
        for area in self._areas(number):
            self.viewport().update(area.toAlignedRect().adjusted(-1, -1, 1, 1))

    def _rewrite(self, cursor: QTextCursor, number: int, old: Link, new: Link) -> None:
        """Edits a link from its end to its start, so that each edit leaves the places of the next as they were."""
        self._html = None
        self.viewport().update()
        length = self.document().characterCount()
        span = self._spans[number]
        text = range(span.start, span.stop - _length(old.suffix))
        colour = QTextCharFormat()
        colour.setForeground(theme.colour(new.tone))
        _select(cursor, span).mergeCharFormat(colour)
        plain = _select(cursor, text).charFormat()
        badge = QTextCharFormat(plain)
        badge.setFontWeight(QFont.Weight.Bold)
        badge.setProperty(QTextFormat.Property.FontPixelSize, theme.em(BADGE_SCALE))
        _select(cursor, range(text.stop, span.stop)).insertText(new.suffix, badge)
        if new.text != old.text:
            _select(cursor, text).insertText(new.text, plain)
        if grown := self.document().characterCount() - length:
            for other, place in self._spans.items():
                if place.start > span.start:
                    self._spans[other] = range(place.start + grown, place.stop + grown)
            self._spans[number] = range(span.start, span.stop + grown)

    def _take_links(self, links: Sequence[Link]) -> None:
        self.links = list(links)
        self._current = max(0, min(self._current, len(links) - 1))

    def _scroll_back(self, scrolled: int) -> None:
        """Qt lays a long page out bit by bit, and until it has the bar is too short to go back."""
        if not scrolled:
            return
        self.document().documentLayout().blockBoundingRect(self.document().lastBlock())
        bar = self.verticalScrollBar()
        bar.setMaximum(max(0, round(self.document().size().height()) - self.viewport().height()))
        bar.setValue(scrolled)

    def to_top(self) -> None:
        self._current = 0
        self.verticalScrollBar().setValue(0)

    # Where the links are

    def _find_spans(self, block: QTextBlock) -> None:
        """Notes where the links are, from this block on."""
        self._forget_boxes()
        while block.isValid():
            for part in block.textFormats():
                style = part.format
                if style.isAnchor():
                    number = int(style.anchorHref())
                    start = block.position() + part.start
                    first = self._spans[number].start if number in self._spans else start
                    self._spans[number] = range(first, start + part.length)
            block = block.next()

    def in_sight(self) -> list[int]:
        """The numbers of the links that are in the viewport, and of any others in a table that is."""
        # Beside a table that holds a floating one, Qt may answer with a far place, so several points are asked.
        view = self.viewport().rect()
        across = (view.left(), view.center().x(), view.right())
        tops = [self.cursorForPosition(QPoint(x, view.top())) for x in across]
        bottoms = [self.cursorForPosition(QPoint(x, view.bottom())) for x in across]
        start = min(top.currentFrame().firstPosition() if top.currentTable() else top.position() for top in tops)
        end = max(low.currentFrame().lastPosition() if low.currentTable() else low.position() for low in bottoms)
        if start > end or not self.verticalScrollBar().value():
            start = 0
        spans = list(self._spans.values())
        first = bisect_left(spans, start, key=lambda span: span.stop)
        return list(self._spans)[first : bisect_right(spans, end, key=lambda span: span.start)]

    def _in_viewport(self, box: QRectF) -> QRectF:
        return box.translated(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())

    def boxes(self, number: int) -> Iterator[QRectF]:
        """A link's place in the viewport, on each line that it takes."""
        if number not in self._boxes:
            self._boxes[number] = list(self._measure(number))
        return map(self._in_viewport, self._boxes[number])

    def _forget_boxes(self) -> None:
        self._boxes = {}

    def _measure(self, number: int) -> Iterator[QRectF]:
        span = self._spans[number]
        block = self.document().findBlock(span.start)
        corner = self.document().documentLayout().blockBoundingRect(block).topLeft()
        layout = block.layout()
        first, last = (layout.lineForTextPosition(each - block.position()) for each in (span[0], span[-1]))
        for place in range(first.lineNumber(), last.lineNumber() + 1) if first.isValid() else ():
            line = layout.lineAt(place)
            start = max(span.start - block.position(), line.textStart())
            end = min(span.stop - block.position(), line.textStart() + line.textLength())
            if start < end:
                left, right = sorted(line.cursorToX(each)[0] for each in (start, end))  # type: ignore[index]
                box = QRectF(left, line.y() - 0.5, right - left, line.height() + 1)
                yield box.translated(corner)

    def _areas(self, number: int) -> Iterator[QRectF]:
        """What a click on a link may hit: its words with a little margin, and its icon."""
        icon_space = theme.em(ICON_SPACE) if self.links[number].icon else 0
        for box in self.boxes(number):
            yield box.adjusted(-2 - icon_space, 0, 2, 1)
            icon_space = 0

    def _number_at(self, point: QPoint) -> int | None:
        under = (number for number in self.in_sight() if any(area.contains(point) for area in self._areas(number)))
        return next(under, None)

    def reveal(self, number: int) -> None:
        box = next(self.boxes(number))
        bar = self.verticalScrollBar()
        if box.top() < 0 or box.bottom() > self.viewport().height():
            bar.setValue(bar.value() + round(box.center().y()) - self.viewport().height() // 2)

    def go_to(self, numbers: range) -> None:
        """Brings these links into view, with the keyboard's place on the first."""
        self._current = numbers[0]
        self.reveal(numbers[-1])
        self.reveal(numbers[0])

    def menu_place(self) -> QPoint:
        """Under the link that was just used."""
        box = next(self.boxes(self._used), QRectF()) if self._used in self._spans else QRectF()
        return self.viewport().mapToGlobal(box.bottomLeft().toPoint())

    # Drawing

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number in self.in_sight():
                if self.links[number].look == "passage":
                    self._draw_passage(painter, self._spans[number])
                if any(area.intersects(event.rect()) for area in self._areas(number)):
                    self._draw_link(painter, number)
        super().paintEvent(event)

    def _draw_passage(self, painter: QPainter, link: range) -> None:
        table = _select(QTextCursor(self.document()), link).currentFrame().parentFrame()
        style = table.frameFormat()
        box = self._in_viewport(self.document().documentLayout().frameBoundingRect(table))
        box.translate(-PASSAGE_LEFT, -PASSAGE_TOP)  # Qt gives a table the corner of its first cell's text.
        box.adjust(0, style.topMargin(), 0, -style.bottomMargin())
        wash = theme.tint("weak")
        wash.setAlphaF(theme.TINT / 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawRoundedRect(box, _RADIUS, _RADIUS)
        painter.fillRect(QRectF(box.left(), box.top(), _BAR, box.height()), theme.FILLS["weak"])

    def _draw_link(self, painter: QPainter, number: int) -> None:
        link = self.links[number]
        has_keyboard = self.hasFocus() and number == self._current
        if has_keyboard or link.loaded:
            painter.setPen(theme.colour("text") if has_keyboard else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("chosen") if link.loaded else Qt.BrushStyle.NoBrush)
            for area in self._areas(number):
                painter.drawRoundedRect(area, _RADIUS, _RADIUS)
        if link.look == "underlined":
            colour = theme.colour(link.tone)
            colour.setAlphaF(_UNDERLINE_STRENGTH)
            for box in self.boxes(number):
                painter.fillRect(QRectF(box.left(), round(box.bottom()) - 2, box.width(), 1), colour)
        if link.icon and (first := next(self.boxes(number), None)):
            square = QRect(QPoint(), icons.size())
            left = first.left() - (square.width() if link.look == "icon" else theme.em(ICON_SPACE))
            square.moveTo(round(left), round(first.center().y() - square.height() / 2))
            icons.icon(link.icon, link.icon_tone or link.tone).paint(painter, square)

    # The mouse and the keyboard

    def _use(self, number: int, act: Act | None) -> None:
        self._used = number
        self._current = number
        finish_current()
        if act:
            act()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self._number_at(event.position().toPoint())
        if number is not None and event.button() == Qt.MouseButton.LeftButton:
            self._use(number, self.links[number].act)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click is dropped, since the first may have put another link under the mouse."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_a_link = self._number_at(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_on_a_link else Qt.CursorShape.ArrowCursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        number = self._current if by_key else self._number_at(event.pos())
        if number is not None and self.links:
            self._use(number, self.links[number].other_act)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            number = self._number_at(event.pos())
            QToolTip.showText(event.globalPos(), "" if number is None else tip(self.links[number].tip), self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.links and event.key() in _STEPS:
            self._current = (self._current + _STEPS[event.key()]) % len(self.links)
            self.setAccessibleDescription(self.links[self._current].words)
            self.reveal(self._current)
            self.viewport().update()
        elif self.links and event.key() in (*ENTER, Qt.Key.Key_Space):
            self._use(self._current, self.links[self._current].act)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return QWidget.focusNextPrevChild(self, forwards)


def _looks(link: Link) -> object:
    """All of a link that is drawn over the page's own text."""
    return link.look, link.tone, link.loaded, link.icon, link.icon_tone


def _length(text: str) -> int:
    """How many positions a text takes in a document, which counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _select(cursor: QTextCursor, span: range) -> QTextCursor:
    cursor.setPosition(span.start)
    cursor.setPosition(span.stop, QTextCursor.MoveMode.KeepAnchor)
    return cursor
