"""Drawing a figure with pyqtgraph. This is the only module that imports it, which is most of a second."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
import PySide6.QtWidgets  # pyqtgraph takes whichever Qt is already loaded
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent

from .. import theme
from ..widgets.text import short, tip
from .figure import Figure, heat_colour

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Pressing, dragging or an arrow key asks `moved` for another place."""

    def __init__(self, moved: Callable[[int], object]) -> None:
        # Before the base class, which already sends events here and forwards unknown names to its plot.
        self.figure: Figure | None = None
        self.marker: int | None = None
        self.movable = False
        super().__init__(background=None, enableMenu=False)
        self._moved, self._drawn = moved, list[Any]()
        # The marker, and a veil on each side of it.
        self._box, *self._veils = (PySide6.QtWidgets.QGraphicsRectItem() for _ in range(3))
        for item in (*self._veils, self._box):
            item.setZValue(10)
            self.addItem(item)
        # PySide misses the parent in a text item's constructor, and leaves Python free to delete a label in use.
        for axis in map(self.getAxis, ("left", "right", "top", "bottom")):
            axis.label.setParentItem(axis)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        self.setAntialiasing(True)

    def draw(self, figure: Figure) -> None:
        self.figure = figure
        self.setBackground(theme.colour("panel"))
        for item in self._drawn:
            self.removeItem(item)
        values = np.array([[np.nan if v is None else float(v) for v in each.values] for each in figure.series])
        low, high = 0.0, 1.0
        if figure.kind == "heat":
            self._drawn, high = self._heat(values), len(values)
        elif figure.kind == "lines":
            self._drawn = self._lines(figure, values)
            if not figure.chances:
                low, high = min(0, np.nanmin(values)), max(1, np.nanmax(values)) * 1.05
        else:
            self._drawn, high = self._bars(figure, values), min(1.0, values.sum(axis=0).max() * 1.1)
        for item in self._drawn:
            self.addItem(item)
        self._span = low, high
        self._label(figure, high)
        margin = (high - low) * 0.04
        self.setRange(xRange=(-0.6, len(figure.ticks) - 0.4), yRange=(low - margin, high + margin), padding=0)
        self._tick()

    def _bars(self, figure: Figure, values: Any) -> list[Any]:
        x, colours, none = np.arange(values.shape[1]), figure.colours(), pg.mkPen(None)
        if figure.kind == "bars":
            return [pg.BarGraphItem(x=x, height=values[0], width=0.8, brushes=colours, pen=none)]
        floors = values[::-1].cumsum(axis=0)[::-1] - values
        layers = zip(floors, values, colours, strict=True)
        return [pg.BarGraphItem(x=x, y0=y, height=h, width=0.84, brush=colour, pen=none) for y, h, colour in layers]

    def _lines(self, figure: Figure, values: Any) -> list[Any]:
        items, x = [], np.arange(values.shape[1])
        for number, (own, colour) in enumerate(zip(values, figure.colours(), strict=True)):
            # Dashes let a line that lies on another still be seen, and tell lines apart without colour.
            pen = pg.mkPen(colour, width=2, style=theme.line_style(number))
            items.append(pg.PlotCurveItem(x, own, pen=pen, connect="finite", antialias=True))
        return items

    def _heat(self, values: Any) -> list[Any]:
        pixels = np.array([[heat_colour(value).getRgb() for value in own] for own in values[::-1]], dtype=np.uint8)
        image = pg.ImageItem(pixels, axisOrder="row-major", levels=(0, 255))
        image.setRect(QRectF(-0.5, 0, values.shape[1], len(values)))
        return [image]

    def _label(self, figure: Figure, high: float) -> None:
        muted, font = theme.colour("muted"), theme.font(0.85)
        for side, title in (("bottom", figure.x_title), ("left", figure.y_title)):
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.colour("line"))
            axis.setTextPen(muted)
            axis.setStyle(tickFont=font, tickLength=3, hideOverlappingLabels=False)
            axis.setLabel(tip(title) or None, color=muted.name(), **{"font-size": f"{theme.em(0.85)}px"})
        ticks: list[tuple[float, str]]
        if figure.kind == "heat":
            ticks = [(len(figure.series) - n - 0.5, short(each.name, 10)) for n, each in enumerate(figure.series)]
        elif figure.chances:
            step = next(step for step in (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001, 0) if step <= high / 2) or high
            ticks = [(n * step, f"{n * step * 100:.3g}%") for n in range(int(high / step + 1e-9) + 1)]
        else:
            low = self._span[0]
            step = next((step for step in _STEPS if (high - low) / step <= 4), round((high - low) / 3))
            ticks = [(n * step, f"{n * step:g}") for n in range(int(low / step), int(high / step) + 1)]
        widest = max(QFontMetrics(font).horizontalAdvance(text) for _, text in ticks)
        self.getAxis("left").setTicks([ticks, []])
        self.getAxis("left").setWidth(widest + 10 + theme.em(1.3) * bool(figure.y_title))
        self.getAxis("bottom").setHeight(theme.em(2.9))

    def _tick(self) -> None:
        if not self.figure:
            return
        metrics, ticks = QFontMetrics(theme.font(0.85)), self.figure.ticks
        room = max(1, self.width() - theme.em(5)) / len(ticks)
        if all(text.lstrip("-").isdigit() for text in ticks) or len(ticks) > 14:
            widest = max(map(metrics.horizontalAdvance, (ticks[0], ticks[-1], "000")))
            step = next((step for step in _STEPS if step * room >= widest), _STEPS[-1])
            first = -int(ticks[0]) % step if ticks[0].lstrip("-").isdigit() else 0
            shown = list(enumerate(ticks))[first::step]
        else:
            shown = [(n, metrics.elidedText(t, Qt.TextElideMode.ElideRight, int(room))) for n, t in enumerate(ticks)]
        self.getAxis("bottom").setTicks([shown, []])

    def mark(self, place: int | None, movable: bool) -> None:
        self.marker, self.movable = place, movable
        self.setCursor(Qt.CursorShape.SizeHorCursor if movable else Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if movable else Qt.FocusPolicy.NoFocus)
        self._box.setVisible(place is not None)
        for veil in self._veils:
            veil.setVisible(place is not None and self.figure is not None and self.figure.kind == "stack")
        if place is not None and self.figure:
            (low, high), wash = self._span, theme.colour("panel")
            wash.setAlphaF(0.3)
            self._box.setPen(pg.mkPen(theme.colour("text"), width=2))
            self._box.setRect(place - 0.5, low - (high - low) * 0.02, 1, (high - low) * 1.04)
            for veil, (start, end) in zip(self._veils, ((0, place), (place + 1, len(self.figure.ticks))), strict=True):
                veil.setPen(pg.mkPen(None))
                veil.setBrush(wash)
                veil.setRect(start - 0.5, low, end - start, high - low)

    def place_at(self, event: QMouseEvent) -> int:
        assert self.figure
        x = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint())).x()
        return max(0, min(len(self.figure.ticks) - 1, round(float(x))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.figure:
            return
        place = self.place_at(event)
        if not event.buttons():
            PySide6.QtWidgets.QToolTip.showText(event.globalPosition().toPoint(), tip(self.figure.reading(place)), self)
        elif event.buttons() & Qt.MouseButton.LeftButton and self.movable and place != self.marker:
            self._moved(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key(), 0)
        if step and self.figure and self.movable:
            self._moved(max(0, min(len(self.figure.ticks) - 1, (self.marker or 0) + step)))
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._tick()
