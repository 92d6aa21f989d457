"""The docks. Each builds its panel when it is first seen, and a tracker folds to its title bar."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow

from . import theme
from .actions import native_keys
from .catalog import PANELS, PanelName, build_panel
from .session import Session
from .title_bar import TitleBar
from .widgets.arranging import Steady, add, column, tab_stops
from .widgets.buttons import Chip, MenuItem, pop_menu
from .widgets.page import Panel

_LEAST_WIDTH = 12  # in heights of the text
_LEAST_HEIGHT = 3
_NO_LIMIT = 16_777_215  # Qt's QWIDGETSIZE_MAX


class _Holder(Steady):
    """What a dock holds its panel in. Qt takes the dock's least size from it."""

    is_folded = False

    def fold(self, is_folded: bool) -> None:
        self.is_folded = is_folded
        self.setMaximumHeight(_NO_LIMIT)
        self.fit()
        if is_folded:
            self.setMaximumHeight(0)

    def least_size(self) -> QSize:
        """Keep a dragged panel from docking as a sliver, and let a folded one go down to its title."""
        if self.is_folded:
            return QSize(theme.em(_LEAST_WIDTH), 0)
        return super().least_size().expandedTo(QSize(theme.em(_LEAST_WIDTH), theme.em(_LEAST_HEIGHT)))


class Dock(QDockWidget):
    """A panel that moves, tabs, floats and closes. `in_front` is whether any of it, if only its title, is in sight."""

    toggled_by_hand = Signal()
    unfold_wanted = Signal()
    pin_flipped = Signal()

    def __init__(self, window: QMainWindow, session: Session, name: PanelName) -> None:
        self.about = PANELS[name]
        self._pressed_at: QPoint | None = None
        self.is_folded = False
        super().__init__(self.about.title, window)
        self.name = name
        self.in_front = False
        self.is_pinned = False
        self._window = window
        self._session = session
        self._panel: Panel | None = None
        self._is_held = False
        self.title_bar = TitleBar(self.about, self._open_menu, self.come_forward)
        self._content = column()
        self.setObjectName(name)
        self._holder = _Holder(self._content, "holder")
        for part in (self.title_bar, self._holder):
            part.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            part.setProperty("surface", "side" if self.about.is_at_side else "panel")
        self.setTitleBarWidget(self.title_bar)
        self.setWidget(self._holder)
        self.visibilityChanged.connect(self._visibility_changed)
        if self.about.summary:
            session.changed.connect(self._summarize)

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            self._panel = build_panel(self.name, self._session)
            add(self._content, self._panel)
            self.title_bar.take(self._panel.heading)
            self._holder.fit()
        return self._panel

    @property
    def is_built(self) -> bool:
        return self._panel is not None

    @property
    def is_open(self) -> bool:
        """Whether its panel is in sight."""
        return self.in_front and not self.is_folded

    def _visibility_changed(self, visible: bool) -> None:
        self.in_front = visible
        self._wake()

    def _wake(self) -> None:
        if not self._is_held and (self.is_open or self._panel):
            self.panel.wake(self.is_open)

    def hold(self) -> None:
        """Build no panel until `release`. While a layout is arranged, every dock comes to the front for a moment."""
        self._is_held = True

    def release(self) -> None:
        self._is_held = False
        self._wake()

    # Folding

    def fold(self, is_folded: bool) -> None:
        """Show only the title bar, with a line on how things stand, or show the panel again."""
        if is_folded == self.is_folded:
            return
        self.is_folded = is_folded
        self._holder.fold(is_folded)
        self.title_bar.show_folded(is_folded)
        self._summarize()
        self._wake()
        if self._panel:
            self._panel.setVisible(not is_folded)
            self._holder.fit()

    def _summarize(self) -> None:
        if self.is_folded and self.about.summary:
            self.title_bar.summary.put(*self.about.summary(self._session))

    def event(self, event: QEvent) -> bool:
        """Open a folded tracker on a click. A drag of its title still moves it."""
        if isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton:
            place = event.globalPosition().toPoint()
            if event.type() == QEvent.Type.MouseButtonPress:
                self._pressed_at = place if self.is_folded else None
            elif event.type() == QEvent.Type.MouseButtonDblClick and self._pressed_at is not None:
                return True  # Qt would float the tracker that the first click opened.
            elif self.is_folded and self._is_click(place):
                QTimer.singleShot(0, self, self.come_forward)
        return super().event(event)

    def _is_click(self, released_at: QPoint) -> bool:
        if self._pressed_at is None:
            return False
        return (released_at - self._pressed_at).manhattanLength() < QApplication.startDragDistance()

    # Coming forward

    def show_tabs(self) -> None:
        """Name in its title bar the docks that are tabbed with it."""
        others = self._window.tabifiedDockWidgets(self)
        docks = [self, *(dock for dock in others if isinstance(dock, Dock) and not dock.isHidden())]
        docks.sort(key=lambda dock: list(PANELS).index(dock.name))
        self.title_bar.show_tabs([dock.as_tab(is_current=dock is self) for dock in docks])

    def as_tab(self, *, is_current: bool) -> Chip:
        about = f"Bring {self.about.title} forward ({native_keys(self.about.keys.split(', ')[0])})"
        return Chip(self.about.title, self.come_forward, is_current, about)

    def reveal(self) -> None:
        """Bring the panel into sight, and leave the keyboard and the loaded roll as they are."""
        if self.isHidden():
            self.toggled_by_hand.emit()
            self.show()
        if not self.in_front:
            self.raise_()
        self.unfold_wanted.emit()

    def come_forward(self) -> None:
        """Turn to the panel: bring it into sight, and load its usual roll."""
        self.reveal()
        self.panel.wake()
        self.panel.lead()

    def take_keyboard(self) -> None:
        """Turn to the panel, and put the keyboard in it."""
        self.come_forward()
        self.activateWindow()
        QTimer.singleShot(0, self, self._focus_first_control)  # once a new panel has been laid out

    def _focus_first_control(self) -> None:
        stops = tab_stops(self.widget(), self.title_bar)
        if stops and not self.isAncestorOf(QApplication.focusWidget() or self._window):
            stops[0].setFocus()

    # Its menu

    def _open_menu(self) -> None:
        pop_menu(self.title_bar, (*self.panel.menu(), None, *self._arranging()))

    def _arranging(self) -> Iterator[MenuItem]:
        if self.about.summary:
            yield Chip("Keep this open", self.pin_flipped.emit, self.is_pinned, "It stays open when another opens")
        if self.isFloating():
            yield Chip("Put back in the window", partial(self.setFloating, False))
        else:
            yield Chip("Float as its own window", partial(self.setFloating, True))
        yield Chip("Close this panel", self.close, tip="The View menu brings it back")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.title_bar.geometry().contains(event.pos()):
            pop_menu(self.title_bar, self._arranging(), event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # Without an edge it would melt into the panels under it.
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour("accent"))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.toggled_by_hand.emit()
        super().closeEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isFloating():
            tab_stops(self.widget(), self.title_bar)
        return super().focusNextPrevChild(forwards)
