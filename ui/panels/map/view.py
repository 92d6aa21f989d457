"""The GM's view of a map. It draws the fog and the pins, and reports what is drawn on it. It plays nothing."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from gmscreen.model.maps import GameMap

from ... import theme
from ...widgets.buttons import ENTER
from ...widgets.marker import FadingMarker
from . import pins, tools
from .layers import Layers
from .panning import PanningView
from .pins import NamedPin

_LEAST_STEP = 3  # between two points of a stroke, in the view's pixels


class MapView(PanningView):
    drawn = Signal(list)  # the points of a stroke, two corners or one spot, in the map's pixels
    pin_clicked = Signal(int)
    pin_moved = Signal(int, QPointF)
    pin_menu_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.tool = tools.MOVE
        self.covers = False
        self.brush_share = 0.04  # the brush's radius, as a share of the map's longer side
        self._layers: Layers | None = None
        self._map: GameMap | None = None
        self._pins: Sequence[NamedPin] = ()
        self._players_frame: QRectF | None = None
        self._mouse: QPointF | None = None  # in the view
        self._pressed_at: QPointF | None = None
        self._is_panning = False
        self._held_pin: NamedPin | None = None
        self._has_moved = False
        self._points: list[QPointF] = []
        self._by_keyboard = False
        self.marker = FadingMarker(self.viewport())
        self.viewport().setMouseTracking(True)
        self.setAccessibleName("The map")
        self.setAccessibleDescription("Arrows pan, Page Up and Page Down zoom, and Enter uses the tool in the middle.")

    @property
    def brush_radius(self) -> int:
        return max(1, round(self.brush_share * max(self.whole.width(), self.whole.height())))

    def open(self, layers: Layers | None) -> None:
        self._layers = layers
        self._map = None
        self.whole = layers.whole if layers else QRectF(0, 0, 1, 1)
        self.fit()

    def put(self, game_map: GameMap, named: Sequence[NamedPin], players_frame: QRectF | None) -> None:
        self._map = game_map
        self._pins = sorted(named, key=lambda each: not each.is_live)
        self._players_frame = players_frame
        self.drop_sketch()

    def take_up(self, tool: tools.Tool) -> None:
        self.tool = tool
        self.drop_sketch()
        self._show_cursor()

    def drop_sketch(self) -> None:
        """Forget what is half drawn, and show the fog as it is saved."""
        self._points = []
        if self._layers and self._map:
            self._layers.put_fog(self._map)
        self._redraw()

    def bring_into_sight(self, place: QPointF) -> None:
        if not QRectF(self.viewport().rect()).adjusted(-1, -1, 1, 1).contains(self.in_view(place)):
            self.look_at(place, self.zoom)

    def _redraw(self) -> None:
        self.viewport().update()

    # The mouse

    def _tip_of(self, named: NamedPin) -> QPointF:
        tip = self.in_view(QPointF(named.pin.x, named.pin.y))
        if named == self._held_pin and self._has_moved and self._mouse is not None and self._pressed_at is not None:
            return tip + self._mouse - self._pressed_at
        return tip

    def _pin_at(self, place: QPointF | None) -> NamedPin | None:
        if place is None:
            return None
        return next((each for each in self._pins if pins.is_hit(self._tip_of(each), place)), None)

    def _reachable_pin(self) -> NamedPin | None:
        """The pin under the mouse. A tool that draws passes over pins, so that a stroke never changes the scene."""
        return self._pin_at(self._mouse) if self.tool in (tools.MOVE, tools.PIN) else None

    def _show_cursor(self) -> None:
        shape = Qt.CursorShape.OpenHandCursor if self.tool.shape == "pan" else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if self._reachable_pin() else shape)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            return
        is_left = event.button() == Qt.MouseButton.LeftButton
        self.drop_sketch()
        self._by_keyboard = False
        self._mouse = event.position()
        self._pressed_at = event.position()
        self._has_moved = False
        self._held_pin = self._reachable_pin() if is_left else None
        self._is_panning = not self._held_pin and (not is_left or self.tool.shape == "pan")
        if not (self._held_pin or self._is_panning):
            self._extend(self.on_subject(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.tool.shape == "brush":
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self._mouse
        self._mouse = event.position()
        if self._pressed_at is None:
            self._show_cursor()
        elif self._is_panning and before is not None:
            self.pan(self._mouse - before)
        else:
            self._has_moved |= (self._mouse - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
            if not self._held_pin:
                self._extend(self.on_subject(self._mouse))
        self._redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        self._mouse = event.position()
        held = self._held_pin
        dropped_at = self.clamped(self.on_subject(self._tip_of(held))) if held else None
        self._pressed_at = None
        self._held_pin = None
        if held and self._has_moved:
            self.pin_moved.emit(held.pin.scene, dropped_at)
        elif held:
            self.pin_clicked.emit(held.pin.scene)
        elif self._points:
            self._extend(self.on_subject(self._mouse))
            self._finish()
        self._redraw()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if named := self._pin_at(QPointF(event.pos())):
            self.pin_menu_wanted.emit(named.pin.scene, event.globalPos())

    def leaveEvent(self, event: QEvent) -> None:
        if self._pressed_at is None:
            self._mouse = None
            self._redraw()

    # Drawing with a tool

    def _extend(self, place: QPointF) -> None:
        if self.tool.shape != "brush":
            self._points = [*self._points[: self.tool.shape == "box"], self.clamped(place)]
            return
        radius = self.brush_radius
        if not self._points and not self.whole.adjusted(-radius, -radius, radius, radius).contains(place):
            return  # A stroke that starts beside the map is not meant for its edge.
        place = self.clamped(place)
        last = self._points[-1] if self._points else place
        if self._layers and (not self._points or QLineF(last, place).length() * self.zoom >= _LEAST_STEP):
            self._layers.sketch(last, place, radius, covers=self.covers)
            self._points.append(place)

    def _finish(self) -> None:
        points = self._points
        self._points = []
        if points and self._layers:
            self.drawn.emit(points)

    # The keyboard

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._points:
            self._pressed_at = None
            self.drop_sketch()
        elif event.key() in ENTER:
            self._use_tool_in_the_middle()
        else:
            super().keyPressEvent(event)
            if event.isAccepted() and self._points and self._pressed_at is None:
                self._extend(self.middle)
        self._by_keyboard |= event.isAccepted()
        self._redraw()

    def _use_tool_in_the_middle(self) -> None:
        """A stroke or a rectangle begins at one press of Enter, follows the arrows, and ends at the next."""
        if self.tool.shape == "pan":
            if named := self._pin_at(self.in_view(self.middle)):
                self.pin_clicked.emit(named.pin.scene)
            return
        was_drawing = bool(self._points)
        self._extend(self.middle)
        if was_drawing or self.tool.shape == "spot":
            self._finish()

    # Painting

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, theme.colour("window"))
        if self._layers:
            self._layers.draw(painter, self.zoom)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        to_view = self.viewportTransform()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        hovered = self._held_pin or self._pin_at(self._mouse)
        for named in self._pins:
            if named.is_live or named == hovered:
                for part in named.pin.area:
                    _outline(painter, to_view.mapRect(QRectF(part.x, part.y, part.width, part.height)), "accent")
        if self._players_frame:
            _outline(painter, to_view.mapRect(self._players_frame), "strong")
        self._draw_pins(painter, hovered)
        if self.tool.shape == "box" and self._points:
            _outline(painter, to_view.mapRect(QRectF(self._points[0], self._points[-1]).normalized()), "text")
        self._draw_aim(painter)
        self.marker.draw(painter, self.in_view(self.marker.spot), theme.em(2.4))

    def _draw_pins(self, painter: QPainter, hovered: NamedPin | None) -> None:
        """Draw every pin, and as many names as fit without overlapping. The hovered and the live one go first."""
        for named in reversed(self._pins):
            pins.draw_pin(painter, self._tip_of(named), is_live=named.is_live)
        taken: list[QRectF] = []
        for named in sorted(self._pins, key=lambda each: each != hovered):
            box = pins.label_box(self._tip_of(named), named.name, QRectF(self.viewport().rect()))
            heads = (pins.head_of(self._tip_of(other)) for other in self._pins)
            is_clear = not any(map(box.intersects, taken)) and not any(map(box.adjusted(-6, -6, 6, 6).contains, heads))
            if is_clear or not taken:
                pins.draw_label(painter, box, named)
                taken.append(box)

    def _draw_aim(self, painter: QPainter) -> None:
        has_sights = self._by_keyboard and self.hasFocus()
        place = self.in_view(self.middle) if has_sights else self._mouse
        if place is None:
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(QColor(theme.INK), 3), QPen(theme.dark("text"), 1.2)):
            painter.setPen(pen)
            if self.tool.shape == "brush":
                painter.drawEllipse(place, self.brush_radius * self.zoom, self.brush_radius * self.zoom)
            if has_sights:
                for arm in (QPointF(8, 0), QPointF(0, 8)):
                    painter.drawLine(place - arm, place + arm)


def _outline(painter: QPainter, box: QRectF, tone: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor(15, 18, 24, 150), 3), QPen(theme.dark(tone), 1.4, Qt.PenStyle.DashLine)):
        painter.setPen(pen)
        painter.drawRect(box)
