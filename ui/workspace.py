"""The docks of the main window as a whole: which layout they are in, and saving and restoring it."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QTabWidget, QToolBar

from . import layouts
from .catalog import TITLES
from .docks import Dock
from .session import Session
from .settings import Settings
from .widgets.page import finish_typing

_STATE_VERSION = 1


class Workspace(QObject):
    layout_named = Signal(str)  # a built-in layout's name, or nothing for one of the GM's own
    settled = Signal()  # The docks have stopped moving.

    def __init__(self, window: QMainWindow, session: Session, settings: Settings) -> None:
        super().__init__(window)
        self.docks: dict[str, Dock] = {}
        self._window = window
        self._session = session
        self._settings = settings
        # The built-in layout in use, until the GM changes it. So long, its shares follow the window's size.
        self._untouched_layout = ""
        self._built_in = ""  # the built-in layout in use, changed or not
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._settle)
        window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)

    def fill_in(self) -> None:
        """Brings the docks back as they were last left. The window is first painted without them."""
        if not self.docks:
            self.restore(self._settings.docks, self._settings.layout)

    def _make_docks(self) -> None:
        for name in TITLES:
            dock = Dock(self._window, self._session, name)
            self.docks[name] = dock
            for moved in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                moved.connect(self.settle_soon)
            dock.topLevelChanged.connect(self.rearranged_by_hand)
            dock.toggled_by_hand.connect(self.rearranged_by_hand)

    def use_layout(self, name: str) -> None:
        """Goes to a built-in layout, as the GM last left it."""
        self._keep_changes()
        self._arrange(name, self._settings.changed_layouts.get(name, b""))

    def go_to(self, name: str) -> None:
        """Brings a panel forward. Scenes needs more room than the other built-in layouts have."""
        if name == "scenes" and self._built_in and self.docks[name].isHidden():
            self.use_layout("Prep")
        self.docks[name].come_forward()

    def reset(self) -> None:
        """Forgets the changes to the layout in use and to Play, and goes to Play."""
        for name in (self._settings.layout, "Play"):
            self._settings.changed_layouts.pop(name, None)
        self._arrange("Play", b"")

    def _keep_changes(self) -> None:
        if self._built_in and not self._untouched_layout:
            self._settings.changed_layouts[self._built_in] = self.state()

    def _arrange(self, name: str, state: bytes) -> None:
        """Lays a saved arrangement over a built-in layout, unless it is damaged or shows nothing."""
        finish_typing(self._window)
        if not self.docks:
            self._make_docks()
        built_in = name if name in layouts.LAYOUTS else "Play"
        for dock in self.docks.values():
            dock.hold()
        layouts.arrange(self._window, self.docks, built_in)
        is_restored = bool(state) and layouts.restore(self._window, self.docks, state, _STATE_VERSION)
        if state and not is_restored:
            layouts.arrange(self._window, self.docks, built_in)
        if is_restored and all(dock.isHidden() for dock in self.docks.values()):
            self._arrange("Play", b"")
            return
        self._name_layout(name if is_restored else built_in)
        self._built_in = built_in if name == built_in or not is_restored else ""
        self._untouched_layout = "" if is_restored else built_in
        for bar in self._window.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            bar.show()
        self.docks[layouts.LAYOUTS[built_in].leader].panel.lead()
        if window_layout := self._window.layout():
            window_layout.activate()  # so that each dock knows whether it is in front
        for dock in self.docks.values():
            dock.release()
        self._settle()

    def _name_layout(self, name: str) -> None:
        self._settings.layout = name
        self.layout_named.emit(name)
        self.settle_soon()

    def state(self) -> bytes:
        return bytes(self._window.saveState(_STATE_VERSION).data())

    def remember(self) -> None:
        """Puts the arrangement in the settings. An untouched layout needs only its name."""
        if not self.docks:
            return
        self._keep_changes()
        self._settings.docks = b"" if self._untouched_layout else self.state()

    def restore(self, state: bytes, name: str = "") -> None:
        """Brings back a saved arrangement: one of the GM's own, or that of the last sitting."""
        self._keep_changes()
        self._arrange(name, state)

    def rearranged_by_hand(self, _: object = None) -> None:
        self._untouched_layout = ""

    def settle_soon(self, _: object = None) -> None:
        """Asks for the tabs and shares to be put right, once for a whole burst of changes."""
        self._settling.start()

    def _settle(self) -> None:
        for dock in self.docks.values():
            if dock.in_front:
                dock.show_tabs()
        if self._untouched_layout:
            layouts.share_out(self._window, self.docks, self._untouched_layout)
        self.settled.emit()
