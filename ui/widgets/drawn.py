"""Small pictures: pips of progress, and bands of outcomes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.players.percentages import agreeing

from .. import theme
from .text import CENTRE

_MOST_PIPS = 12


def pips(done: int, of: int, mark: str = "●") -> str:
    """Progress as a row of marks, such as ●●○."""
    if of > _MOST_PIPS:
        return f"{done} of {of}"
    return (mark * min(done, of)).ljust(of, "○")


def sideways_step(event: QKeyEvent) -> int:
    """-1 for the Left key, 1 for Right, and 0 for any other."""
    if event.key() == Qt.Key.Key_Left:
        return -1
    return 1 if event.key() == Qt.Key.Key_Right else 0


class Band(NamedTuple):
    names: tuple[str, ...]  # longest first; the first that fits is written
    tone: str
    chance: Fraction


def draw_bands(painter: QPainter, box: QRectF, bands: Sequence[Band], headline: Fraction | None = None) -> None:
    """Draws a bar split among outcomes by their chances, each with as much of its label as fits.

    The figures add up to 100, and agree with the `headline` chance that is written elsewhere.
    """
    outline = QPainterPath()
    outline.addRoundedRect(box, box.height() / 7, box.height() / 7)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.INK))
    metrics = painter.fontMetrics()
    left = box.left()
    fills = theme.spread_fills([band.tone for band in bands])
    figures = agreeing([band.chance for band in bands], headline)
    for (names, _, chance), fill, figure in zip(bands, fills, figures, strict=True):
        if not chance:
            continue
        band = QRectF(left, box.top(), float(chance) * box.width(), box.height())
        shape = QPainterPath()
        shape.addRect(band.adjusted(0, 0, -1, 0))
        painter.fillPath(outline.intersected(shape), fill)
        labels = [*(f"{name}: {figure}" for name in names), figure]
        fitting = (label for label in labels if metrics.horizontalAdvance(label) < band.width() - 4)
        painter.drawText(band, CENTRE, next(fitting, ""))
        left = band.right()
    painter.restore()


class Strip(QWidget):
    """A picture of a fixed height, given in heights of the text."""

    def __init__(self, name: str, height: float) -> None:
        super().__init__()
        self._height = height
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(self._height))
