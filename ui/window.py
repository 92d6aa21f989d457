"""The GM's window: one campaign, its docks, and the bars above and below them."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMessageBox, QTabWidget, QToolBar, QWidget

from gmscreen.errors import Refusal
from gmscreen.game import Game

from . import layouts, menus, theme
from .actions import Action
from .commandbar import CommandBar
from .docks import PANELS, Dock
from .library import Library
from .projector import Projector
from .session import Session
from .topbar import Controls, TopBar
from .widgets.arranging import tab_stops
from .widgets.buttons import finish_current
from .widgets.page import finish_typing
from .widgets.throw import Throw

_STATE_VERSION = 1
_TITLES = {"Cast": "C&ast", "Players": "P&layers"}  # whose first letters are taken


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, library: Library, game: Game) -> None:
        super().__init__()
        self.library, self.session = library, Session(game)
        self.session.setParent(self)
        self.projector, self.bar = Projector(self, self.session, library.settings), CommandBar(self.session, self)
        undo, redo = (partial(self.bar.attempt, step) for step in (self.undo, self.redo))
        controls = Controls(self.use_layout, undo, redo, menus.campaign_form("move", self.bar))
        self.top = TopBar(self.bar, self.projector, controls)
        self.docks = {name: Dock(self, self.session, name) for name in PANELS}
        self._folder: object = None
        self._painted = False
        self._untouched = ""  # the built-in layout whose shares still follow the window's size
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self._settle)
        self._frame()
        self.bar.menu_actions = list(menus.declare(self))
        self._build_menus(self.bar.menu_actions)
        self.session.changed.connect(self._name_it)
        self._name_it()
        self.top.refresh()
        settings = library.settings
        if not self.restoreGeometry(settings.geometry):
            self.setGeometry(QApplication.primaryScreen().availableGeometry())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restore_docks(settings.docks, settings.layout)
        self.bar.line.setFocus()

    def _frame(self) -> None:
        self.setAcceptDrops(True)
        self.setContentsMargins(6, 0, 6, 6)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        areas = Qt.ToolBarArea
        bars: dict[str, tuple[Qt.ToolBarArea, QWidget]] = {
            "top": (areas.TopToolBarArea, self.top),
            "commands": (areas.BottomToolBarArea, self.bar),
        }
        for name, (area, widget) in bars.items():
            strip = QToolBar(self, movable=False)
            strip.setObjectName(name)
            strip.addWidget(widget)
            self.addToolBar(area, strip)
        for dock in self.docks.values():
            for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                signal.connect(self._docks_moved)
            dock.topLevelChanged.connect(self._rearranged)
            dock.toggled_by_hand.connect(self._rearranged)

    def _build_menus(self, actions: list[Action]) -> None:
        built: dict[str, QMenu] = {}
        for action in actions:
            if action.menu not in built:
                built[action.menu] = self.menuBar().addMenu(_TITLES.get(action.menu, f"&{action.menu}"))
            item = QAction(action.text, self)
            item.setShortcuts(action.sequences)
            item.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            item.triggered.connect(partial(self._run, action))
            if action.apart:
                built[action.menu].addSeparator()
            built[action.menu].addAction(item)
            self.addAction(item)

    def _run(self, action: Action, _checked: bool = False) -> None:
        finish_current()
        self.bar.attempt(action.run)

    def _name_it(self) -> None:
        game = self.session.game
        self.setWindowTitle(f"{game.campaign.name} ({game.campaign.rules.title}) – GM Screen")
        if game.store.folder != self._folder:
            self._folder = game.store.folder
            self.library.settings.opened(game.store.folder)
            self.library.remember()

    def undo(self) -> None:
        step = self.session.game.undo()
        if not self.bar.line.isModified() or not self.bar.line.text():
            self.bar.put(step.line)
        self.bar.reply.put(f"Undone: {step.entry.event.title}", "weak")

    def redo(self) -> None:
        if self.session.game.redo().line == self.bar.line.text():
            self.bar.put("")

    def command(self) -> None:
        self.activateWindow()
        self.bar.line.setFocus()
        self.bar.line.selectAll()

    def roll(self) -> None:
        asker = self.session.asker
        if not isinstance(asker, Throw | CommandBar):
            raise Refusal("No roll is being set up.")
        asker.roll() if isinstance(asker, Throw) else asker.run()

    def use_layout(self, name: str) -> None:
        finish_typing(self)
        layouts.arrange(self, self.docks, name)
        self._named_layout(name)
        self._untouched = name
        self.docks[layouts.LAYOUTS[name][0]].panel.lead()

    def _named_layout(self, name: str) -> None:
        self.library.settings.layout = name
        self.top.show_layout(name)
        self._docks_moved()

    def dock_state(self) -> bytes:
        return bytes(self.saveState(_STATE_VERSION).data())

    def restore_docks(self, state: bytes, name: str) -> None:
        self.use_layout(name if name in layouts.LAYOUTS else "Play")
        if state and self.restoreState(state, _STATE_VERSION):
            self._untouched = ""
            self._named_layout(name)
            if all(dock.isHidden() for dock in self.docks.values()):
                self.use_layout("Play")
        for strip in self.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            strip.show()

    def _docks_moved(self, _: object = None) -> None:
        self._settling.start()

    def _settle(self) -> None:
        for dock in self.docks.values():
            dock.show_tabs()
        if self._untouched:
            layouts.share_out(self, self.docks, self._untouched)
        if self.isVisible() and not QApplication.mouseButtons():
            self.projector.resume()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._fill_in)

    def _fill_in(self) -> None:
        """The window opens with its layout's main panel, and the others follow at once."""
        for dock in self.docks.values():
            dock.fill_in()
        self._settle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settling.start()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:  # on a separator: all else is covered by docks and bars
            self._untouched = ""
        return super().event(event)

    def _rearranged(self, _: object = None) -> None:
        self._untouched = ""

    def restyle(self, *, flip: bool = False, grow: int = 0) -> None:
        settings, app = self.library.settings, QApplication.instance()
        assert isinstance(app, QApplication)
        settings.theme = ("light" if settings.theme == "dark" else "dark") if flip else settings.theme
        settings.text_size = max(theme.TEXT_SIZES[0], min(theme.TEXT_SIZES[-1], settings.text_size + grow))
        theme.apply(app, settings.theme, settings.text_size)
        self.library.remember()
        self.session.tell()
        self._settling.start()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        docks = [dock for dock in self.docks.values() if dock.in_front and not dock.isFloating()]
        parts = (part for dock in docks for part in (dock.widget(), dock.titleBarWidget()))
        stops, here = tab_stops(self.top, *parts, self.bar), self.focusWidget()
        if here not in stops:
            return super().focusNextPrevChild(forwards)
        # By our own list, since a dock that is tabbed behind another still counts as visible to Qt.
        reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
        stops[(stops.index(here) + (1 if forwards else -1)) % len(stops)].setFocus(reason)
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        from .windows.importing import ImportWindow

        self.bar.open(ImportWindow).take(event.mimeData())

    def _may_close(self) -> bool:
        game = self.session.game
        game.save_again()
        if not game.unsaved:
            return True
        box = QMessageBox(QMessageBox.Icon.Warning, "Not saved", f"Some play is not saved. {game.unsaved}", parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        move = box.addButton("Save to another folder…", QMessageBox.ButtonRole.AcceptRole)
        lose = box.addButton("Close and lose it", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton("Keep playing", QMessageBox.ButtonRole.RejectRole)
        box.exec()
        if box.clickedButton() is move:
            menus.campaign_form("move", self.bar)()
        return box.clickedButton() is lose or not game.unsaved

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        if not self._may_close():
            event.ignore()
            return
        settings = self.library.settings
        settings.geometry = bytes(self.saveGeometry().data())
        settings.docks = b"" if self._untouched else self.dock_state()
        self.library.remember()
        self.projector.shut()
        for other in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if other.isWindow():
                other.close()
        self.session.game.store.close()
        self.closed.emit()
