"""A card on a screen, at any size: the TV, or the GM's thumbnail of it."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.players import cards

from .. import theme
from ..widgets.images import images

if TYPE_CHECKING:
    from .maps import MapPainting


class CardView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.card: cards.Card = cards.BlankCard()
        self._map: MapPainting | None = None
        self.setAccessibleName("What the players see")
        images().decoded.connect(self._picture_decoded)

    def _picture_decoded(self, file: str) -> None:
        if isinstance(self.card, cards.PictureCard) and self.card.file == file:
            self.update()

    def put(self, card: cards.Card) -> None:
        if card != self.card:
            self.card = card
            self._follow_map(card)
            self.update()

    def _follow_map(self, card: cards.Card) -> None:
        if isinstance(card, cards.MapCard):
            from .maps import MapPainting

            self._map = self._map or MapPainting(self)
            self._map.follow(card)
        elif self._map:
            self._map.end()
            self._map = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._map and isinstance(self.card, cards.MapCard):
                self._map.draw(painter, self.rect().toRectF(), self.card)
            elif self.isWindow() or self.card != cards.BlankCard():
                from .painting import paint  # on use, to keep it out of the first paint

                paint(painter, self.rect().toRectF(), self.card)
            else:
                painter.fillRect(self.rect(), theme.dark("window"))
            if not self.isWindow():
                painter.setPen(theme.colour("line"))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class PlayerWindow(CardView):
    blanked = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("GM Screen: the players")
        self.setObjectName("players")
        self.setMinimumSize(320, 180)

    def prepare(self, *, takes_keyboard: bool) -> None:
        """Hides it, to be shown anew. If it took the keyboard beside the GM's window, the next die would be lost."""
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint, False)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, not takes_keyboard)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, not takes_keyboard)

    def cover(self, screen: QScreen) -> None:
        """Fill a screen. On macOS a full screen is a Space that arrives late, so there it only loses its frame."""
        if sys.platform == "darwin":
            self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        if sys.platform != "darwin":
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen() would also activate it.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # While presenting, the GM's window is hidden, and its shortcuts with it.
        if event.key() == Qt.Key.Key_F9:
            self.blanked.emit()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.isFullScreen() or self.windowFlags() & Qt.WindowType.FramelessWindowHint:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
