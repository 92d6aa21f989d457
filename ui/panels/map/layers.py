"""The picture and the fog, as the GM's view draws them."""

from math import floor, log2
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from gmscreen.model import fog
from gmscreen.model.maps import GameMap
from gmscreen.model.pictures import Picture
from gmscreen.players.maps import pixels_of

_FOG = QColor(14, 20, 40, 148)
_CLEAR = QColor(0, 0, 0, 0)
_LEAST_SIDE = 256


def halvings_of(path: Path, picture: Picture) -> list[QImage]:
    """A picture at its full size, at half of that and so on. Thin lines break up if it is shrunk further in one go."""
    data = pixels_of(path, picture).tobytes("raw", "RGBX")
    whole = QImage(data, picture.width, picture.height, QImage.Format.Format_RGBX8888)
    images = [whole.convertToFormat(QImage.Format.Format_RGB32)]
    while min(images[-1].width(), images[-1].height()) > _LEAST_SIDE:
        images.append(images[-1].scaled(images[-1].size() / 2, mode=Qt.TransformationMode.SmoothTransformation))
    return images


class Layers:
    def __init__(self, game_map: GameMap, halvings: list[QImage]) -> None:
        self.whole = QRectF(0, 0, game_map.picture.width, game_map.picture.height)
        self._halvings = halvings
        self._grid = fog.FogGrid.over(game_map.picture)
        self._drawn: object = None  # the saved fog that the image shows, unless it has been sketched on
        self.put_fog(game_map)

    def put_fog(self, game_map: GameMap) -> None:
        if game_map.uncovered is self._drawn:
            return
        self._drawn = game_map.uncovered
        bits = fog.as_bytes(fog.uncovered_rows(game_map))
        cells = QImage(bits, self._grid.columns, self._grid.rows, fog.ROW_BYTES, QImage.Format.Format_MonoLSB)
        cells.setColorTable([_FOG.rgba(), _CLEAR.rgba()])
        self._fog = cells.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def sketch(self, start: QPointF, end: QPointF, radius: float, *, covers: bool) -> None:
        """Show a piece of a stroke that is not yet played."""
        cell = self._grid.cell
        self._drawn = None
        with QPainter(self._fog) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.setPen(QPen(_FOG if covers else _CLEAR, 2 * radius / cell, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(start / cell, end / cell + QPointF(0.01, 0))

    def draw(self, painter: QPainter, zoom: float) -> None:
        level = max(0, floor(-log2(zoom * painter.device().devicePixelRatioF())))
        cell = self._grid.cell
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.whole, self._halvings[min(level, len(self._halvings) - 1)])
        painter.drawImage(self.whole, self._fog, QRectF(0, 0, self.whole.width() / cell, self.whole.height() / cell))
