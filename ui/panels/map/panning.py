"""A view that is panned and zoomed by a mouse, a trackpad or the keyboard."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from ... import theme

ZOOM_STEP = 1.25
_MOST_ZOOM = 8
_NOTCH = 120  # of a wheel, in Qt's eighths of a degree
_ARROWS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class PanningView(QGraphicsView):
    """It keeps the whole of its subject in sight as it is resized, until it is panned or zoomed."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.whole = QRectF(0, 0, 1, 1)
        self.middle = QPointF()
        self.zoom = 1.0
        self._is_fitted = True
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(4), theme.em(4))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def in_view(self, place: QPointF) -> QPointF:
        return self.viewportTransform().map(place)

    def on_subject(self, place: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(place)

    def clamped(self, place: QPointF) -> QPointF:
        return QPointF(min(max(place.x(), 0), self.whole.width()), min(max(place.y(), 0), self.whole.height()))

    def _fitting_zoom(self) -> float:
        size = self.viewport().size()
        return min(max(1, size.width()) / self.whole.width(), max(1, size.height()) / self.whole.height())

    def look_at(self, middle: QPointF, zoom: float) -> None:
        self._is_fitted = False
        self.middle = self.clamped(middle)
        self.zoom = zoom
        reach = max(self.width(), self.height()) / zoom  # so that a corner can be brought to the middle
        self.setSceneRect(self.whole.adjusted(-reach, -reach, reach, reach))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.centerOn(self.middle)

    def fit(self) -> None:
        self.look_at(self.whole.center(), self._fitting_zoom())
        self._is_fitted = True

    def pan(self, by: QPointF) -> None:
        self.look_at(self.middle - by / self.zoom, self.zoom)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom, and keep the place `about` of the view where it is."""
        least = self._fitting_zoom()
        zoom = min(self.zoom * factor, max(_MOST_ZOOM, least))
        if zoom <= least:
            self.fit()
            return
        fixed = self.middle if about is None else self.on_subject(about)
        self.look_at(fixed + (self.middle - fixed) * (self.zoom / zoom), zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self.fit()
        else:
            self.look_at(self.middle, self.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers on a trackpad pan. A wheel zooms, and so does a pinch that arrives as Ctrl and a wheel."""
        is_trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x() != 0
        if is_trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()))
        else:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            is_fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.pan(QPointF(*_ARROWS[key]) * (3 if is_fine else theme.em(2.5)))
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_Plus, Qt.Key.Key_Equal):
            self.zoom_by(ZOOM_STEP)
        elif key in (Qt.Key.Key_PageDown, Qt.Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP)
        elif key == Qt.Key.Key_Home:
            self.fit()
        else:
            event.ignore()
