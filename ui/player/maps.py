"""Drawing a map's card."""

from math import floor, log2

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gmscreen.players import cards

from ..widgets.marker import FadingMarker

_MOST_SHRINKING = 32  # A tile's side is a multiple of it.


def _scale(area: QRectF, frame: cards.Frame) -> float:
    return min(area.width() / frame.width, area.height() / frame.height)


def _place_of(area: QRectF, frame: cards.Frame, spot: QPointF) -> QPointF:
    """Where in `area` a pixel of the map is drawn."""
    from_middle = spot - QPointF(frame.x + frame.width / 2, frame.y + frame.height / 2)
    return area.center() + from_middle * _scale(area, frame)


class Mosaic:
    """A card's tiles as one image, since tiles that are scaled one by one show seams.

    It is shrunk to less than twice the size at which it is drawn, and only the tiles that changed are put in again.
    """

    def __init__(self) -> None:
        self._image = QImage()
        self._box = QRect()  # the part of the shrunken map that the image holds
        self._shrinking = 0
        self._tiles: dict[tuple[int, int], cards.MapTile] = {}

    def draw(self, painter: QPainter, area: QRectF, card: cards.MapCard) -> None:
        painter.fillRect(area, Qt.GlobalColor.black)
        if not card.tiles or area.isEmpty():
            self._shrinking = 0
            return
        scale = _scale(area, card.frame)
        halvings = max(0, floor(-log2(scale * painter.device().devicePixelRatioF())))
        self._update(card.tiles, min(_MOST_SHRINKING, 2**halvings))
        corner = _place_of(area, card.frame, QPointF(self._box.topLeft() * self._shrinking))
        painter.save()
        painter.setClipRect(area)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(corner, self._image.size().toSizeF() * scale * self._shrinking), self._image)
        painter.restore()

    def _update(self, tiles: tuple[cards.MapTile, ...], shrinking: int) -> None:
        side = tiles[0].side // shrinking
        wanted = {(tile.x // shrinking, tile.y // shrinking): tile for tile in tiles}
        if shrinking != self._shrinking or any(old.side != tiles[0].side for old in self._tiles.values()):
            self._shrinking = shrinking
            self._tiles = {}
            self._image = QImage()
            self._box = QRect()
        lefts, tops = zip(*wanted, strict=True)
        needed = QRect(min(lefts), min(tops), max(lefts) - min(lefts) + side, max(tops) - min(tops) + side)
        if not self._box.contains(needed):
            self._grow(self._box.united(needed))
        with QPainter(self._image) as painter:
            painter.translate(-self._box.topLeft())
            for x, y in self._tiles.keys() - wanted.keys():
                painter.fillRect(QRect(x, y, side, side), Qt.GlobalColor.black)
            for (x, y), tile in wanted.items():
                if self._tiles.get((x, y)) is not tile:
                    painter.drawImage(x, y, _shrunk(tile, side))
        self._tiles = wanted

    def _grow(self, box: QRect) -> None:
        grown = QImage(box.size(), QImage.Format.Format_RGB32)
        grown.fill(Qt.GlobalColor.black)
        with QPainter(grown) as painter:
            painter.drawImage(self._box.topLeft() - box.topLeft(), self._image)
        self._image = grown
        self._box = box


def _shrunk(tile: cards.MapTile, side: int) -> QImage:
    image = QImage(tile.pixels, tile.side, tile.side, QImage.Format.Format_RGBX8888)
    if side == tile.side:
        return image
    return image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


class MapPainting:
    """What a widget keeps while it shows a map: the mosaic, and the marker that fades."""

    def __init__(self, widget: QWidget) -> None:
        self._mosaic = Mosaic()
        self._marker = FadingMarker(widget)

    def follow(self, card: cards.MapCard) -> None:
        if card.marker:
            self._marker.point_at(QPointF(card.marker.x, card.marker.y))

    def draw(self, painter: QPainter, area: QRectF, card: cards.MapCard) -> None:
        self._mosaic.draw(painter, area, card)
        self._marker.draw(painter, _place_of(area, card.frame, self._marker.spot), area.height() / 10)

    def end(self) -> None:
        self._marker.deleteLater()
