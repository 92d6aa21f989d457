"""Drawing a figure with pyqtgraph. This is the only module that imports it, which takes most of a second."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
import PySide6.QtWidgets  # pyqtgraph takes whichever Qt is already loaded
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)

from .. import theme
from ..widgets.drawn import sideways_step
from ..widgets.text import tip
from . import ticks
from .figure import Figure, heat_colour

_AXIS_SCALE = 0.85


def _values(figure: Figure) -> Any:
    """An array with a row for each series, and NaN for a gap."""
    return np.array([[np.nan if value is None else float(value) for value in each.values] for each in figure.series])


def _span(figure: Figure, values: Any) -> ticks.Span:
    if figure.kind == "heat":
        return ticks.Span(0, len(values))
    if figure.kind != "lines":
        return ticks.Span(0, min(1.0, values.sum(axis=0).max() * 1.1))
    if figure.chances:
        return ticks.Span(0, 1)
    return ticks.Span(min(0, np.nanmin(values)), max(1, np.nanmax(values)) * 1.05)


def _items(figure: Figure, values: Any) -> list[Any]:
    places = np.arange(values.shape[1])
    no_pen = pg.mkPen(None)
    items = []
    match figure.kind:
        case "bars":
            items.append(pg.BarGraphItem(x=places, height=values[0], width=0.8, brushes=figure.colours(), pen=no_pen))
        case "stack":
            floors = values[::-1].cumsum(axis=0)[::-1] - values  # Each series stands on those after it.
            for floor, heights, colour in zip(floors, values, figure.colours(), strict=True):
                items.append(pg.BarGraphItem(x=places, y0=floor, height=heights, width=0.84, brush=colour, pen=no_pen))
        case "lines":
            for number, (heights, colour) in enumerate(zip(values, figure.colours(), strict=True)):
                # Dashes let a line that lies on another still be seen, and tell lines apart without colour.
                pen = pg.mkPen(colour, width=2, style=theme.line_style(number))
                items.append(pg.PlotCurveItem(places, heights, pen=pen, connect="finite", antialias=True))
        case "heat":
            pixels = np.array([[heat_colour(value).getRgb() for value in row] for row in values[::-1]], dtype=np.uint8)
            image = pg.ImageItem(pixels, axisOrder="row-major", levels=(0, 255))
            image.setRect(QRectF(-0.5, 0, len(places), len(values)))
            items.append(image)
    return items


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """A figure with a marker on one place. Pressing, dragging or an arrow key asks `moved` for another."""

    def __init__(self, moved: Callable[[int], object]) -> None:
        # Before the base class, which already sends events here and forwards unknown names to its plot.
        self.figure: Figure | None = None
        self.marker: int | None = None
        self.movable = False
        super().__init__(background=None, enableMenu=False)
        self._moved = moved
        self._drawn: list[Any] = []
        self._span = ticks.Span(0, 1)
        self._left_veil = PySide6.QtWidgets.QGraphicsRectItem()
        self._right_veil = PySide6.QtWidgets.QGraphicsRectItem()
        self._marker_box = PySide6.QtWidgets.QGraphicsRectItem()
        for item in (self._left_veil, self._right_veil, self._marker_box):
            item.setZValue(10)
            self.addItem(item)
        # PySide misses the parent in a text item's constructor, and leaves Python free to delete a label in use.
        for axis in map(self.getAxis, ("left", "right", "top", "bottom")):
            axis.label.setParentItem(axis)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.getPlotItem().layout.setContentsMargins(1, 5, 1, 1)  # room for the upper half of the top label
        self.disableAutoRange()
        self.setAntialiasing(True)

    def draw(self, figure: Figure) -> None:
        self.figure = figure
        self.setBackground(theme.colour("panel"))
        for item in self._drawn:
            self.removeItem(item)
        values = _values(figure)
        self._drawn = _items(figure, values)
        for item in self._drawn:
            self.addItem(item)
        self._span = _span(figure, values)
        self._style_axis("bottom", figure.x_title)
        self._style_axis("left", figure.y_title)
        self.getAxis("bottom").setHeight(theme.em(2.9))
        self._label_left_axis(figure)
        margin = self._span.size * 0.04
        heights = (self._span.low - margin, self._span.high + margin)
        self.setRange(xRange=(-0.6, len(figure.ticks) - 0.4), yRange=heights, padding=0)
        self._label_bottom_axis()

    def _style_axis(self, side: str, title: str) -> None:
        muted = theme.colour("muted")
        axis = self.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setPen(theme.colour("line"))
        axis.setTextPen(muted)
        axis.setStyle(tickFont=theme.font(_AXIS_SCALE), tickLength=3, hideOverlappingLabels=False)
        axis.setLabel(tip(title) or None, color=muted.name(), **{"font-size": f"{theme.em(_AXIS_SCALE)}px"})

    def _label_left_axis(self, figure: Figure) -> None:
        shown = ticks.upright(figure, self._span)
        metrics = QFontMetrics(theme.font(_AXIS_SCALE))
        width = max(metrics.horizontalAdvance(tick.label) for tick in shown) + 10
        if figure.y_title:
            width += theme.em(1.3)
        self.getAxis("left").setTicks([shown, []])
        self.getAxis("left").setWidth(width)

    def _label_bottom_axis(self) -> None:
        if self.figure:
            width = max(1, self.width() - theme.em(5))
            shown = ticks.level(self.figure.ticks, QFontMetrics(theme.font(_AXIS_SCALE)), width)
            self.getAxis("bottom").setTicks([shown, []])

    def mark(self, place: int | None, movable: bool) -> None:
        """Draws a box around one place. In a stack, the other places are dimmed too."""
        self.marker = place
        self.movable = movable
        self.setCursor(Qt.CursorShape.SizeHorCursor if movable else Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if movable else Qt.FocusPolicy.NoFocus)
        self._marker_box.setVisible(place is not None)
        for veil in (self._left_veil, self._right_veil):
            veil.setVisible(place is not None and self.figure is not None and self.figure.kind == "stack")
        if place is None or self.figure is None:
            return
        span = self._span
        self._marker_box.setPen(pg.mkPen(theme.colour("text"), width=2))
        self._marker_box.setRect(place - 0.5, span.low - span.size * 0.02, 1, span.size * 1.04)
        self._dim(self._left_veil, range(place))
        self._dim(self._right_veil, range(place + 1, len(self.figure.ticks)))

    def _dim(self, veil: PySide6.QtWidgets.QGraphicsRectItem, places: range) -> None:
        wash = theme.colour("panel")
        wash.setAlphaF(0.3)
        veil.setPen(pg.mkPen(None))
        veil.setBrush(wash)
        veil.setRect(places.start - 0.5, self._span.low, len(places), self._span.size)

    def _nearest_place(self, x: float) -> int:
        assert self.figure
        return max(0, min(len(self.figure.ticks) - 1, round(x)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Keeps the release from pyqtgraph, which never saw the press."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.figure:
            return
        point = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
        place = self._nearest_place(float(point.x()))
        if not event.buttons():
            PySide6.QtWidgets.QToolTip.showText(event.globalPosition().toPoint(), tip(self.figure.reading(place)), self)
        elif event.buttons() & Qt.MouseButton.LeftButton and self.movable and place != self.marker:
            self._moved(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = sideways_step(event)
        if step and self.figure and self.movable:
            self._moved(self._nearest_place((self.marker or 0) + step))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.drawRect(self.viewport().rect().adjusted(1, 1, -1, -1))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._label_bottom_axis()
