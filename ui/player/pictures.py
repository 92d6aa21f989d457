"""A picture on the players' screen: as large as fits, on black, with no words."""

from math import ceil

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from gmscreen.players import cards

from ..widgets.images import images

_STEP = 960  # It is decoded at a multiple of this size, so that resizing a window does not decode it at every pixel.


def draw_picture(painter: QPainter, area: QRectF, card: cards.PictureCard) -> None:
    """The screen stays black until the picture is decoded, and if its file is missing."""
    painter.fillRect(area, Qt.GlobalColor.black)
    box = QRectF()
    box.setSize(QSizeF(card.width, card.height).scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(area.center())
    pixels = box.size() * painter.device().devicePixelRatioF()
    side = _STEP * ceil(max(pixels.width(), pixels.height(), 1) / _STEP)
    if image := images().get(card.file, QSize(side, side)):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, image)


def whole_picture(card: cards.PictureCard) -> QImage:
    """The picture at its own size, decoded at once, for the clipboard."""
    return QImage(str(images().folder / card.file))
