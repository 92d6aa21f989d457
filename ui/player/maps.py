"""Drawing a map's card, and the marker with which the GM points at it."""

from math import ceil, floor, log2

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from gmscreen.players import cards

from .. import theme

_MOST_SHRINKING = 32  # A tile's side is a multiple of it.
_PULSES = 3


def _scale(area: QRectF, frame: cards.Frame) -> float:
    return min(area.width() / frame.width, area.height() / frame.height)


def place_of(area: QRectF, frame: cards.Frame, x: float, y: float) -> QPointF:
    """Where in `area` a pixel of the map is drawn."""
    from_middle = QPointF(x - frame.x - frame.width / 2, y - frame.y - frame.height / 2)
    return area.center() + from_middle * _scale(area, frame)


class Mosaic:
    """A card's tiles as one image, since tiles that are scaled one by one show seams.

    It is shrunk to less than twice the size at which it is drawn, and only the tiles that changed are put in again.
    """

    def __init__(self) -> None:
        self._image = QImage()
        self._shrinking = 0
        self._tiles: dict[tuple[int, int], cards.Tile] = {}

    def draw(self, painter: QPainter, area: QRectF, card: cards.MapCard) -> None:
        painter.fillRect(area, Qt.GlobalColor.black)
        if not card.tiles or area.isEmpty():
            return
        scale = _scale(area, card.frame)
        halvings = max(0, floor(-log2(scale * painter.device().devicePixelRatioF())))
        self._update(card.tiles, min(_MOST_SHRINKING, 2**halvings))
        corner = place_of(area, card.frame, 0, 0)
        painter.save()
        painter.setClipRect(area)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(corner, self._image.size().toSizeF() * scale * self._shrinking), self._image)
        painter.restore()

    def _update(self, tiles: tuple[cards.Tile, ...], shrinking: int) -> None:
        side = tiles[0].side // shrinking
        width = ceil(max(tile.x for tile in tiles) / shrinking) + side
        height = ceil(max(tile.y for tile in tiles) / shrinking) + side
        wanted = {(tile.x, tile.y): tile for tile in tiles}
        if shrinking != self._shrinking or any(old.side != tiles[0].side for old in self._tiles.values()):
            self._shrinking = shrinking
            self._tiles = {}
            self._image = QImage()
        if width > self._image.width() or height > self._image.height():
            self._grow(max(width, self._image.width()), max(height, self._image.height()))
        with QPainter(self._image) as painter:
            for x, y in self._tiles.keys() - wanted.keys():
                painter.fillRect(QRect(x // shrinking, y // shrinking, side, side), Qt.GlobalColor.black)
            for place, tile in wanted.items():
                if self._tiles.get(place) is not tile:
                    painter.drawImage(tile.x // shrinking, tile.y // shrinking, _shrunk(tile, side))
        self._tiles = wanted

    def _grow(self, width: int, height: int) -> None:
        grown = QImage(width, height, QImage.Format.Format_RGB32)
        grown.fill(Qt.GlobalColor.black)
        with QPainter(grown) as painter:
            painter.drawImage(0, 0, self._image)
        self._image = grown


def _shrunk(tile: cards.Tile, side: int) -> QImage:
    image = QImage(tile.pixels, tile.side, tile.side, QImage.Format.Format_RGBX8888)
    if side == tile.side:
        return image
    return image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def draw_marker(painter: QPainter, at: QPointF, radius: float, age: float) -> None:
    """Draw rings that spread from a spot. They fade as `age` goes from 0 to 1."""
    colour = QColor(theme.FILLS["weak"])
    spread = age * _PULSES % 1
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for reach, opacity in ((0.35, 1), (0.35 + 0.65 * spread, 1 - spread)):
        painter.setOpacity(opacity * min(1, 3 * (1 - age)))
        for pen in (QPen(QColor(theme.INK), radius * 0.17), QPen(colour, radius * 0.1)):
            painter.setPen(pen)
            painter.drawEllipse(at, radius * reach, radius * reach)
    painter.restore()
