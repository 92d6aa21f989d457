"""A scene's pictures in Prep: whole and as wide as the text, under its last line."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QCursor, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gmscreen.features.scenes.pictures import Placed

from ... import theme
from ...widgets.buttons import PaintedButton, finish_current, pop_menu
from ...widgets.images import images
from ...widgets.page import Page
from ...widgets.picture_menus import picture_items
from ...widgets.text import CENTRE, draw_line, tip

_RADIUS = 6
# These are in heights of the text.
_CAPTION_HEIGHT = 2.2
_TALLEST = 28
_SMALLEST = 4


class TextPicture(PaintedButton):
    """A click opens its menu. It shows the players nothing, since a click that was meant for the text may land here."""

    def __init__(self, parent: QWidget, page: Page, placed: Placed) -> None:
        super().__init__(parent)
        self._page = page
        self.placed = placed
        self.setAccessibleName(placed.name)
        self.setToolTip(tip(f"{placed.name}\nClick to show, caption, move or remove it"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._open_menu)
        images().decoded.connect(self._repaint)

    def size_within(self, width: int) -> QSize:
        """The size of the picture with its caption. A small picture is not blown up."""
        own = QSize(self.placed.picture.width, self.placed.picture.height)
        room = QSize(width, theme.em(_TALLEST)).boundedTo(own)
        fitted = own.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return fitted.expandedTo(QSize(theme.em(_SMALLEST), theme.em(_SMALLEST))) + QSize(0, theme.em(_CAPTION_HEIGHT))

    def _repaint(self, file: str) -> None:
        if file == self.placed.picture.file:
            self.update()

    def _open_menu(self) -> None:
        finish_current()
        at = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.visibleRegion().boundingRect().center())
        pop_menu(self._page, picture_items(self._page, self.placed), at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu()

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = self.placed.picture
        box = self.rect().adjusted(0, 0, 0, -theme.em(_CAPTION_HEIGHT))
        fitted = QRect(box.topLeft(), QSize(picture.width, picture.height))
        fitted.setSize(fitted.size().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
        outline = QPainterPath()
        outline.addRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setFont(theme.font(0.92))
            painter.setPen(theme.colour("muted"))
            draw_line(painter, QRect(0, box.bottom(), box.width(), theme.em(1.7)), " ".join(picture.caption.split()))
            painter.fillPath(outline, theme.colour("control"))
            painter.setClipPath(outline)
            if image := images().get(picture.file, fitted.size() * self.devicePixelRatioF()):
                painter.drawImage(fitted, image)
            elif gap := images().gap(picture.file):
                painter.setPen(theme.colour("weak"))
                painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, self.placed.gap(gap))
            painter.setClipping(False)
            painter.strokePath(outline, theme.colour("text" if self.hasFocus() else "divider"))


class TextPictures(QWidget):
    """The pictures one under another. Only those in sight are decoded."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self.shown: list[TextPicture] = []

    def put(self, pictures: Sequence[Placed]) -> None:
        if list(pictures) == [each.placed for each in self.shown]:
            return
        for old in self.shown:
            old.hide()
            old.deleteLater()
        self.shown = [TextPicture(self, self._page, placed) for placed in pictures]
        self._arrange()

    def heightForWidth(self, width: int) -> int:
        return sum(each.size_within(width).height() for each in self.shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        top = 0
        for each in self.shown:
            size = each.size_within(self.width())
            each.setGeometry(0, top, size.width(), size.height())
            each.show()
            top += size.height()
