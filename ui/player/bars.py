"""A bar split among outcomes, whose figures add up to 100."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainterPath

from gmscreen import exact
from gmscreen.players import cards

from .. import theme
from ..widgets.text import CENTRE
from .canvas import Canvas


def fills_of(shares: Sequence[cards.Share]) -> list[QColor]:
    return theme.spread_fills([share.tone for share in shares])


def draw_bar(
    canvas: Canvas, box: QRectF, shares: Sequence[cards.Share], labels: Sequence[Sequence[str]], size: float
) -> list[int]:
    """Each share gets the first of its `labels` that fits. Returns the places of those whose first did not."""
    outline = QPainterPath()
    outline.addRoundedRect(box, 10, 10)
    metrics = canvas.use_font(size, QColor(theme.INK), bold=True)
    left = box.left()
    cramped = []
    for place, (share, fill) in enumerate(zip(shares, fills_of(shares), strict=True)):
        chance = exact.read(share.chance)
        if not chance:
            continue
        band = QRectF(left, box.top(), float(chance) * box.width(), box.height())
        shape = QPainterPath()
        shape.addRect(band.adjusted(0, 0, -min(3, band.width() / 2), 0))
        canvas.painter.fillPath(outline.intersected(shape), fill)
        label = next((each for each in labels[place] if metrics.horizontalAdvance(each) < band.width() - 8), "")
        canvas.painter.drawText(band, CENTRE, label)
        if label != labels[place][0]:
            cramped.append(place)
        left = band.right()
    return cramped
