"""Line icons from the `lucide` package, tinted by the theme. They go by their names at lucide.dev."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from . import theme


def size(*, before_text: bool = False) -> QSize:
    """The size of an icon. One that stands before a button's text carries the gap between them."""
    return QSize(theme.em(1.5 if before_text else 1.2), theme.em(1.2))


def icon(name: str, tone: str = "text", *, before_text: bool = False) -> QIcon:
    """An icon in one of the theme's colours, sharp on each of the screens."""
    ratios = frozenset(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    box = size(before_text=before_text)
    return _icon(name, theme.colour(tone).name(), box.width(), box.height(), ratios)


def draw(painter: QPainter, box: QRectF, name: str, tone: str = "text") -> None:
    """Paint an icon into a square, for a widget that paints itself."""
    _renderer(name, theme.colour(tone).name()).render(painter, box)


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("lucide") / "lucide.zip"))


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(_archive().read(f"{name}.svg").replace(b"currentColor", colour.encode()))


@cache
def _icon(name: str, colour: str, width: int, side: int, ratios: frozenset[float]) -> QIcon:
    drawn = QIcon()
    for ratio in ratios:
        pixmap = QPixmap(round(width * ratio), round(side * ratio))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            _renderer(name, colour).render(painter, QRectF(0, 0, pixmap.height(), pixmap.height()))
        pixmap.setDevicePixelRatio(ratio)
        drawn.addPixmap(pixmap)
    return drawn
