"""A printed page to scroll and zoom, on which a rectangle can be marked with the mouse or the keyboard."""

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from .. import theme

ZOOMS = (0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0)  # 1 fits the page's width
_WHOLE = QRectF(0, 0, 1, 1)
_LEAST_DRAG = 8  # pixels
_KEY_STEP = 0.02  # of the page
_WHEEL_NOTCH = 120
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class PrintedSheet(QAbstractScrollArea):
    """It stretches the image that it has until it is given a sharper one. `marked` is in shares of the page."""

    sharper_wanted = Signal()
    turn_wanted = Signal(int)  # by this many pages
    marked_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.marked: QRectF | None = None
        self.zoom = 1.0
        self._drag_start: QPointF | None = None
        self._wheel_turned = 0
        self.setAccessibleName("The printed page")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or fitting the width could flicker
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    @property
    def sharp_width(self) -> int:
        """The width of an image that has one pixel for each of the screen's."""
        return round(self._page_size().width() * self.devicePixelRatioF())

    def put(self, image: QImage) -> None:
        self.image = image
        self._fit_scroll_bars()

    def mark(self, part: QRectF | None) -> None:
        self.marked = part
        self.viewport().update()
        self.marked_changed.emit()

    def mark_all(self) -> None:
        self.mark(QRectF(_WHOLE))

    def scroll_to(self, share: float) -> None:
        """Bring what is that far down the page near the top of the view."""
        self.verticalScrollBar().setValue(round(share * self._page_size().height() - self.viewport().height() / 5))

    def zoom_by(self, steps: int, about: QPointF | None = None) -> None:
        """Zoom in or out, and keep one point of the view still: by default its middle."""
        about = QRectF(self.viewport().rect()).center() if about is None else about
        held = self._on_page(about)
        self.zoom = ZOOMS[max(0, min(ZOOMS.index(self.zoom) + steps, len(ZOOMS) - 1))]
        self._fit_scroll_bars()
        size = self._page_size()
        self.horizontalScrollBar().setValue(round(held.x() * size.width() - about.x()))
        self.verticalScrollBar().setValue(round(held.y() * size.height() - about.y()))
        self.sharper_wanted.emit()

    def page_rect(self) -> QRectF:
        """Where the page lies in the view."""
        size = self._page_size()
        spare = (self.viewport().size() - size).expandedTo(QSize(0, 0))
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return QRectF(QPoint(spare.width() // 2, spare.height() // 2) - scrolled, size)

    def _page_size(self) -> QSize:
        width = max(1, round(self.viewport().width() * self.zoom))
        return QSize(width, max(1, round(width * self.image.height() / max(1, self.image.width()))))

    def _fit_scroll_bars(self) -> None:
        size = self._page_size()
        view = self.viewport().size()
        for bar, length, seen in (
            (self.horizontalScrollBar(), size.width(), view.width()),
            (self.verticalScrollBar(), size.height(), view.height()),
        ):
            bar.setRange(0, max(0, length - seen))
            bar.setPageStep(seen)
            bar.setSingleStep(theme.em(2))
        self.viewport().update()

    def _on_page(self, point: QPointF) -> QPointF:
        page = self.page_rect()
        x = (point.x() - page.left()) / page.width()
        y = (point.y() - page.top()) / page.height()
        return QPointF(max(0, min(x, 1)), max(0, min(y, 1)))

    def _in_view(self, part: QRectF) -> QRectF:
        page = self.page_rect()
        corner = page.topLeft() + QPointF(part.x() * page.width(), part.y() * page.height())
        return QRectF(corner.x(), corner.y(), part.width() * page.width(), part.height() * page.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()
        self.sharper_wanted.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("window"))
            if self.image.isNull():
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.image.width() != self.sharp_width)
            painter.drawImage(self.page_rect(), self.image)
            painter.setPen(QColor(theme.colour("line")))
            painter.drawRect(self.page_rect().adjusted(0, 0, -1, -1))
            if self.marked is not None:
                outside = QPainterPath()
                outside.addRect(self.page_rect())
                outside.addRect(self._in_view(self.marked))
                painter.fillPath(outside, QColor(0, 0, 0, 110))
                painter.setPen(QPen(QColor(theme.FILLS["accent"]), 2))
                painter.drawRect(self._in_view(self.marked))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.image.isNull():
            self._drag_start = self._on_page(event.position())
            self.mark(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag_start is None:
            return
        y = round(event.position().y())
        beyond = y - max(0, min(y, self.viewport().height()))
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + beyond)
        part = QRectF(self._drag_start, self._on_page(event.position())).normalized()
        seen = self._in_view(part)
        self.mark(part if min(seen.width(), seen.height()) >= _LEAST_DRAG else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._drag_start = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheel_turned += event.angleDelta().y()  # A touchpad sends a notch in many small parts.
        if steps := int(self._wheel_turned / _WHEEL_NOTCH):
            self._wheel_turned = 0
            self.zoom_by(steps, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        resizes = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.mark_all()
        elif key in _ARROWS and (resizes or self.marked is not None):
            self._nudge(QPointF(*_ARROWS[key]) * _KEY_STEP, resizes)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(-1 if key == Qt.Key.Key_Minus else 1)
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.turn_wanted.emit(1 if key == Qt.Key.Key_PageDown else -1)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and not self.horizontalScrollBar().maximum():
            self.turn_wanted.emit(_ARROWS[key][0])
        else:
            super().keyPressEvent(event)

    def _nudge(self, step: QPointF, resizes: bool) -> None:
        """Move the rectangle, or its bottom right corner. Without one, begin with the middle of the view."""
        if self.marked is None:
            view = QRectF(self.viewport().rect())
            part = QRectF(self._on_page(view.center() * 0.5), self._on_page(view.center() * 1.5))
        elif resizes:
            part = self.marked.adjusted(0, 0, step.x(), step.y()).intersected(_WHOLE)
        else:
            part = self.marked.translated(step)
            part.moveTo(max(0, min(part.x(), 1 - part.width())), max(0, min(part.y(), 1 - part.height())))
        if min(part.width(), part.height()) >= _KEY_STEP:
            self.mark(part)
            bar = self.verticalScrollBar()
            seen = self._in_view(part)
            edge = round(seen.bottom() if resizes or step.y() > 0 else seen.top())
            bar.setValue(bar.value() + edge - max(0, min(edge, self.viewport().height())))
