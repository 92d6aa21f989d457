"""The list in which a scene is chosen, and dragged to another place or chapter."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QStyleOptionViewItem

from gmscreen.advice.adventure import RoomOdds

from ... import icons, theme
from ...widgets.painted_list import RowState
from ...widgets.scene_rows import SceneRow, SceneRows
from ...widgets.text import draw_line

_SCROLL_MILLISECONDS = 30


class SceneActs(NamedTuple):
    """What the list asks for, each with a scene's id."""

    choose: Callable[[int], object]
    rename: Callable[[int], object]
    open_menu: Callable[[int, QPoint], object]
    drop: Callable[[int, int, bool], object]  # on the row at this place, and whether on its lower half


class SceneView(SceneRows):
    keeps_pictures = True

    def __init__(self, odds: Mapping[int, RoomOdds], acts: SceneActs) -> None:
        super().__init__("Scenes", odds, acts.choose)
        self._acts = acts
        self._is_tabbed_to = False
        self._pressed: tuple[int, QPoint] | None = None  # the scene under the button, and where
        self._dragged_to: QPoint | None = None
        self._scrolling = QTimer(self, interval=_SCROLL_MILLISECONDS)
        self._scrolling.timeout.connect(self._scroll_at_edge)
        self.setUniformItemSizes(True)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def draw_row(self, painter: QPainter, option: QStyleOptionViewItem, place: int, row: object) -> None:
        """A row's picture is kept under all that its look depends on."""
        shown = self.rows[place]
        marks = (shown.scene == self.chosen, self.word_of(shown), self.is_awaited(shown))
        super().draw_row(painter, option, place, (shown, marks, self._dragged_to is None, self._is_tabbed_to))

    def paint_scene(self, painter: QPainter, box: QRect, row: SceneRow, is_hovered: bool) -> None:
        side = theme.em(1.1)
        top = box.center().y() - side // 2 + 1
        if is_hovered and self._dragged_to is None:
            icons.draw(painter, QRectF(box.right() - side + 2, top, side, side), "ellipsis")
            box.setRight(box.right() - side - 4)
        box.setRight(box.right() - self.paint_badge(painter, box, row))
        if row.is_live:
            width = min(theme.metrics().horizontalAdvance(row.label), box.width() - side - 4)
            icons.draw(painter, QRectF(box.left() + width + 4, top, side, side), "users", "accent")
            box.setWidth(width + 1)
        painter.setFont(theme.font())
        painter.setPen(theme.colour("muted" if row.is_note and row.scene != self.chosen else "text"))
        draw_line(painter, box, row.label)

    def paint_content(self, painter: QPainter, box: QRect, place: int, state: RowState) -> None:
        """The keyboard is always on the chosen row, which needs no ring unless Tab led there."""
        super().paint_content(painter, box, place, state._replace(is_focused=state.is_focused and self._is_tabbed_to))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._is_tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def step(self, scene: int) -> None:
        self._acts.choose(scene)

    def tip_at(self, row: SceneRow, box: QRect, point: QPoint) -> str:
        if row.scene is not None and _is_on_menu(box, point):
            return "Rename, move, copy, rehearse or remove this scene"
        return super().tip_at(row, box, point)

    def use(self, row: SceneRow, box: QRect, point: QPoint | None) -> None:
        super().use(row, box, point)
        if row.scene is not None and (point is None or _is_on_menu(box, point)):
            self._acts.open_menu(row.scene, self.viewport().mapToGlobal(box.bottomRight()))

    def _scene_at(self, point: QPoint) -> int | None:
        index = self.indexAt(point)
        return self.rows[index.row()].scene if index.isValid() else None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        scene = self._scene_at(event.pos()) if is_by_mouse else self.chosen
        if scene is not None:
            self._acts.choose(scene)
            self._acts.open_menu(scene, event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (scene := self._scene_at(event.position().toPoint())) is not None:
            self._acts.rename(scene)

    # Dragging

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        scene = self._scene_at(point)
        self._pressed = (scene, point) if scene is not None and event.button() == Qt.MouseButton.LeftButton else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            super().mouseMoveEvent(event)
        elif self._dragged_to is not None or abs(point.y() - self._pressed[1].y()) >= QApplication.startDragDistance():
            self._dragged_to = point
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()
            if not self._scrolling.isActive():
                self._scrolling.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed
        target = self._drop_target()
        was_dragged = self._dragged_to is not None
        self._end_drag()
        if pressed and target:
            self._acts.drop(pressed[0], *target)
        elif pressed and not was_dragged:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._dragged_to is not None:
            self._end_drag()
        else:
            super().keyPressEvent(event)

    def _end_drag(self) -> None:
        self._pressed = None
        self._dragged_to = None
        self._scrolling.stop()
        self.viewport().unsetCursor()
        self.viewport().update()

    def _drop_target(self) -> tuple[int, bool] | None:
        """The row under a dragged scene, and whether it is on the lower half. Beside the list there is none."""
        point = self._dragged_to
        if point is None or not self.rows or not 0 <= point.x() < self.width():
            return None
        height = max(0, min(point.y(), self.viewport().height() - 1))
        index = self.indexAt(QPoint(0, height))
        if not index.isValid():
            return len(self.rows) - 1, True
        place = index.row()
        is_below = height > self.box_of(place).center().y()
        if self.rows[place].scene is None:  # On a heading is at the head of its chapter.
            return place + 1, False
        return place, is_below

    def _scroll_at_edge(self) -> None:
        if self._dragged_to is None:
            return
        edge = theme.em(1.5)
        height = self._dragged_to.y()
        past = min(0, height - edge) + max(0, height - self.viewport().height() + edge)
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + past)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if target := self._drop_target():
            box = self.box_of(target[0])
            line = QRect(4, box.bottom() if target[1] else max(0, box.top() - 1), box.width() - 8, 2)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(line, theme.colour("accent"))


def _is_on_menu(box: QRect, point: QPoint) -> bool:
    return point.x() > box.right() - theme.em(2)
