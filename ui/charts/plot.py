"""Drawing a figure with pyqtgraph. It is slow to import, so no other module does, and this one is imported late."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from .. import theme
from ..widgets.text import tip
from . import lettering, ticks
from .figure import Figure
from .lazy_qt import qt_kept_lazy

with qt_kept_lazy():
    import pyqtgraph as pg

_TOP_MARGIN = 0.5  # in heights of the text: room for the upper half of the top label
_BOTTOM_MARGIN = 1.35
_HEAT_OPACITY = 0.4
_ARROW_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


def _values(figure: Figure) -> Any:
    """An array with a row for each series, and NaN for a gap."""
    return np.array([[np.nan if value is None else float(value) for value in each.values] for each in figure.series])


def _span(figure: Figure, values: Any) -> ticks.AxisRange:
    is_chance = figure.values_are != "amounts"
    if figure.kind == "heat":
        return ticks.AxisRange(0, len(values))
    if figure.kind == "lines":
        return (
            ticks.AxisRange(0, 1)
            if is_chance
            else ticks.AxisRange(min(0, np.nanmin(values)), max(1, np.nanmax(values)))
        )
    highest = values.sum(axis=0).max()
    if figure.kind == "bars":
        return ticks.AxisRange(0, highest * 1.15 if highest > 0 else 1)  # with room for the numbers
    if figure.kind == "rows":
        return ticks.AxisRange(0, 1 if is_chance else max(1, highest))
    return ticks.AxisRange(0, min(1.0, highest * 1.05))


def _heat_brush(figure: Figure, chance: Fraction | None) -> QBrush:
    wash = QColor(theme.FILLS[figure.tone_of(chance or Fraction(0))])
    wash.setAlphaF(_HEAT_OPACITY)
    return QBrush(wash)


class _Bars(pg.BarGraphItem):  # type: ignore[misc]
    def pixelPadding(self) -> float:
        """The bars have no outline. Making room for one is most of the work of giving them new heights."""
        return 0


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """A figure. If its marker can move, a press, a drag or an arrow key gives `moved` the tick that is wanted."""

    def __init__(self, moved: Callable[[int], object], ground: str) -> None:
        self.figure: Figure | None = None  # before the base class, which already sends events here
        super().__init__(background=None)
        self._moved = moved
        self._ground = ground
        self._drawn: object = None
        self._placed: object = None
        self._styled_for: object = None
        self._along: object = None
        self._span = ticks.AxisRange(0, 1)
        self._rows = lettering.BarRowLayout(1, 0, 1)
        self._heat_words: QPixmap | None = None
        self._bars: list[Any] = []
        self._curves: list[Any] = []
        self._view = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self._view.disableAutoRange()
        self._left = pg.AxisItem("left")
        self._bottom = pg.AxisItem("bottom")
        for item in (self._view, self._left, self._bottom):
            self.scene().addItem(item)
        for axis in (self._left, self._bottom):
            # PySide misses the parent in a text item's constructor, and leaves Python free to delete a label in use.
            axis.label.setParentItem(axis)
            axis.setPen(None)
            axis.setStyle(tickLength=0, tickAlpha=0, hideOverlappingLabels=False)

    @property
    def area(self) -> QRectF:
        """The part of the widget that the bars or lines fill."""
        return QRectF(self._view.geometry())

    def draw(self, figure: Figure) -> None:
        """Show a figure. If only its marker has moved, its bars and lines are left as they are."""
        self.figure = figure
        self.setCursor(Qt.CursorShape.SizeHorCursor if figure.is_movable else Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if figure.is_movable else Qt.FocusPolicy.NoFocus)
        self._arrange()

    def _arrange(self) -> None:
        figure = self.figure
        if figure is None:
            return
        wanted = (figure._replace(marker=None, title=""), theme.look(), self.size())
        if wanted != self._drawn:
            self._drawn = wanted
            self._heat_words = None
            values = _values(figure)
            self._span = _span(figure, values)
            self._place_axes_if_changed(figure)
            self._fill(figure, values)
        if figure.kind != "rows":
            width = self.area.width()
            _, left, right = lettering.axis_label(figure, width)
            along = ticks.along(figure.ticks, lettering.metrics(), width, (left, right))
            if along != self._along:
                self._along = along
                self._bottom.setTicks([along, []])
        self.scene().update()  # not the viewport, which would be painted now and again for the axis

    def _place_axes_if_changed(self, figure: Figure) -> None:
        """An axis is slow to place and to paint afresh, and most new figures have the same ones as the last."""
        names = [series.name for series in figure.series] if figure.kind == "heat" else ()
        wanted = (
            figure.kind,
            figure.ticks,
            figure.notes,
            figure.values_are,
            names,
            self._span,
            theme.look(),
            self.size(),
        )
        if wanted != self._placed:
            self._placed = wanted
            self._follow_theme()
            self._place_axes(figure)

    def _place_axes(self, figure: Figure) -> None:
        area = QRectF(self.rect())
        self._left.setVisible(figure.kind not in ("rows", "heat"))
        self._bottom.setVisible(figure.kind != "rows")
        if figure.kind == "rows":
            self._rows = lettering.row_layout(figure, self.width(), self.height())
            self._view.setGeometry(area.adjusted(self._rows.left, 0, -self._rows.right, 0))
            self._view.setRange(xRange=self._span, yRange=(-area.height(), 0))  # Downwards it counts pixels.
            return
        if figure.kind == "heat":
            margin = lettering.names_width([series.name for series in figure.series], self.width())
        else:
            upright = ticks.upright(figure, self._span)
            self._left.setTicks([upright, []])
            margin = max(lettering.metrics().horizontalAdvance(tick.label) for tick in upright) + 8
        area.adjust(margin, theme.em(_TOP_MARGIN), -2, -theme.em(_BOTTOM_MARGIN))
        across = (-0.5, len(figure.ticks) - 0.5)
        self._view.setGeometry(area)
        self._view.setRange(xRange=across, yRange=self._span)
        self._left.setWidth(margin)  # Left to itself, an axis resizes to its labels and loses its place.
        self._bottom.setHeight(theme.em(_BOTTOM_MARGIN))
        self._left.setGeometry(QRectF(0, area.top(), margin, area.height()))
        self._left.setRange(*self._span)
        self._bottom.setGeometry(QRectF(area.left(), area.bottom(), area.width(), theme.em(_BOTTOM_MARGIN)))
        self._bottom.setRange(*across)

    def _follow_theme(self) -> None:
        if self._styled_for == theme.look():
            return
        self._styled_for = theme.look()
        self.setBackground(theme.colour(self._ground))
        for axis in (self._left, self._bottom):
            axis.setTextPen(theme.colour("muted"))
            axis.setTickFont(theme.font(lettering.SMALL))

    def _fill(self, figure: Figure, values: Any) -> None:
        """Give the bars or the lines their data. The items are kept from figure to figure."""
        bars = self._bar_data(figure, values)
        curves = values if figure.kind == "lines" else ()
        blank_bars = {"x": [0], "height": [0], "width": 1, "pen": pg.mkPen(None)}
        for item, data in zip(self._take(self._bars, len(bars), _Bars, blank_bars), bars, strict=True):
            item.setOpts(**{"brushes": None, **data})
        for number, item in enumerate(self._take(self._curves, len(curves), pg.PlotCurveItem, {})):
            # Dashes let a line that lies on another still be seen, and tell lines apart without colour.
            pen = pg.mkPen(theme.line_colour(number), width=2, style=theme.line_style(number))
            item.setData(np.arange(values.shape[1]), curves[number], pen=pen, connect="finite", antialias=True)

    def _take(self, items: list[Any], wanted: int, kind: Any, blank: dict[str, Any]) -> list[Any]:
        """Show so many of the items, making any that are lacking, and hide the rest."""
        while len(items) < wanted:
            items.append(kind(**blank))
            self._view.addItem(items[-1], ignoreBounds=True)
        for number, item in enumerate(items):
            item.setVisible(number < wanted)
        return items[:wanted]

    def _bar_data(self, figure: Figure, values: Any) -> list[dict[str, Any]]:
        """The options of each `BarGraphItem`."""
        places = np.arange(values.shape[1])
        width = max(0.6, 1 - 2 * len(places) / max(1, self.area.width()))  # A gap is 2 pixels.
        floors = values[::-1].cumsum(axis=0)[::-1] - values  # Each series stands on those after it.
        match figure.kind:
            case "bars":
                heights = values[0].clip(min=0)
                return [
                    {"x": places, "width": min(width, 0.86), "y0": 0, "height": heights, "brushes": figure.colours()}
                ]
            case "stack":
                parts = zip(floors, values, figure.colours(), strict=True)
                return [
                    {"x": places, "width": width, "y0": low, "height": size, "brush": fill} for low, size, fill in parts
                ]
            case "rows":
                across = {"y0": -places * self._rows.step - self._rows.bar_top, "height": -self._rows.bar_height}
                parts = zip(floors, values, figure.colours(), strict=True)
                return [{"x": low + size / 2, "width": size, "brush": fill, **across} for low, size, fill in parts]
            case "heat":
                height = 1 - 2 * len(values) / max(1, self.area.height())
                return [
                    {
                        "x": places,
                        "width": width,
                        "y0": len(values) - number - (1 + height) / 2,
                        "height": height,
                        "brushes": [_heat_brush(figure, chance) for chance in series.values],
                    }
                    for number, series in enumerate(figure.series)
                ]
        return []

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.figure is None:
            return
        words = lettering.Lettering(painter, self.figure, self.area, theme.colour(self._ground))
        match self.figure.kind:
            case "rows":
                words.rows(self._rows)
                return
            case "stack":
                words.stack(self._span.high)
            case "bars":
                words.bars(self._span.high)
            case "heat":
                painter.drawPixmap(0, 0, self._heat_lettering(self.figure))
        words.marker(has_keyboard=self.hasFocus())

    def _heat_lettering(self, figure: Figure) -> QPixmap:
        """A heat map's names and numbers. There are hundreds, so they are kept while the marker is dragged."""
        ratio = self.devicePixelRatioF()
        if self._heat_words is None or self._heat_words.devicePixelRatio() != ratio:
            self._heat_words = QPixmap(self.size() * ratio)
            self._heat_words.setDevicePixelRatio(ratio)
            self._heat_words.fill(Qt.GlobalColor.transparent)
            with QPainter(self._heat_words) as painter:
                lettering.Lettering(painter, figure, self.area, theme.colour(self._ground)).heat()
        return self._heat_words

    def _place_at(self, figure: Figure, point: QPointF) -> int:
        if figure.kind == "rows":
            place = point.y() / self._rows.step
        else:
            place = (point.x() - self.area.left()) / self.area.width() * len(figure.ticks)
        return max(0, min(len(figure.ticks) - 1, int(place)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Keep the release from pyqtgraph, which never saw the press."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        figure = self.figure
        if figure is None:
            return
        place = self._place_at(figure, event.position())
        if not event.buttons():
            reading = figure.reading(place) + ("\nClick or drag to set the target" if figure.is_movable else "")
            QToolTip.showText(event.globalPosition().toPoint(), tip(reading), self)
        elif event.buttons() & Qt.MouseButton.LeftButton and figure.is_movable and figure.ticks[place] != figure.marker:
            self._moved(int(figure.ticks[place]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        figure = self.figure
        if figure and figure.is_movable and event.key() in _ARROW_STEPS:
            start = int(figure.ticks[len(figure.ticks) // 2]) if figure.marker is None else figure.marker
            self._moved(start + _ARROW_STEPS[event.key()])
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._arrange()
