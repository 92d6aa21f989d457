"""The base of the lists whose rows paint themselves. It repaints only the rows that change."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyleOptionViewItem, QWidget

from .. import theme

_PICTURES_KEPT = 64
_HOVERED = QStyle.StateFlag.State_MouseOver.value
_FOCUSED = QStyle.StateFlag.State_HasFocus.value


class RowState(NamedTuple):
    """Whether the mouse is over a row, and whether the keyboard is on it."""

    is_hovered: bool
    is_focused: bool


class _Picture(NamedTuple):
    of: object
    pixmap: QPixmap


class PaintedList(QListView):
    """A list that its delegate draws with `draw_row`.

    It fills in its own ground, so that a changed row repaints none of the widgets behind it. If it `keeps_pictures`,
    a row that comes back is not painted again, so rows that compare equal must look alike.
    """

    keeps_pictures: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self._ground = "panel"
        self._stale: QRegion | None = None  # what is being painted; Qt asks for all the rows between its parts too
        self._pictures: list[_Picture] = []  # the last used first
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paint_content(self, painter: QPainter, box: QRect, place: int, state: RowState) -> None:
        """Paint the row at a place in the list."""
        raise NotImplementedError

    def row_box(self, index: QModelIndex | QPersistentModelIndex) -> QRect:
        """A row's place. The view itself keeps a row as wide as it was before the scroll bar came."""
        return self._across(self.visualRect(index))

    def _across(self, box: QRect) -> QRect:
        return QRect(0, box.top(), self.viewport().width(), box.height())

    def repaint_changed(self, old: Sequence[object], new: Sequence[object]) -> None:
        """Have the rows that differ painted again. There are as many as before."""
        for place, (was, now) in enumerate(zip(old, new, strict=True)):
            if was != now:
                self.viewport().update(self.row_box(self.model().index(place, 0)))

    def draw_row(self, painter: QPainter, option: QStyleOptionViewItem, place: int, row: object) -> None:
        box = self._across(option.rect)
        if self._stale is not None and not self._stale.intersects(box):
            return
        flags = option.state.value
        state = RowState(bool(flags & _HOVERED), bool(flags & _FOCUSED))
        if self.keeps_pictures:
            painter.drawPixmap(box.topLeft(), self._picture(row, box, place, state))
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_content(painter, box, place, state)

    def _picture(self, row: object, box: QRect, place: int, state: RowState) -> QPixmap:
        ratio = self.devicePixelRatioF()
        of = (row, state, box.width(), box.height(), ratio, self._ground, theme.look())
        picture = self._take_picture(of) or _Picture(of, self._painted(box, place, state, ratio))
        self._pictures = [picture, *self._pictures[: _PICTURES_KEPT - 1]]
        return picture.pixmap

    def _take_picture(self, of: object) -> _Picture | None:
        for number, picture in enumerate(self._pictures):
            if picture.of == of:
                return self._pictures.pop(number)
        return None

    def _painted(self, box: QRect, place: int, state: RowState, ratio: float) -> QPixmap:
        pixmap = QPixmap(ceil(box.width() * ratio), ceil(box.height() * ratio))
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(theme.colour(self._ground))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font())
            self.paint_content(painter, QRect(0, 0, box.width(), box.height()), place, state)
        return pixmap

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._ground = _ground_behind(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour(self._ground))
        self._stale = QRegion(event.region())
        super().paintEvent(event)
        self._stale = None  # The picture of a dragged row is painted outside this.


def _ground_behind(widget: QWidget) -> str:
    """The name of the colour of the dock or the window that a widget is in."""
    while parent := widget.parentWidget():
        if surface := parent.property("surface"):
            return str(surface)
        widget = parent
    return "panel"
