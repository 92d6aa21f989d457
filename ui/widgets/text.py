"""Showing text. Names and notes are the GM's own, so nothing here ever reads them as markup."""

from html import escape

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from .. import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAPPED = LEFT.value | Qt.TextFlag.TextWordWrap.value


def tip(text: str) -> str:
    return f'<span style="white-space: pre-wrap">{escape(text)}</span>' if text else ""


def literal(text: str) -> str:
    """For a button or a menu, where an ampersand would mark a key."""
    return text.replace("&", "&&")


def short(text: str, most: int = 24) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def draw_line(painter: QPainter, box: QRect, text: str, align: Qt.AlignmentFlag = LEFT) -> None:
    painter.drawText(box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width()))


class Text(QLabel):
    """One line that ends in “…” when it must, or with `wrap` as many as it takes."""

    def __init__(
        self,
        text: str = "",
        tone: str = "text",
        *,
        scale: float = 1,
        bold: bool = False,
        wrap: bool = False,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        super().__init__()
        self._tone, self._scale, self._bold, self._wrap, self._align = tone, scale, bold, wrap, align
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.put(text)

    def put(self, text: str, tone: str = "") -> None:
        if tone and tone != self._tone:
            self._tone = tone
            self.update()
        if text != self.text():
            self.setText(text)
            self.setToolTip("" if self._wrap else tip(text))

    def _font(self) -> QFont:
        return theme.font(self._scale, bold=self._bold)

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font())
        if not self._wrap:
            return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height())
        box = metrics.boundingRect(0, 0, max(self.width(), theme.em(8)), 0, WRAPPED, self.text())
        return QSize(theme.em(8), box.height() if self.text() else 0)

    def minimumSizeHint(self) -> QSize:
        whole = self.sizeHint()
        return QSize(min(whole.width(), theme.em(2 * self._scale)), whole.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._wrap and event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._font())
            painter.setPen(theme.colour(self._tone))
            if self._wrap:
                painter.drawText(self.rect(), WRAPPED, self.text())
            else:
                draw_line(painter, self.rect(), self.text(), self._align)
