"""Showing text. Names and notes are the GM's own, so nothing here ever reads them as markup."""

from html import escape
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from .. import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def tip(text: str) -> str:
    """Text for a tool tip, which Qt would otherwise read as markup."""
    return f'<span style="white-space: pre-wrap">{escape(text)}</span>' if text else ""


def literal(text: str) -> str:
    """Text for a button or a menu, where an ampersand would mark a key."""
    return text.replace("&", "&&")


class _Numbered(NamedTuple):
    stem: str
    number: str  # with its space before it, or empty


def _split_number(text: str) -> _Numbered:
    """Takes the number off a name. Guard 12 is told from Guard 13 by its end, so the end is never cut."""
    stem, _, number = text.rpartition(" ")
    if stem and number.isdigit() and "·" not in stem:
        return _Numbered(stem, f" {number}")
    return _Numbered(text, "")


def short(text: str, most: int = 24) -> str:
    """The text, cut to `most` letters."""
    if len(text) <= most:
        return text
    stem, number = _split_number(text)
    kept = max(1, most - 1 - len(number))
    return f"{stem[:kept].rstrip()}…{number}"


def fitted(text: str, metrics: QFontMetrics, width: int) -> str:
    """The text, cut to `width` pixels."""
    if metrics.horizontalAdvance(text) <= width:
        return text
    stem, number = _split_number(text)
    return metrics.elidedText(stem, Qt.TextElideMode.ElideRight, width - metrics.horizontalAdvance(number)) + number


def draw_line(painter: QPainter, box: QRect, text: str, align: Qt.AlignmentFlag = LEFT) -> None:
    painter.drawText(box, align, fitted(text, painter.fontMetrics(), box.width()))


class Text(QLabel):
    """A plain-text label, styled by the theme from its tone, scale and weight.

    With `wrap` it takes as many lines as it needs. Without, it ends in “…” when it must, which QLabel cannot do.
    """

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
        if scale not in theme.TEXT_SCALES:
            raise ValueError(f"A scale of {scale} is not in theme.TEXT_SCALES.")
        self._scale = scale
        self.setProperty("tone", tone)
        self.setProperty("scale", f"{scale:g}")
        self.setProperty("bold", bold)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(align)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(theme.em(2))  # or one long word would widen the panel
        else:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.put(text)

    def put(self, text: str, tone: str = "") -> None:
        if tone and tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.style().polish(self)  # A style sheet does not notice a changed property by itself.
            self.update()
        if text != self.text():
            self.setText(text)
            self.setToolTip("" if self.wordWrap() else tip(text))

    def minimumSizeHint(self) -> QSize:
        whole = super().minimumSizeHint()
        return QSize(min(whole.width(), theme.em(2 * self._scale)), whole.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap() or self.sizeHint().width() <= self.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            draw_line(painter, self.contentsRect(), self.text(), self.alignment())  # all that a new text repaints


def section(text: str = "", align: Qt.AlignmentFlag = LEFT) -> Text:
    """The small heading of a part of a panel. It is shown in capitals."""
    label = Text(text, "muted", scale=0.85, align=align)
    font = QFont()
    font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
    label.setFont(font)
    return label


def draw_badge(painter: QPainter, left: int, middle: int, text: str, tone: str) -> int:
    """Paint a state, such as “Hidden 21”, as a small pill in the painter's font. Returns the pill's width."""
    metrics = painter.fontMetrics()
    box = QRect(left, middle - metrics.height() // 2 - 1, badge_width(text, metrics), metrics.height() + 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.tint(tone))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setPen(theme.colour(tone))
    painter.drawText(box, CENTRE, text)
    return box.width()


def badge_width(text: str, metrics: QFontMetrics) -> int:
    return metrics.horizontalAdvance(text) + theme.em(1)
