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


def _numbered(text: str) -> tuple[str, str]:
    """Guard 12 is told from Guard 13 by its end, so that is never what is cut."""
    stem, _, number = text.rpartition(" ")
    return (stem, f" {number}") if stem and number.isdigit() and "·" not in stem else (text, "")


def short(text: str, most: int = 24) -> str:
    stem, number = _numbered(text)
    return text if len(text) <= most else f"{stem[: max(1, most - 1 - len(number))].rstrip()}…{number}"


def nickname(name: str) -> str:
    """For where a whole party must fit on a line."""
    stem, number = _numbered(name)
    return name if len(name) <= 8 else short(stem.split()[0], 7) + number


def fitted(text: str, metrics: QFontMetrics, width: int) -> str:
    if metrics.horizontalAdvance(text) <= width:
        return text
    stem, number = _numbered(text)
    return metrics.elidedText(stem, Qt.TextElideMode.ElideRight, width - metrics.horizontalAdvance(number)) + number


def draw_line(painter: QPainter, box: QRect, text: str, align: Qt.AlignmentFlag = LEFT) -> None:
    painter.drawText(box, align, fitted(text, painter.fontMetrics(), box.width()))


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
