"""The stat block's page, which also draws rows, pills and pips."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTextCursor

from ... import theme
from ...widgets.arranging import column
from ...widgets.link_view import LinkView
from ...widgets.links import Link

MARGIN = 8  # around the text, in pixels. A lit row fills it.
_ROW_RADIUS = 6
_VIEWS_KEPT = 24
_PIP = 0.33  # a pip's radius, in heights of the text


class BlockView(LinkView):
    """A pip's tone is "accent" while its use is left. Any link within a row takes its clicks before the row does."""

    def __init__(self) -> None:
        super().__init__("The stat block")
        self.document().setDocumentMargin(MARGIN)

    def _areas(self, number: int) -> Iterator[QRectF]:
        look = self.links[number].look
        if look == "row":
            cursor = QTextCursor(self.document())
            cursor.setPosition(self._spans[number].start)
            table = cursor.currentTable()
            layout = self.document().documentLayout()
            first = layout.blockBoundingRect(cursor.block())
            last = layout.blockBoundingRect(table.lastCursorPosition().block()) if table else first
            top = first.top() - theme.em(0.15)  # A line's spacing is all above its text.
            bottom = max(first.bottom(), last.bottom()) + theme.em(0.55)
            yield self._in_viewport(QRectF(0, top, self.viewport().width(), bottom - top))
        elif look == "pip":
            yield from self.boxes(number)
        else:
            yield from super()._areas(number)

    def _number_at(self, point: QPoint) -> int | None:
        under = [number for number in self.in_sight() if any(area.contains(point) for area in self._areas(number))]
        return min(under, key=lambda number: self.links[number].look == "row", default=None)

    def _draw_link(self, painter: QPainter, number: int) -> None:
        link = self.links[number]
        if link.look == "row" and link.loaded:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("chosen"))
            painter.drawRoundedRect(next(self._areas(number)), _ROW_RADIUS, _ROW_RADIUS)
        super()._draw_link(painter, number)
        for box in self.boxes(number) if link.look in ("pill", "pip") else ():
            if link.look == "pill":
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.tint(link.tone))
                painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            else:
                painter.setPen(QPen(theme.colour("accent"), 1.3))
                painter.setBrush(theme.colour("accent") if link.tone == "accent" else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(box.center(), theme.em(_PIP), theme.em(_PIP))


class BlockViews:
    """A view for each of the blocks that were last shown, of which one is in sight.

    Reading a page and laying it out is slow, and in a fight many blocks are as they were a round ago.
    """

    def __init__(self) -> None:
        self.current = BlockView()
        self.layout = column(self.current)
        self._pages = {self.current: ""}  # each view's HTML, the last shown at the end
        self._wants_keyboard = False

    def turn_to(self, html: str) -> None:
        """Make ready for another character's page.

        Its view stays hidden until `put`, so that it keeps its size while the rest of the panel changes.
        """
        old = self.current
        self.current = next((view for view, page in self._pages.items() if page == html), None) or self._spare_view()
        self.current.to_top()
        if self.current is not old:
            self._wants_keyboard = old.hasFocus()
            old.hide()

    def put(self, html: str, links: Sequence[Link]) -> None:
        self._pages.pop(self.current, None)
        self._pages[self.current] = html
        self.current.show()
        self.current.put(html, links)
        if self._wants_keyboard:
            self._wants_keyboard = False
            self.current.setFocus()

    def _spare_view(self) -> BlockView:
        oldest = next(iter(self._pages))
        if len(self._pages) >= _VIEWS_KEPT or not self._pages[oldest]:
            return oldest
        view = BlockView()
        view.hide()
        self.layout.addWidget(view)
        return view
