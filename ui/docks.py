"""The docks. Each builds its panel when first seen, and shows the docks tabbed with it in its own title bar."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow

from . import theme
from .session import Session
from .widgets.arranging import add, boxed, column, row, tab_stops
from .widgets.buttons import Button, Chip, Chips, pop_menu
from .widgets.dice import DiceBox
from .widgets.page import Panel

# The object name, the title, and the module and class of the panel.
PANELS = {
    "cast": ("Cast", "cast.CastPanel"),
    "roller": ("Skill roller", "roller.RollerPanel"),
    "odds": ("Odds", "odds.OddsPanel"),
    "stealth": ("Stealth", "stealth.StealthPanel"),
    "attitude": ("Attitude", "attitude.AttitudePanel"),
    "travel": ("Travel", "travel.TravelPanel"),
    "tasks": ("Tasks", "tasks.panel.TasksPanel"),
    "scenes": ("Scenes", "scenes.ScenesPanel"),
    "log": ("Log", "log.LogPanel"),
    "reference": ("Reference", "reference.ReferencePanel"),
}


class Dock(QDockWidget):
    toggled_by_hand = Signal()

    def __init__(self, window: QMainWindow, session: Session, name: str) -> None:
        super().__init__(PANELS[name][0], window)
        self._window, self._session = window, session
        self._panel: Panel | None = None
        self.in_front = False
        self._waiting = True  # for the window's first paint
        self.setObjectName(name)
        self._tabs, self._content = Chips(look="title", gap=2), column()
        self._bar = row(self._tabs, Button("⋮", self._menu, f"Float or close {self.windowTitle()}", "tab"))
        self._bar.setContentsMargins(6, 4, 3, 2)
        self.setTitleBarWidget(boxed(self._bar, "title"))
        self.setWidget(boxed(self._content, "holder"))
        for part in (self.titleBarWidget(), self.widget()):
            part.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.visibilityChanged.connect(self._seen)
        self.show_tabs()

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            module, _, kind = PANELS[self.objectName()][1].rpartition(".")
            self._panel = getattr(import_module(f".panels.{module}", __package__), kind)(self._session)
            assert self._panel
            add(self._content, self._panel)
            self._bar.insertLayout(1, self._panel.heading, 1)
        return self._panel

    def _seen(self, visible: bool) -> None:
        self.in_front = visible
        if (visible and not self._waiting) or self._panel:
            self.panel.wake(visible)
            self._session.ask_again()

    def fill_in(self) -> None:
        self._waiting = False
        self._seen(self.in_front)

    def show_tabs(self) -> None:
        together = [self, *(dock for dock in self._window.tabifiedDockWidgets(self) if not dock.isHidden())]
        docks = [dock for dock in self._window.findChildren(Dock) if dock in together]
        docks.sort(key=lambda dock: list(PANELS).index(dock.objectName()))
        self._tabs.fill(Chip(dock.windowTitle(), dock.come_forward, dock is self) for dock in docks)
        self._tabs.setFixedWidth(sum(tab.sizeHint().width() + 2 for tab in self._tabs.parts[: len(docks)]))
        for tab, dock in zip(self._tabs.parts, docks, strict=False):
            # Its own title is the handle to drag it by.
            tab.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, dock is self)
            tab.setFocusPolicy(Qt.FocusPolicy.NoFocus if dock is self else Qt.FocusPolicy.TabFocus)

    def come_forward(self) -> None:
        if self.isHidden():
            self.toggled_by_hand.emit()
        self.show()
        self.raise_()
        self.panel.wake()
        self.panel.lead()
        self.activateWindow()
        QTimer.singleShot(0, self, self._take_keyboard)  # once a new panel has been laid out

    def _take_keyboard(self) -> None:
        stops = tab_stops(self.widget(), self.titleBarWidget())
        if stops := [stop for stop in stops if isinstance(stop, DiceBox)] or stops:
            stops[0].setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # Without an edge it would melt into the panels under it.
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour("accent"))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.toggled_by_hand.emit()
        super().closeEvent(event)

    def _menu(self) -> None:
        flip = Chip("Dock" if self.isFloating() else "Float", partial(self.setFloating, not self.isFloating()))
        pop_menu(self.titleBarWidget(), (flip, Chip("Close", self.close)))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isFloating():
            tab_stops(self.widget(), self.titleBarWidget())
        return super().focusNextPrevChild(forwards)
