"""Which screen is the players', and keeping every window of the GM's off it."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.errors import Refusal
from gmscreen.players import cards

from .player.window import PlayerWindow
from .screens import pull_onto, screen_of
from .session import Session
from .settings import Settings


class Projector(QObject):
    def __init__(self, window: QWidget, session: Session, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._session, self._settings = window, session, settings
        self.players = PlayerWindow()
        self.screen: QScreen | None = None
        self._covered: list[QWidget] = []
        self._shut = False
        self.players.blanked.connect(self.blank)
        self.players.closed.connect(self._closed)
        session.changed.connect(self._put_card)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._screens_changed)
        app.screenRemoved.connect(self._screen_removed)
        window.installEventFilter(self)

    def _put_card(self) -> None:
        self.players.put(self._session.game.card)

    def blank(self) -> None:
        self._session.game.show(cards.Blank())

    def _own_windows(self) -> list[QWidget]:
        # Not the application's list of windows: a collection can free one of pyqtgraph's while PySide converts it.
        children = self._window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [each for each in (self._window, *children) if each.isWindow() and each.isVisible()]

    def others(self) -> list[QScreen]:
        """A mirrored screen shows whatever the GM's does, so it is no place for the players' window."""
        own = screen_of(self._window)
        return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(own.geometry())]

    def open(self, screen: QScreen | None = None) -> None:
        others = self.others()
        if not others:
            raise Refusal("There is no second screen. Extend the desktop to the TV, or present on this screen (F11).")
        remembered = [each for each in others if each.name() == self._settings.player_screen]
        self.screen = screen if screen in others else (remembered or others)[0]
        assert self.screen
        self._settings.player_screen, self._settings.players_on = self.screen.name(), True
        self.gather()
        self._fill(self.screen)
        self._window.activateWindow()

    def toggle(self) -> None:
        self.players.close() if self.screen else self.open()

    def present(self) -> None:
        """The GM's windows are hidden, not just covered, so that no task switcher shows them either."""
        screen = screen_of(self._window)
        self._withdraw()
        self._covered = self._own_windows()
        self._fill(screen)
        for window in self._covered:
            window.hide()
        self.players.activateWindow()

    def _fill(self, screen: QScreen) -> None:
        self.players.hide()
        self.players.setWindowState(Qt.WindowState.WindowNoState)
        self.players.setScreen(screen)
        self.players.setGeometry(screen.geometry())
        self.players.showFullScreen()

    def _withdraw(self) -> None:
        self.screen = None
        self.players.hide()

    def _closed(self) -> None:
        covered, self._covered, self.screen = self._covered, [], None
        if covered:
            for window in sorted(covered, key=lambda window: window is not self._window):
                window.show()
            self._window.activateWindow()
            self._screens_changed()
        else:
            self._settings.players_on = False

    def _screen_removed(self, screen: QScreen) -> None:
        # At once: the system is about to move the players' window onto the GM's screen.
        if self.screen and (screen is self.screen or len(QGuiApplication.screens()) < 2):
            self._withdraw()
        self._screens_changed()

    def _screens_changed(self, _: object = None) -> None:
        QTimer.singleShot(0, self, self.resume)

    def resume(self) -> None:
        """Puts every window on a screen that exists, and the players' back on its TV if that is there."""
        if self._covered or self._shut:
            return
        self.gather()
        wanted = self._settings.players_on and not self.screen
        if wanted and any(screen.name() == self._settings.player_screen for screen in self.others()):
            self.open()

    def gather(self) -> None:
        screens = QGuiApplication.screens()
        own = [screen for screen in screens if screen is not self.screen] or screens
        for window in self._own_windows():
            centre = window.frameGeometry().center()
            here = [screen for screen in own if screen.geometry().contains(centre)]
            pull_onto(window, (here or sorted(own, key=lambda screen: screen is not screen_of(self._window)))[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move and self.screen:
            self._screens_changed()
        return False

    def shut(self) -> None:
        self._shut, self._covered = True, []
        self._withdraw()
        self.players.deleteLater()
