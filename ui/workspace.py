"""The docks of the main window as a whole: which layout they are in, and saving and restoring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QTabWidget, QToolBar

from gmscreen.model.actions import Action, Area
from gmscreen.model.turns import acting

from . import layouts
from .catalog import PANELS, TRACKERS, PanelName
from .docks import Dock
from .folding import Folding
from .in_use import PanelInUse
from .session import Session
from .settings import Settings
from .widgets.page import finish_typing

if TYPE_CHECKING:
    from .panels.prep.panel import PrepPanel
    from .panels.roller import RollerPanel

_STATE_VERSION = 1
_LAYOUT_DEPTH = 3  # A change of size passes from a panel to its dock, and from there to the window.


class Workspace(QObject):
    layout_named = Signal(str)  # a built-in layout's name, or nothing for one of the GM's own
    settled = Signal()  # The docks have stopped moving.

    def __init__(self, window: QMainWindow, session: Session, settings: Settings) -> None:
        super().__init__(window)
        self.docks: dict[str, Dock] = {}
        self.in_use = PanelInUse(window)
        self._window = window
        self._session = session
        self._settings = settings
        # The built-in layout in use, until the GM changes it. So long, its shares follow the window's size.
        self._untouched_layout = ""
        self._entries_seen = session.game.entries
        self._built_in = ""  # the built-in layout in use, changed or not
        self._front_tabs: dict[str, list[str]] = {}  # the docks that were in front, by untouched layout
        self._before_expanding: tuple[PanelName, str, bytes] | None = None  # the dock, the layout and its state
        self._folding = Folding(window, self.docks, settings)
        session.turned_to.connect(self._open_tracker)
        session.changed.connect(self._show_undone_fog)
        session.panel_wanted.connect(self.reveal)
        session.expand_wanted.connect(self.flip_expanded)
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._settle)
        window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)

    def fill_in(self) -> None:
        """Brings the docks back as they were last left. The window is first painted without them."""
        if self.docks:
            return
        if acting(self._session.campaign):  # The settings may be older than the fight, if the app was killed.
            self._folding.put_first("fight")
        self.restore(self._settings.docks, self._settings.layout)

    def _make_docks(self) -> None:
        self.in_use.watch_clicks()
        for name in PANELS:
            dock = Dock(self._window, self._session, name)
            self.docks[name] = dock
            for moved in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                moved.connect(self.settle_soon)
            dock.topLevelChanged.connect(self.rearranged_by_hand)
            dock.toggled_by_hand.connect(self.rearranged_by_hand)
            dock.unfold_wanted.connect(partial(self._folding.turn_to, name))
            dock.pin_flipped.connect(partial(self._folding.flip_pin, name))

    @property
    def roller(self) -> "RollerPanel":
        """The roller, which is brought back if it was closed."""
        self.reveal("roller")
        return cast("RollerPanel", self.docks["roller"].panel)

    @property
    def prep(self) -> "PrepPanel":
        return cast("PrepPanel", self.docks["scenes"].panel)

    def warm_up_prep(self) -> None:
        """Have Prep laid out at the size that it will have."""
        if self.docks["scenes"].isHidden():
            self.docks["scenes"].resize(self._window.size())
            self.prep.warm_up()

    def use_layout(self, name: str) -> None:
        """Goes to a built-in layout, as the GM last left it."""
        self._keep_changes()
        self._arrange(name, self._settings.changed_layouts.get(name, b""))

    def go_to(self, name: str) -> None:
        """Turn to a panel, and put the keyboard in it."""
        self._make_room_for(name)
        self.docks[name].take_keyboard()
        self.in_use.note(self.docks[name])

    def lead(self, name: str) -> None:
        """Turn to a tracker, and leave the keyboard with the dice."""
        self._make_room_for(name)
        self.docks[name].come_forward()
        self.in_use.note(self.docks[name])

    def reveal(self, name: str) -> None:
        """Bring a panel into sight, if it is not."""
        if not (self.docks and self.docks[name].is_open):
            self._make_room_for(name)
            self.docks[name].reveal()

    def _make_room_for(self, name: str) -> None:
        """Go to the built-in layout that a panel belongs to, unless it has a place in the one in use."""
        self.fill_in()
        if self._before_expanding and self.docks[name].isHidden():
            self.flip_expanded(self._before_expanding[0])
        wanted = "Prep" if name == "scenes" else "Play"
        if self._built_in not in ("", wanted) and self.docks[name].isHidden():
            self.use_layout(wanted)

    def _open_tracker(self, area: Area) -> None:
        """Open the tracker of what is being played. One that the GM has closed stays closed."""
        for name in TRACKERS:
            if PANELS[name].area is area and self.docks:
                if not self.docks[name].isHidden() and not self.docks[name].in_front:
                    self.docks[name].raise_()
                self._folding.turn_to(name)

    def _show_undone_fog(self) -> None:
        """Bring the map forward when a stroke is undone or redone, since the log does not tell of it."""
        game = self._session.game
        newest = game.entry(game.entries) if game.entries > self._entries_seen else None
        self._entries_seen = game.entries
        is_fog_undone = newest and newest.event.action in (Action.UNDO, Action.REDO) and game.is_fog(newest)
        if is_fog_undone and self.docks and not self.docks["map"].isHidden():
            self.docks["map"].reveal()

    def flip_charts(self) -> None:
        """Expand the odds or, in Prep, the whole adventure. If that has been done, put it back."""
        if self.docks["scenes"].is_open and not self.docks["odds"].is_open:
            self.prep.flip_expanded()
        else:
            self.flip_expanded("odds")

    @property
    def is_expanded(self) -> bool:
        return self._before_expanding is not None

    def flip_expanded(self, name: PanelName) -> None:
        """Give a panel the window or, if one has it, put everything back as it was."""
        if self._before_expanding:
            expanded, layout, state = self._before_expanding
            self._arrange(layout, state)
            if not (self.docks[expanded].isHidden() or self.docks[expanded].in_front):
                self.docks[expanded].raise_()  # It may have been expanded from behind another tab.
            return
        self._keep_changes()
        before = (name, self._settings.layout, self._changed_state())
        with self._rearranging():
            layouts.arrange(self._window, self.docks, layouts.expanded(name))
            self._before_expanding = before
            self.docks[name].panel.show_expanded(True)

    def _changed_state(self) -> bytes:
        """The arrangement to come back to. A built-in layout that is untouched needs none."""
        if self._before_expanding:
            return self._before_expanding[2]
        return b"" if self._untouched_layout else self.state()

    def reset(self) -> None:
        """Forgets the changes to the layout in use and to Play, and goes to Play."""
        for name in (self._settings.layout, "Play"):
            self._settings.changed_layouts.pop(name, None)
        self._front_tabs.clear()
        self._arrange("Play", b"")

    def _keep_changes(self) -> None:
        if self._untouched_layout and not self._before_expanding:
            self._front_tabs[self._untouched_layout] = [name for name, dock in self.docks.items() if dock.in_front]
        if self._built_in and not self._untouched_layout and not self._before_expanding:
            self._settings.changed_layouts[self._built_in] = self.state()

    def _arrange(self, name: str, state: bytes) -> None:
        """Lays a saved arrangement over a built-in layout, unless it is damaged or shows nothing."""
        built_in = name if name in layouts.LAYOUTS else "Play"
        with self._rearranging():
            is_restored = bool(state) and self._restored(state)
            if is_restored and layouts.is_earlier_prep(self.docks, state):
                is_restored = False
                built_in = "Prep"
            if not is_restored:
                layouts.arrange(self._window, self.docks, layouts.LAYOUTS[built_in])
                for front in self._front_tabs.get(built_in, ()):
                    self.docks[front].raise_()
            self._name_layout(name if is_restored else built_in)
            self._built_in = built_in if name == built_in or not is_restored else ""
            self._untouched_layout = "" if is_restored else built_in

    def _restored(self, state: bytes) -> bool:
        layouts.arrange(self._window, self.docks, layouts.LAYOUTS["Play"])
        is_read = layouts.restore(self._window, self.docks, state, _STATE_VERSION)
        return is_read and not all(dock.isHidden() for dock in self.docks.values())

    @contextmanager
    def _rearranging(self) -> Iterator[None]:
        """Move docks without building the panels that only pass through the front."""
        finish_typing(self._window)
        if not self.docks:
            self._make_docks()
        for dock in self.docks.values():
            dock.hold()
        if self._before_expanding:
            self.docks[self._before_expanding[0]].panel.show_expanded(False)
            self._before_expanding = None
        self._folding.fold_all_but_latest()
        yield
        for bar in self._window.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            bar.show()
        self._lay_out()  # so that each dock knows whether it is in front
        for dock in self.docks.values():
            dock.release()
        self._settle()
        for _ in range(_LAYOUT_DEPTH):  # A layout that changes after the first paint has the window painted again.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._settle()  # The trackers that have just opened can now take their heights.
        self._settling.stop()

    def _lay_out(self) -> None:
        if window_layout := self._window.layout():
            window_layout.activate()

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
        self._settings.docks = self._changed_state()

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
        if self.docks:  # Alone in the window, Prep needs no title.
            shown = [dock.name for dock in self.docks.values() if not dock.isHidden()]
            self.docks["scenes"].title_bar.strip.setVisible(shown != ["scenes"] or self.docks["scenes"].isFloating())
        for dock in self.docks.values():
            if dock.in_front:
                dock.show_tabs()
        if self._before_expanding:
            layouts.share_out(self._window, self.docks, layouts.expanded(self._before_expanding[0]))
        elif self._untouched_layout:
            layouts.share_out(self._window, self.docks, layouts.LAYOUTS[self._untouched_layout])
        if self.docks:
            self._lay_out()
            self._folding.apply()
        self.settled.emit()
