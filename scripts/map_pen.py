"""Ink and wash on parchment: the strokes that `sample_maps` draws with."""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

WIDTH = 1500
HEIGHT = 1200
SQUARE = 30
INK = "#43331f"
PAPER = "#ecdfbd"
FLOOR = "#f7f0dc"
WOOD = "#c79f66"
STONE = "#b9b19e"
WATER = "#8fb7b8"
LEAF = "#9bab6c"

Place = tuple[float, float]
Area = tuple[int, int, int, int]  # x, y, width, height


def curve(points: Sequence[Place], closed: bool = False) -> QPainterPath:
    """A smooth line that is drawn towards these points."""
    stops = [QPointF(*point) for point in points]
    following = [*stops[1:], stops[0]] if closed else stops[1:]
    path = QPainterPath((stops[-1] + stops[0]) / 2 if closed else stops[0])
    for point, after in zip(stops, following, strict=False):
        path.quadTo(point, (point + after) / 2)
    if not closed:
        path.lineTo(stops[-1])
    return path


class Sheet:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
        self.image.fill(QColor(PAPER))
        self.painter = QPainter(self.image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x, y in self.scatter(0, 0, WIDTH, HEIGHT, 140):
            self.wash(x, y, self.random.uniform(50, 220), self.random.choice(("#c9ae76", "#fff8e2")), 40)

    def scatter(self, x: float, y: float, width: float, height: float, count: int) -> list[Place]:
        """Random places in a rectangle, the furthest first."""
        places = [(x + self.random.random() * width, y + self.random.random() * height) for _ in range(count)]
        return sorted(places, key=lambda place: place[1])

    def use(
        self, fill: str | None = None, width: float = 2.0, ink: str = INK, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> QPainter:
        pen = QPen(QColor(ink), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        self.painter.setPen(pen if width else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        return self.painter

    def line(self, x: float, y: float, end_x: float, end_y: float, width: float = 1.5, ink: str = INK) -> None:
        self.use(None, width, ink).drawLine(QPointF(x, y), QPointF(end_x, end_y))

    def disc(self, x: float, y: float, radius: float, fill: str | None, width: float = 2.0) -> None:
        self.use(fill, width).drawEllipse(QPointF(x, y), radius, radius)

    def box(self, x: float, y: float, width: float, height: float, fill: str = WOOD) -> None:
        self.use(fill).drawRoundedRect(QRectF(x, y, width, height), 2, 2)

    def polygon(self, points: Sequence[Place], fill: str, width: float = 2.0) -> None:
        self.use(fill, width).drawPolygon(QPolygonF([QPointF(*point) for point in points]))

    def wash(self, x: float, y: float, radius: float, colour: str, alpha: int = 110) -> None:
        gradient = QRadialGradient(x, y, radius)
        for stop, opacity in ((0, alpha), (1, 0)):
            shade = QColor(colour)
            shade.setAlpha(opacity)
            gradient.setColorAt(stop, shade)
        self.painter.fillRect(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), gradient)

    # The land

    def water(self, shore: Sequence[Place]) -> None:
        outline = curve(shore, closed=True)
        self.use(None, 22, "#50b89c62").drawPath(outline)
        self.use(WATER, 0).drawPath(outline)
        self.painter.setClipPath(outline)
        for width, ink in ((70, "#9dc2c0"), (44, "#7fa8ab"), (41, "#abccc6"), (20, "#7fa8ab"), (17, "#bfd9cf")):
            self.use(None, width, ink).drawPath(outline)
        for x, y in self.scatter(0, 0, WIDTH, HEIGHT, 330):
            self.use(None, 1.3, "#5f8b91").drawPath(curve([(x + 7 * n, y + 4 * (-1) ** n) for n in range(5)]))
        self.painter.setClipping(False)
        self.use(None, 2.5).drawPath(outline)

    def island(self, shore: Sequence[Place]) -> None:
        outline = curve(shore, closed=True)
        for width, ink in ((44, "#7fa8ab"), (41, "#abccc6"), (20, "#7fa8ab"), (17, "#bfd9cf")):
            self.use(None, width, ink).drawPath(outline)
        self.use("#dccfa5", 2.5).drawPath(outline)

    def road(self, points: Sequence[Place], width: float = 24) -> None:
        self.use(None, width + 4, "#8d7447").drawPath(curve(points))
        self.use(None, width, "#e2c994").drawPath(curve(points))
        self.use(None, 1.5, "#a88c58", Qt.PenStyle.DashLine).drawPath(curve(points))

    def along(self, points: Sequence[Place], count: int) -> list[Place]:
        path = curve(points)
        places = (path.pointAtPercent(step / (count - 1)) for step in range(count))
        return [(place.x(), place.y()) for place in places]

    def woods(self, area: Area, count: int) -> None:
        for x, y in self.scatter(*area, count):
            radius = self.random.uniform(17, 27)
            self.wash(x + 7, y + 9, radius * 1.5, INK, 90)
            reaches = (radius * (1.25 if step % 2 else 0.8) for step in range(18))
            crown = [(x + reach * cos(n * pi / 9), y + reach * sin(n * pi / 9)) for n, reach in enumerate(reaches)]
            self.use(self.random.choice((LEAF, "#879c60", "#aeb678")), 1.8).drawPath(curve(crown, closed=True))
            self.wash(x - 5, y - 6, radius * 0.7, "#f4f2b8")

    def peaks(self, area: Area, count: int) -> None:
        for x, y in self.scatter(*area, count):
            size = self.random.uniform(42, 72)
            top = (x, y - size)
            ridge = [top, (x - size * 0.1, y - size * 0.6), (x + size * 0.14, y - size * 0.35), (x + size * 0.05, y)]
            self.polygon([(x - size, y), top, (x + size, y)], "#f6f1e2", 0)
            self.polygon([*ridge, (x + size, y)], "#aaa594", 0)
            self.line(x - size, y, *top, 2.2)
            self.line(x + size, y, *top, 2.2)

    def reeds(self, area: Area, count: int) -> None:
        for x, y in self.scatter(*area, count):
            self.wash(x, y - 4, 42, LEAF, 70)
            self.line(x - 11, y + 2, x + 11, y + 2, 1.2, "#6d7f6a")
            for lean in (-2, -1, 0, 1, 2):
                self.line(x + lean * 2, y, x + lean * 5, y - 17 + 3 * abs(lean), 1.4, "#56643a")

    # What is built

    def _floor(self, outline: QPainterPath, fill: str) -> None:
        bounds = outline.boundingRect()
        self.use(None, 22, "#4043331f").drawPath(outline.translated(5, 6))
        self.use(fill, 0).drawPath(outline)
        self.painter.setClipPath(outline)
        for place in range(0, WIDTH, SQUARE):
            self.line(place, bounds.top(), place, bounds.bottom(), 1, "#5543331f")
            self.line(bounds.left(), place, bounds.right(), place, 1, "#5543331f")
        self.use(None, 26, "#2243331f").drawPath(outline)
        self.painter.setClipping(False)
        self.use(None, 12).drawPath(outline)
        self.use(None, 6, "#8f8570").drawPath(outline)

    def room(self, x: float, y: float, width: float, height: float, fill: str = FLOOR) -> None:
        outline = QPainterPath()
        outline.addRect(x, y, width, height)
        self._floor(outline, fill)

    def round_room(self, x: float, y: float, radius: float, fill: str = FLOOR) -> None:
        outline = QPainterPath()
        outline.addEllipse(QPointF(x, y), radius, radius)
        self._floor(outline, fill)

    def door(self, x: float, y: float, upright: bool = False) -> None:
        self.box(*((x - 7, y - 17, 14, 34) if upright else (x - 17, y - 7, 34, 14)))

    def planks(self, x: float, y: float, width: int, height: int, fill: str = WOOD) -> None:
        self.box(x, y, width, height, fill)
        if width > height:
            for step in range(10, width, 10):
                self.line(x + step, y, x + step, y + height, 1)
        else:
            for step in range(10, height, 10):
                self.line(x, y + step, x + width, y + step, 1)

    def crates(self, x: float, y: float, across: int, down: int, fill: str = WOOD) -> None:
        for place in range(across * down):
            left = x + place % across * SQUARE + self.random.uniform(-2, 2)
            top = y + place // across * SQUARE + self.random.uniform(-2, 2)
            self.box(left, top, 24, 24, fill)
            self.line(left + 4, top + 4, left + 20, top + 20, 1)

    def barrel(self, x: float, y: float, radius: float = 11, fill: str = WOOD) -> None:
        self.disc(x, y, radius, fill)
        self.disc(x, y, radius * 0.55, None, 1)

    def table(self, x: float, y: float) -> None:
        for turn in range(4):
            self.disc(x + 24 * cos(turn * pi / 2 + 0.6), y + 24 * sin(turn * pi / 2 + 0.6), 6, WOOD, 1.5)
        self.disc(x, y, 16, WOOD)

    def hearth(self, x: float, y: float) -> None:
        self.wash(x, y, 60, "#f09a3c", 130)
        self.box(x - 16, y - 12, 32, 24, "#6b6152")
        self.disc(x, y, 7, "#f2a63f", 0)

    def wheel(self, x: float, y: float, radius: float, fill: str = STONE) -> None:
        self.disc(x, y, radius, fill)
        for turn in range(12):
            self.line(x, y, x + radius * cos(turn * pi / 6), y + radius * sin(turn * pi / 6), 1)
        self.disc(x, y, radius / 4, INK)

    def roof(self, x: float, y: float, turn: float = 0, width: int = 74, height: int = 48) -> None:
        self.wash(x + 8, y + 9, width * 0.8, INK, 90)
        self.painter.translate(x, y)
        self.painter.rotate(turn)
        self.box(-width / 2, -height / 2, width, height, "#c98562")
        self.box(-width / 2, 0, width, height / 2, "#a8664a")
        for step in range(8, width, 8):
            self.line(step - width / 2, -height / 2, step - width / 2, height / 2, 0.6)
        self.painter.resetTransform()

    def boat(self, x: float, y: float, length: float, turn: float = 0) -> None:
        self.painter.translate(x, y)
        self.painter.rotate(turn)
        for size, fill in ((length / 2, "#9a7444"), (length / 2 - 6, WOOD)):
            hull = QPainterPath(QPointF(-size, 0))
            hull.cubicTo(-size * 0.7, -size * 0.45, size * 0.5, -size * 0.45, size, 0)
            hull.cubicTo(size * 0.5, size * 0.45, -size * 0.7, size * 0.45, -size, 0)
            self.use(fill, 1.6).drawPath(hull)
        for share in (-0.18, 0.12):
            self.line(length * share, -length * 0.12, length * share, length * 0.12, 3)
        self.painter.resetTransform()

    # The sheet

    def compass(self, x: float, y: float) -> None:
        self.disc(x, y, 46, "#90f7f0dc", 1.5)
        self.disc(x, y, 39, None, 1)
        for turn in (1, 3, 5, 7, 0, 2, 4, 6):
            angle = turn * pi / 4
            reach = 40 if turn % 2 else 68
            point = (x + reach * sin(angle), y - reach * cos(angle))
            for side, fill in ((1, INK if turn else "#a8442e"), (-1, FLOOR)):
                shoulder = (x + 14 * sin(angle + side * pi / 4), y - 14 * cos(angle + side * pi / 4))
                self.polygon([(x, y), shoulder, point], fill, 1.2)

    def finish(self) -> QImage:
        whole = QRectF(0, 0, WIDTH, HEIGHT)
        self.use(None, 48, PAPER).drawRect(whole)
        self.use(None, 4).drawRect(whole.adjusted(15, 15, -15, -15))
        self.use(None, 1.5).drawRect(whole.adjusted(24, 24, -24, -24))
        self.painter.end()
        return self.image
