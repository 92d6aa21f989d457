"""Which screen is the players', and keeping every window of the GM's off it."""

from contextlib import suppress
from math import hypot

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.errors import Refusal
from gmscreen.players import cards

from .player.window import PlayerWindow
from .screens import pull_onto, screen_of
from .session import Session
from .settings import Settings

_MILLIMETRES_AN_INCH = 25.4


def _is_shutting_down() -> bool:
    """Whether the system is logging out. It then closes the player window, which should come back next time."""
    app = QGuiApplication.instance()
    return isinstance(app, QGuiApplication) and app.isSavingSession()


class Projector(QObject):
    """Owns the player window. `screen` is the other screen that it fills, if any."""

    changed = Signal()  # The player window has opened or closed.

    def __init__(self, window: QWidget, session: Session, settings: Settings) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._settings = settings
        self.players = PlayerWindow()
        self.screen: QScreen | None = None
        self._covered: list[QWidget] = []  # the GM's windows, while they are hidden for presenting
        self._plain = False  # It is open as an ordinary window.
        self._shut = False
        self.players.blanked.connect(self.blank)
        self.players.closed.connect(self._closed)
        session.changed.connect(self._put_card)
        session.screen_measured.connect(self._keep_diagonal)
        self.changed.connect(self._measure)
        self.changed.connect(self._tell_panels)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._screens_changed)
        app.screenRemoved.connect(self._screen_removed)
        window.installEventFilter(self)

    def _tell_panels(self) -> None:
        if self._session.is_screen_on != self.is_open and not self._shut:
            self._session.is_screen_on = self.is_open
            self._session.changed.emit()

    def _put_card(self) -> None:
        self.players.put(self._session.game.card)

    def _players_screen(self) -> QScreen:
        """The screen that the player window is on, or would open on."""
        others = [] if self.is_open else self.others()
        usual = next((other for other in others if other.name() == self._settings.player_screen), None)
        return self.screen or usual or next(iter(others), None) or screen_of(self._window)

    def _keep_diagonal(self, inches: float) -> None:
        name = self._players_screen().name()
        self._settings.screen_diagonals.pop(name, None)
        if inches:
            self._settings.screen_diagonals[name] = inches
        self._measure()

    def _measure(self) -> None:
        """Tell the game how large the players' screen is, for a map at one inch a square."""
        screen = self._players_screen()
        game = self._session.game
        reported = hypot(screen.physicalSize().width(), screen.physicalSize().height()) / _MILLIMETRES_AN_INCH
        diagonal = self._settings.screen_diagonals.get(screen.name()) or reported
        size = screen.size()
        pixels = hypot(size.width(), size.height())
        if not (diagonal and pixels):
            return
        before = game.projection.screen_inches
        game.projection.screen_inches = (size.width() * diagonal / pixels, size.height() * diagonal / pixels)
        if game.map_on_show and game.projection.screen_inches != before:
            with suppress(Refusal):
                game.show_map(game.map_on_show)

    def blank(self) -> None:
        self._session.game.show(cards.BlankCard())

    @property
    def is_open(self) -> bool:
        return bool(self.screen or self._plain or self._covered)

    def copy(self) -> None:
        """Puts the players' card on the clipboard, as a picture."""
        from .player.painting import picture

        card = self._session.game.card
        if card == cards.BlankCard():
            raise Refusal("The players’ screen is blank. Show them something, and then copy it.")
        QGuiApplication.clipboard().setImage(picture(card))

    def _own_windows(self) -> list[QWidget]:
        # Not the application's list of windows: a collection can free one of pyqtgraph's while PySide converts it.
        children = self._window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [each for each in (self._window, *children) if each.isWindow() and each.isVisible()]

    def others(self) -> list[QScreen]:
        """The screens that the players' window may go on. A mirror of the GM's is not one."""
        own = screen_of(self._window)
        return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(own.geometry())]

    def open(self, screen: QScreen | None = None) -> None:
        others = self.others()
        if not others:
            raise Refusal("There is no second screen. Extend the desktop to the TV, or use “Present on this screen”.")
        if screen is None or screen not in others:
            screen = next((other for other in others if other.name() == self._settings.player_screen), others[0])
        self.screen = screen
        self._settings.player_screen = screen.name()
        self._settings.players_on = True
        self.gather()
        self._fill(screen, takes_keyboard=False)

    def open_plain(self) -> None:
        """Opens it as an ordinary window on the GM's screen, to be shared in a call."""
        self._withdraw()
        self._settings.players_on = False
        self._plain = True
        screen = screen_of(self._window)
        room = screen.availableGeometry()
        box = QRect(0, 0, room.width() // 2, room.width() * 9 // 32)
        box.moveCenter(room.center())
        self.players.prepare(takes_keyboard=False)
        self.players.setScreen(screen)
        self.players.setGeometry(box)
        self.players.setVisible(True)
        self.changed.emit()

    def toggle(self) -> None:
        if self.is_open:
            self.players.close()
        elif self.others():
            self.open()
        else:
            self.open_plain()

    def present(self) -> None:
        """Fills the GM's own screen. The GM's windows are hidden, not just covered, so no task switcher shows them."""
        screen = screen_of(self._window)
        self._withdraw()
        self._covered = self._own_windows()
        self._fill(screen, takes_keyboard=True)
        for window in self._covered:
            window.hide()
        self.players.activateWindow()

    def _fill(self, screen: QScreen, *, takes_keyboard: bool) -> None:
        self._plain = False
        self.players.prepare(takes_keyboard=takes_keyboard)
        self.players.cover(screen)
        self.players.setVisible(True)
        self.changed.emit()

    def _withdraw(self) -> None:
        self.screen = None
        self._plain = False
        self.players.hide()

    def _closed(self) -> None:
        covered = self._covered
        self._covered = []
        self.screen = None
        self._plain = False
        self.changed.emit()
        if covered:
            for window in covered:  # The main window is first, so the others come up over it.
                window.show()
            self._window.activateWindow()
            self._screens_changed()
        elif not _is_shutting_down():
            self._settings.players_on = False

    def _screen_removed(self, screen: QScreen) -> None:
        # At once: the system is about to move the players' window onto the GM's screen.
        if self.screen and (screen is self.screen or len(QGuiApplication.screens()) < 2):
            self._withdraw()
            self.changed.emit()
        self._screens_changed()

    def _screens_changed(self, _: object = None) -> None:
        QTimer.singleShot(0, self, self.resume)

    def resume(self) -> None:
        """Puts every window on a screen that exists, and the players' back on its TV if that is there."""
        if self._covered or self._shut:
            return
        self.gather()
        self._measure()
        wanted = self._settings.players_on and not self.screen
        if wanted and any(screen.name() == self._settings.player_screen for screen in self.others()):
            self.open()

    def gather(self) -> None:
        """Moves any GM window that is on the players' screen, or on none, to one of the GM's screens."""
        screens = QGuiApplication.screens()
        gm_screens = [screen for screen in screens if screen is not self.screen] or screens
        for window in self._own_windows():
            main_screen = screen_of(self._window)
            fallback = main_screen if main_screen in gm_screens else gm_screens[0]
            centre = window.frameGeometry().center()
            pull_onto(window, next((screen for screen in gm_screens if screen.geometry().contains(centre)), fallback))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move and self.screen:
            self._screens_changed()
        return False

    def shut(self) -> None:
        self._shut = True
        self._covered = []
        self._withdraw()
        self.players.deleteLater()
