"""The surface that cards are drawn on: 1600 by 900, scaled to the screen, and always dark, since a TV lights a room."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from .. import theme
from ..widgets.text import LEFT, draw_line

WIDTH = 1600
HEIGHT = 900
MARGIN = 80
INNER_WIDTH = WIDTH - 2 * MARGIN
UNDER_TITLE = 230
_SMALLEST_TEXT = 12


class Key(NamedTuple):
    """An entry of a legend."""

    name: str
    colour: QColor


def across(top: float, height: float) -> QRectF:
    """A box from margin to margin."""
    return QRectF(MARGIN, top, INNER_WIDTH, height)


class Canvas:
    """Text and shapes in the card's own units."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def use_font(self, size: float, tone: str | QColor = "text", *, bold: bool = False) -> QFontMetrics:
        font = self.painter.font()
        font.setPixelSize(max(_SMALLEST_TEXT, round(size)))
        font.setBold(bold)
        self.painter.setFont(font)
        self.painter.setPen(theme.dark(tone) if isinstance(tone, str) else tone)
        return QFontMetrics(font)

    def size_to_fit(self, texts: Sequence[str], width: float, largest: float, *, bold: bool = False) -> float:
        """The one size at which all of these fit a width, so that a row of labels is even."""
        widest = max(map(self.use_font(largest, bold=bold).horizontalAdvance, texts))
        return largest * min(1, (width - 14) / max(1, widest))

    def line(
        self,
        box: QRectF,
        text: str,
        size: float,
        tone: str | QColor = "text",
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        """Draws one line of text. It shrinks by up to half before it is cut short."""
        width = self.use_font(size, tone, bold=bold).horizontalAdvance(text)
        scale_to_fit = (box.width() - 8) / max(1, width)
        fitting = round(size * max(0.5, min(1, scale_to_fit)))
        # A font's size is whole, and its widths are not in proportion to it.
        while self.use_font(fitting, tone, bold=bold).horizontalAdvance(text) >= box.width() - 1 and fitting > size / 2:
            fitting -= 1
        draw_line(self.painter, box.toRect(), text, align)

    def prose(self, box: QRectF, text: str, largest: int, align: Qt.AlignmentFlag = LEFT, tone: str = "text") -> None:
        """Draws wrapped text, as large as fits."""
        flags = align.value | Qt.TextFlag.TextWordWrap.value
        for size in range(largest, _SMALLEST_TEXT - 2, -2):
            if self.use_font(size, tone).boundingRect(box.toRect(), flags, text).height() <= box.height():
                break
        self.painter.drawText(box, flags, text)

    def title(self, title: str, subtitle: str = "") -> None:
        self.line(across(50, 100), title, 72, bold=True)
        self.line(across(148, 56), subtitle, 44, "muted")

    def block(self, box: QRectF, fill: QColor, radius: float = 12) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawRoundedRect(box, radius, radius)

    def legend(self, keys: Sequence[Key], top: float) -> None:
        """Draws a centred line of swatches and names, as large as fits."""
        for size in range(40, _SMALLEST_TEXT - 2, -2):
            metrics = self.use_font(size)
            widths = [metrics.horizontalAdvance(key.name) + size * 2.4 for key in keys]
            if sum(widths) <= INNER_WIDTH:
                break
        left = (WIDTH - sum(widths)) / 2
        swatch = size * 0.8
        for key, width in zip(keys, widths, strict=True):
            self.painter.fillRect(QRectF(left, top + 25 - swatch / 2, swatch, swatch), key.colour)
            self.line(QRectF(left + size * 1.1, top, width, 50), key.name, size)
            left += width
