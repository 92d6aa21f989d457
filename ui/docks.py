"""The docks. Each builds its panel when first seen, and shows the docks tabbed with it in its own title bar."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow

from . import theme
from .catalog import TITLES, PanelName, build_panel
from .session import Session
from .widgets.arranging import add, boxed, column, row, tab_stops
from .widgets.buttons import Button, Chip, Chips, pop_menu
from .widgets.page import Panel

_TAB_GAP = 2
_LEAST_WIDTH = 12  # in heights of the text
_LEAST_HEIGHT = 5


class Dock(QDockWidget):
    toggled_by_hand = Signal()

    def __init__(self, window: QMainWindow, session: Session, name: PanelName) -> None:
        super().__init__(TITLES[name], window)
        self.name = name
        self.in_front = False
        self._window = window
        self._session = session
        self._panel: Panel | None = None
        self._is_held = False
        self._tabs = Chips(look="title", gap=_TAB_GAP, one_line=True)
        self._title_bar = row(self._tabs)
        self._title_bar.setContentsMargins(6, 4, 3, 2)
        self._content = column()
        self.setObjectName(name)
        self.setTitleBarWidget(boxed(self._title_bar, "title"))
        self.setWidget(boxed(self._content, "holder"))
        for part in (self.titleBarWidget(), self.widget()):
            part.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.visibilityChanged.connect(self._visibility_changed)

    def minimumSizeHint(self) -> QSize:
        """So that a dragged panel never docks as a sliver."""
        return super().minimumSizeHint().expandedTo(QSize(theme.em(_LEAST_WIDTH), theme.em(_LEAST_HEIGHT)))

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            self._panel = build_panel(self.name, self._session)
            add(self._content, self._panel)
            menu = Button("⋮", self._open_menu, f"Float or close {self.windowTitle()}", "tab")
            add(self._title_bar, (self._panel.heading, 1), menu)
        return self._panel

    def _visibility_changed(self, visible: bool) -> None:
        self.in_front = visible
        if not self._is_held and (visible or self._panel):
            self.panel.wake(visible)

    def hold(self) -> None:
        """While a layout is arranged every dock comes to the front for a moment, which must not build its panel."""
        self._is_held = True

    def release(self) -> None:
        self._is_held = False
        self._visibility_changed(self.in_front)

    def show_tabs(self) -> None:
        others = self._window.tabifiedDockWidgets(self)
        docks = [self, *(dock for dock in others if isinstance(dock, Dock) and not dock.isHidden())]
        docks.sort(key=lambda dock: list(TITLES).index(dock.name))
        self._tabs.fill(Chip(dock.windowTitle(), dock.come_forward, dock is self) for dock in docks)
        tabs = self._tabs.parts[: len(docks)]
        self._tabs.setFixedWidth(sum(tab.sizeHint().width() + _TAB_GAP for tab in tabs))
        for tab, dock in zip(tabs, docks, strict=True):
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
        if stops:
            stops[0].setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # Without an edge it would melt into the panels under it.
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour("accent"))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.toggled_by_hand.emit()
        super().closeEvent(event)

    def _open_menu(self) -> None:
        flip = Chip("Dock" if self.isFloating() else "Float", partial(self.setFloating, not self.isFloating()))
        pop_menu(self.titleBarWidget(), (flip, Chip("Close", self.close)))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isFloating():
            tab_stops(self.widget(), self.titleBarWidget())
        return super().focusNextPrevChild(forwards)
