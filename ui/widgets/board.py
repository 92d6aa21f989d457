"""A table of painted tiles, for the trackers. Qt gives it scrolling, tool tips and what a screen reader needs."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
)
from PySide6.QtWidgets import QFrame, QSizePolicy, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from .. import icons, theme
from .buttons import ENTER, Act, MenuItem, finish_current, pop_menu
from .text import CENTRE, LEFT, draw_line, tip

INSET = 7  # from a row's highlight to its text, as in a quiet button
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


class Face(Protocol):
    """How a tile looks. It is a value, so a tile is repainted only when its face differs."""

    @property
    def spoken(self) -> str:
        """The same in words."""

    def paint(self, painter: QPainter, box: QRect) -> None: ...


class BoardTile(NamedTuple):
    """A cell of a board. A click, Enter or Space does its `act`."""

    face: Face
    act: Act | None = None
    tip: str = ""


def text_width(text: str, scale: float = 1, *, bold: bool = False) -> int:
    return theme.metrics(scale, bold=bold).horizontalAdvance(text) + 1


def write(
    painter: QPainter,
    box: QRect,
    text: str,
    tone: str = "text",
    scale: float = 1,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Paint one line of text, elided if it must be."""
    painter.setFont(theme.font(scale, bold=bold))
    painter.setPen(theme.colour(tone))
    draw_line(painter, box, text, align)


def wash(painter: QPainter, box: QRect, colour: QColor, radius: int = 5) -> None:
    """Fill a rounded box."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def outline(painter: QPainter, box: QRect, tone: str, width: float = 1) -> None:
    painter.setPen(QPen(theme.colour(tone), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(box).adjusted(width / 2, width / 2, -width / 2, -width / 2), 5, 5)


def draw_icon(painter: QPainter, left: int, box: QRect, name: str, scale: float = 1.1) -> None:
    """Paint a small, muted icon halfway down a box."""
    side = theme.em(scale)
    icons.draw(painter, QRectF(left, box.top() + (box.height() - side) / 2, side, side), name, "muted")


class BoardText(NamedTuple):
    """A line of text, with a muted `note` after it."""

    text: str = ""
    note: str = ""
    tone: str = "text"
    scale: float = 1
    align: Qt.AlignmentFlag = LEFT

    @property
    def spoken(self) -> str:
        return f"{self.text} {self.note}".strip()

    def paint(self, painter: QPainter, box: QRect) -> None:
        inside = box if self.align == CENTRE else box.adjusted(INSET, 0, -INSET, 0)
        write(painter, inside, self.text, self.tone, self.scale, align=self.align)
        if self.note:
            write(painter, inside.adjusted(text_width(f"{self.text} ", self.scale), 0, 0, 0), self.note, "muted")


class BoardCaption(NamedTuple):
    """A small heading in capitals that opens a list."""

    spoken: str

    def paint(self, painter: QPainter, box: QRect) -> None:
        font = theme.font(0.85)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
        painter.setFont(font)
        painter.setPen(theme.colour("muted"))
        inside = box.adjusted(INSET, 0, -theme.em(1.4), 0)
        draw_line(painter, inside, self.spoken.upper())
        width = min(inside.width(), painter.fontMetrics().horizontalAdvance(self.spoken.upper()))
        draw_icon(painter, inside.left() + width + 2, box, "chevron-down")


class _Painter(QStyledItemDelegate):
    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self._board = board

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        tile = self._board.rows[index.row()][index.column()]
        box = option.rect
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if tile.act and option.state & QStyle.StateFlag.State_MouseOver:
            wash(painter, box.adjusted(1, 1, -1, -1), theme.colour("control"))
        tile.face.paint(painter, box)
        if option.state & QStyle.StateFlag.State_HasFocus:
            outline(painter, box, "text")


class Board(QTableView):
    """Rows of tiles. The rows close up when it is short of room.

    `heights` are the least and the usual height of a row, in heights of the text. One that `scrolls` may be made
    as short as one row, and any other always shows them all.
    """

    def __init__(self, name: str, heights: tuple[float, float], *, scrolls: bool = False) -> None:
        super().__init__()
        self.rows: Sequence[Sequence[BoardTile]] = ()
        self._heights = heights
        self._scrolls = scrolls
        self._widths: Sequence[int] = ()
        self._growing: Sequence[int] = ()
        self._look = theme.look()
        self._pressed = QModelIndex()
        self._items = QStandardItemModel(self)
        self.setModel(self._items)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)

    def fill(
        self, rows: Sequence[Sequence[BoardTile]], widths: Sequence[int] = (0,), growing: Sequence[int] = (0,)
    ) -> None:
        """Show these rows. `widths` are the columns', in pixels, and the `growing` ones share what is left."""
        old = self.rows
        self.rows = rows
        is_reshaped = (len(rows), len(widths), theme.look()) != (len(old), len(self._widths), self._look)
        if is_reshaped:
            self._look = theme.look()
            self._items.setRowCount(len(rows))
            self._items.setColumnCount(len(widths))
            self.updateGeometry()
        if is_reshaped or widths != self._widths:
            self._widths = widths
            self._growing = growing
            self._arrange()
        for row, tiles in enumerate(rows):
            for column, tile in enumerate(tiles):
                if is_reshaped or (tile.face, tile.tip) != (old[row][column].face, old[row][column].tip):
                    self._describe(row, column, tile)

    def _describe(self, row: int, column: int, tile: BoardTile) -> None:
        item = self._items.item(row, column)
        if item is None:
            item = QStandardItem()
            self._items.setItem(row, column, item)
        item.setAccessibleText(tile.face.spoken)
        item.setToolTip(tip(tile.tip))
        self.update(item.index())

    def _arrange(self) -> None:
        least, usual = map(theme.em, self._heights)
        self.verticalHeader().setDefaultSectionSize(max(least, min(usual, self.height() // max(1, len(self.rows)))))
        share = (self.viewport().width() - sum(self._widths)) // max(1, len(self._growing))
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, max(1, width + share) if column in self._growing else width)

    def sizeHint(self) -> QSize:
        return QSize(0, len(self.rows) * theme.em(self._heights[1]))

    def minimumSizeHint(self) -> QSize:
        shown = min(len(self.rows), 1) if self._scrolls else len(self.rows)
        return QSize(0, shown * theme.em(self._heights[0]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def drop_menu(self, items: Sequence[MenuItem]) -> None:
        """Open a menu under the tile that was just used."""
        pop_menu(self, items, self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft()))

    def _act_at(self, row: int, column: int) -> Act | None:
        return self.rows[row][column].act if 0 <= row < len(self.rows) and 0 <= column < len(self._widths) else None

    def _use(self, index: QModelIndex) -> None:
        if act := self._act_at(index.row(), index.column()):
            self.setCurrentIndex(index)
            finish_current()
            act()

    def _under(self, place: QPoint) -> Act | None:
        index = self.indexAt(place)
        return self._act_at(index.row(), index.column())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_live = self._under(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_live else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.indexAt(event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click does nothing, since the first may have put another tile under the mouse."""
        self._pressed = QModelIndex()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index == self._pressed:
            self._use(index)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self._items.index(0, 0))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self._use(self.currentIndex())
        elif event.key() in _MOVES:
            super().keyPressEvent(event)
        else:
            event.ignore()  # A digit is for the roller.
