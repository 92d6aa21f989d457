"""A row of thumbnails. A click puts one on the players' screen, and its ⋯ opens its menu."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen, QWheelEvent
from PySide6.QtWidgets import QApplication, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gmscreen.features.scenes.pictures import Placed
from gmscreen.table.pictures import is_on_show

from .. import icons, theme
from .buttons import ENTER, finish_current, pop_menu
from .cells import Index
from .images import images
from .page import Page
from .picture_menus import picture_items, show_or_blank
from .text import CENTRE, draw_line, tip

_ROOT = QModelIndex()
_RADIUS = 6
_GAP = 8
# These are in heights of the text.
_HEIGHT = 5.4
_CAPTION_HEIGHT = 1.7
_CORNER = 1.7  # the side of the ⋯ button
# A thumbnail's width, in its heights. A picture of another shape is cropped to this.
_NARROWEST = 1.0
_WIDEST = 1.7


class _Tile(NamedTuple):
    placed: Placed
    on_show: str  # the words that say so, or none if it is not
    is_map: bool


class _ThumbnailModel(QAbstractListModel):
    tiles: Sequence[_Tile] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.tiles)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        tile = self.tiles[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return tile.placed.name
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(_about(tile))
        return _about(tile) if role == Qt.ItemDataRole.AccessibleDescriptionRole else None


def _about(tile: _Tile) -> str:
    if gap := images().gap(tile.placed.picture.file):
        return tile.placed.gap(gap)
    if tile.on_show:
        return f"{tile.placed.name}\n{tile.on_show}. Click to blank the players’ screen"
    what = "what is uncovered of this map" if tile.is_map else "it"
    return f"{tile.placed.name}\nClick to put {what} on the players’ screen"


class _TilePainter(QStyledItemDelegate):
    def __init__(self, strip: "PictureStrip") -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._strip.tile_size(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        strip = self._strip
        tile = strip.tiles[index.row()]
        box = strip.thumbnail_box(option.rect)
        is_focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        is_hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        font = theme.font()
        font.setPixelSize(theme.em(0.92))
        painter.setFont(font)
        _draw_thumbnail(painter, box.toRectF(), tile)
        edge = "text" if is_focused else "strong" if tile.on_show else "accent" if is_hovered else "divider"
        painter.setPen(QPen(theme.colour(edge), 1 if edge == "divider" else 2))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS)
        if is_hovered or is_focused:
            _draw_corner(painter, _menu_box(box), "ellipsis", "text")
        if tile.on_show or tile.is_map:
            corner = _menu_box(box)
            corner.moveLeft(box.left() + 3)
            _draw_corner(painter, corner, *(("monitor", "strong") if tile.on_show else ("map", "text")))
        if strip.has_captions:
            painter.setPen(theme.colour("strong" if tile.on_show else "muted"))
            line = QRect(box.left() + 1, box.bottom() + 1, box.width(), theme.em(_CAPTION_HEIGHT))
            draw_line(painter, line, tile.on_show or tile.placed.name)
        painter.restore()


def _draw_thumbnail(painter: QPainter, box: QRectF, tile: _Tile) -> None:
    """Fill the box with the picture, keeping the top of a tall one, since that is where a face is."""
    picture = tile.placed.picture
    outline = QPainterPath()
    outline.addRoundedRect(box, _RADIUS, _RADIUS)
    painter.fillPath(outline, theme.colour("control"))
    size = QSizeF(picture.width, picture.height).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    if image := images().get(picture.file, (size * painter.device().devicePixelRatioF()).toSize()):
        painter.save()
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.drawImage(QRectF(box.center().x() - size.width() / 2, box.top(), size.width(), size.height()), image)
        painter.restore()
    elif gap := images().gap(picture.file):
        side = theme.em(1.4)
        icons.draw(
            painter, QRectF(box.center().x() - side / 2, box.center().y() - side, side, side), "image-off", "weak"
        )
        painter.setPen(theme.colour("weak"))
        painter.drawText(box.translated(0, side * 0.7), CENTRE, gap.title())


def _menu_box(thumbnail: QRect) -> QRect:
    side = theme.em(_CORNER)
    return QRect(thumbnail.right() - side - 2, thumbnail.top() + 3, side, side)


def _draw_corner(painter: QPainter, box: QRect, icon: str, tone: str) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(box.toRectF(), _RADIUS - 2, _RADIUS - 2)
    painter.fillPath(outline, theme.colour("panel"))
    icons.draw(painter, box.toRectF().adjusted(4, 4, -4, -4), icon, tone)


class PictureStrip(QListView):
    """It is hidden while it has no pictures. Only those in sight are decoded. Without captions it fits one picture."""

    def __init__(self, page: Page, name: str, *, has_captions: bool = True) -> None:
        super().__init__()
        self.has_captions = has_captions
        self._page = page
        self._model = _ThumbnailModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_TilePainter(self))
        self.setObjectName("pictures" if has_captions else "portrait")
        self.setAccessibleName(name)
        self.setAccessibleDescription("Enter shows a picture to the players, and the down arrow opens its menu")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if not has_captions:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.horizontalScrollBar().rangeChanged.connect(self._fit)
        images().decoded.connect(self._repaint)
        self.hide()

    @property
    def tiles(self) -> Sequence[_Tile]:
        return self._model.tiles

    def put(self, pictures: Sequence[Placed]) -> None:
        game = self._page.session.game
        old = self.tiles
        new = [
            _Tile(
                each,
                self._page.session.on_show if is_on_show(game, each.picture) else "",
                game.campaign.map_made_of(each.picture.file) is not None,
            )
            for each in pictures
        ]
        if new == old:
            return
        if [tile.placed for tile in old] == list(pictures):
            self._model.tiles = new
            self.viewport().update()
            return
        self._model.beginResetModel()
        self._model.tiles = new
        self._model.endResetModel()
        self._fit()
        self.setVisible(bool(new))
        was_added_to = bool(old) and len(new) > len(old) and new[0].placed == old[0].placed
        if new:
            self.scrollTo(self._model.index(len(new) - 1 if was_added_to else 0))

    def _repaint(self, file: str) -> None:
        if any(tile.placed.picture.file == file for tile in self.tiles):
            self.viewport().update()

    # Sizes

    def tile_size(self, row: int) -> QSize:
        picture = self.tiles[row].placed.picture
        shape = min(max(picture.width / max(picture.height, 1), _NARROWEST), _WIDEST)
        if not self.has_captions:
            return QSize(theme.em(_HEIGHT) + 2, theme.em(_HEIGHT) + 2)
        return QSize(theme.em(_HEIGHT * shape) + _GAP, theme.em(_HEIGHT) + theme.em(_CAPTION_HEIGHT) + 2)

    def thumbnail_box(self, tile: QRect) -> QRect:
        width = tile.width() - (_GAP if self.has_captions else 2)
        return QRect(tile.left() + 1, tile.top() + 1, width, theme.em(_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(_HEIGHT), 0)

    def _fit(self) -> None:
        if not self.tiles:
            return
        self.ensurePolished()
        size = self.tile_size(0)
        bar = self.horizontalScrollBar()
        if self.has_captions:
            self.setFixedHeight(
                size.height() + self.contentsMargins().top() + (bar.sizeHint().height() if bar.maximum() else 0)
            )
        else:
            self.setFixedSize(size)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._fit()
            self.scheduleDelayedItemsLayout()

    # The mouse and the keyboard

    def _use(self, index: QModelIndex, *, opens_menu: bool) -> None:
        if not index.isValid():
            return
        placed = self.tiles[index.row()].placed
        corner: QPoint = _menu_box(self.thumbnail_box(self.visualRect(index))).bottomLeft()
        finish_current()
        if opens_menu:
            pop_menu(self, picture_items(self._page, placed), self.viewport().mapToGlobal(corner))
        else:
            show_or_blank(self._page, placed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if event.button() == Qt.MouseButton.LeftButton:
            # The margin is generous, since a near miss would show the picture to the players.
            menu = _menu_box(self.thumbnail_box(self.visualRect(index))).adjusted(-4, -4, _GAP + 4, 4)
            self._use(index, opens_menu=menu.contains(at))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click is dropped, since it would blank the screen again."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        self._use(self.indexAt(event.pos()) if is_by_mouse else self.currentIndex(), opens_menu=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.horizontalScrollBar(), event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space, Qt.Key.Key_Down):
            self._use(self.currentIndex(), opens_menu=event.key() == Qt.Key.Key_Down)
        elif event.text().isdigit():  # a die for the roller
            event.ignore()
        else:
            super().keyPressEvent(event)
