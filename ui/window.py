"""The GM's window: one campaign, its docks, and the bar above them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QToolBar, QWidget

from gmscreen.game import Game

from .actions import WindowAction
from .campaigns import Campaigns
from .commandbar import CommandBar
from .projector import Projector
from .session import Session
from .topbar import Controls, TopBar
from .widgets.arranging import column, tab_stops
from .widgets.buttons import finish_current
from .widgets.images import images
from .widgets.page import finish_typing
from .widgets.picture_data import holds_pictures, is_picture_copied
from .workspace import Workspace

_MENU_TITLES = ("&Campaign", "&Play", "C&ast", "P&layers", "&View", "&Help")
_DICE_KEYS = "0123456789="  # A text field keeps these for itself. Anywhere else they go to the roller.


class _BarHolder(QWidget):
    """Holds a bar in a tool bar, and lets its text wrap. A tool bar never asks for a height for its width."""

    def __init__(self, bar: QWidget) -> None:
        super().__init__()
        self.setLayout(column(bar))

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        if self.hasHeightForWidth():
            size.setHeight(self.heightForWidth(self.width()))
        return size

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()


class MainWindow(QMainWindow):
    closed = Signal()
    filled_in = Signal()  # It has its panels and menus.

    def __init__(self, campaigns: Campaigns, game: Game) -> None:
        super().__init__()
        settings = campaigns.settings
        self._folder: Path | None = None
        self._painted = False
        self.campaigns = campaigns
        self.session = Session(game)
        self.session.setParent(self)
        self.projector = Projector(self, self.session, settings)
        self.workspace = Workspace(self, self.session, settings)
        self.bar = CommandBar(self.session, self, self.workspace.docks, lambda dice: self.workspace.roller.roll(dice))
        self.docks = self.workspace.docks
        self._menus = {title.replace("&", ""): self.menuBar().addMenu(title) for title in _MENU_TITLES}
        controls = Controls(
            layout=self.workspace.use_layout,
            undo=partial(self.bar.attempt, self.bar.undo),
            redo=partial(self.bar.attempt, self.bar.redo),
            move=self._move_campaign,
        )
        self.top = TopBar(self.bar, self.projector, controls)

        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._add_bar("top", Qt.ToolBarArea.TopToolBarArea, self.top)
        for key in _DICE_KEYS:
            QShortcut(QKeySequence(key), self, partial(self._type_die, key))
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste_picture)
        self.workspace.layout_named.connect(self.top.show_layout)
        self.session.loaded.connect(self._bring_roller_back)
        self.session.turn_began.connect(self._ready_for_a_die, Qt.ConnectionType.QueuedConnection)
        self.workspace.settled.connect(self._keep_windows_on_screen)
        self.session.changed.connect(self._show_campaign_name)

        self._show_campaign_name()
        self.top.refresh()
        if not self.restoreGeometry(settings.geometry):
            self.setGeometry(QApplication.primaryScreen().availableGeometry())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.top.show_layout(settings.layout)

    def _add_bar(self, name: str, area: Qt.ToolBarArea, bar: QWidget) -> None:
        tool_bar = QToolBar(self, movable=False)
        tool_bar.setObjectName(name)
        tool_bar.addWidget(_BarHolder(bar))
        self.addToolBar(area, tool_bar)

    def _fill_in(self) -> None:
        """Builds all that waited for the first paint."""
        self.workspace.fill_in()
        if not self.session.campaign.cast:
            self.workspace.reveal("room")  # It has the guide for an empty campaign.
        self._fill_menus()
        self._focus_dice()
        self.filled_in.emit()

    def _fill_menus(self) -> None:
        from .menus import Menus

        self.bar.finder.menu_actions = Menus(self.bar, self.campaigns, self.projector, self.workspace).actions()
        for action in self.bar.finder.menu_actions:
            item = QAction(action.text, self)
            item.setShortcuts(action.sequences)
            item.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            item.triggered.connect(partial(self._run, action))
            if action.starts_group:
                self._menus[action.menu].addSeparator()
            self._menus[action.menu].addAction(item)
            self.addAction(item)

    def _run(self, action: WindowAction, _checked: bool = False) -> None:
        self.bar.line.close_list()
        finish_current()
        self.bar.attempt(action.run)

    def _move_campaign(self) -> None:
        from .forms import campaign

        campaign.move(self.bar)

    def _type_die(self, key: str) -> None:
        if not self.session.is_preparing or self.docks["roller"].is_open:  # A stray digit does not leave Prep.
            self.workspace.roller.type_die(key)

    def _bring_roller_back(self) -> None:
        """A loaded roll wants its dice, unless the GM is playing from the command bar."""
        roller = self.workspace.roller
        if not self.bar.is_running:
            roller.take_keyboard()

    def _focus_dice(self, *, afresh: bool = False) -> None:
        """Give the dice boxes the keyboard, if they are in sight."""
        if self.docks and self.docks["roller"].is_open:
            self.workspace.roller.take_keyboard(afresh=afresh)

    def _ready_for_a_die(self) -> None:
        """Give the dice boxes the keyboard, unless the GM is playing from the search box or a side window."""
        if self.isActiveWindow() and not self.bar.line.hasFocus():
            self._focus_dice()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.workspace.is_expanded:
                self.workspace.flip_expanded("odds")
            self._focus_dice(afresh=True)
            self.bar.notice.hide()

    def _show_campaign_name(self) -> None:
        """Puts the campaign in the title bar, and its folder among the recent ones."""
        game = self.session.game
        self.setWindowTitle(f"{game.campaign.name} ({game.campaign.rules.title}) – GM Screen")
        if game.store.folder != self._folder:
            self._folder = game.store.folder
            images().folder = game.attachments.folder
            self.campaigns.put_first(game.store.folder)

    def _keep_windows_on_screen(self) -> None:
        being_dragged = bool(QApplication.mouseButtons())
        if self.isVisible() and not being_dragged:
            self.projector.resume()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._fill_in)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.workspace.settle_soon()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:  # on a separator: all else is covered by docks and bars
            self.workspace.rearranged_by_hand()
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tabs by our own list, since a dock that is behind another still counts as visible to Qt."""
        focused = self.focusWidget()
        if focused and not (focused.isVisible() and focused.isEnabled()):
            # Qt moves on from a control that has gone. It might land on a cell, which would take the next die.
            self._focus_dice()
            return True
        docks = [dock for dock in self.docks.values() if dock.in_front and not dock.isFloating()]
        docks.sort(key=lambda dock: (dock.x(), dock.y()))
        dock_parts = (part for dock in docks for part in (dock.titleBarWidget(), dock.widget()))
        stops = tab_stops(self.top, self.bar.notice, *dock_parts)
        if focused not in stops:
            return super().focusNextPrevChild(forwards)
        place = stops.index(focused)
        if forwards:
            stops[(place + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            stops[place - 1].setFocus(Qt.FocusReason.BacktabFocusReason)
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        given = event.mimeData()
        event.setAccepted(given.hasUrls() or given.hasText() or given.hasImage())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # After a move, its source would delete the file.
        self.take(event.mimeData())

    def take(self, given: QMimeData) -> None:
        """Open the import that suits a file or a text: of an adventure, or of characters. Pictures go to the room."""
        if holds_pictures(given):
            from .widgets.picture_intake import take_pictures

            take_pictures(self.bar, given)
        else:
            self._import(given)

    def _paste_picture(self) -> None:
        """A pasted picture goes to the live room, or to the character whose stat block is in front of it."""
        from .widgets.picture_intake import PicturePanel, paste_picture

        if not is_picture_copied() or not self.docks:
            return
        block = self.docks["statblock"]
        if block.is_open and not self.docks["room"].is_open and isinstance(block.panel, PicturePanel):
            paste_picture(block.panel, block.panel.character_at(block.panel.rect().center()))
        else:
            paste_picture(self.bar)

    def _import(self, given: QMimeData) -> None:
        from .windows.adventure import AdventureWindow, holds_adventure
        from .windows.importing import ImportWindow

        if holds_adventure(given):
            self.bar.open(AdventureWindow).take(given)
        else:
            self.bar.open(ImportWindow, self.session.scene_in_sight).take(given)

    def go_to_play(self) -> None:
        self.workspace.use_layout("Play")

    def _may_close(self) -> bool:
        """Whether all is saved, or else the GM has agreed to lose the rest."""
        game = self.session.game
        if game.rehearsing:
            game.end_rehearsal()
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
            self._move_campaign()
        return box.clickedButton() is lose or not game.unsaved

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        if not self._may_close():
            event.ignore()
            return
        self.campaigns.settings.geometry = bytes(self.saveGeometry().data())
        self.workspace.remember()
        self.campaigns.remember()
        self.projector.shut()
        self.bar.line.close_list()
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if child.isWindow():
                child.close()
        self.session.game.store.close()
        self.closed.emit()
