"""A GM who has only a mouse and a keyboard, and finds things by the words on the screen."""

import gc
from random import Random

import pytest
import shiboken6
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLabel, QMenu, QWidget

from gmscreen.commands import line
from ui.app import Launcher
from ui.panels.fight.rows import parts_of
from ui.panels.log.entries import EntryList
from ui.restyling import Restyler
from ui.widgets.board import Board
from ui.widgets.buttons import Button
from ui.widgets.grid import Grid
from ui.widgets.page import Window
from ui.widgets.roster import Roster
from ui.widgets.row_list import RowList
from ui.widgets.working import finish_work

LEFT = Qt.MouseButton.LeftButton
NONE = Qt.KeyboardModifier.NoModifier
DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class GM:
    def __init__(self, app, home):
        self._app = app
        self._home = home
        self._launcher = None
        self._is_launch_due = False

    def launch(self):
        self._new_launcher().begin(None)
        self.settle()
        return self

    def launch_when_needed(self):
        """A test that starts with `begin` or `open_sample` is thus spared a window that it would close at once."""
        self._is_launch_due = True
        return self

    def _new_launcher(self):
        self._is_launch_due = False
        self._launcher = Launcher(self._app, self._home)
        return self._launcher

    def _launched(self):
        return self.launch() if self._is_launch_due else self

    @property
    def app(self):
        return self._launched()._app

    @property
    def home(self):
        return self._launched()._home

    @property
    def launcher(self):
        return self._launched()._launcher

    def open_sample(self, rules):
        launcher = self._new_launcher() if self._is_launch_due else self.launcher
        launcher.campaigns.sample(rules)
        self.settle()

    def quit(self):
        if self.launcher and self.launcher.window:
            self.game.unsaved = None
            self.window.close()
            self.window.deleteLater()
        self._launcher = None
        self.settle()

    def restart(self):
        self.quit()
        self.launch()

    def settle(self):
        restyler = self.launcher and self.launcher.window and self.window.findChild(Restyler, options=DIRECT)
        while restyler and restyler.is_running:
            self.app.processEvents()
        for _ in range(5):
            finish_work()
            self.app.processEvents()
            self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # A desktop gives the keyboard to the top window. The offscreen platform may give it to none,
        # or leave it with a list that has closed.
        active = self.app.activeWindow()
        is_running = self.launcher and self.launcher.window and self.window.isVisible()
        if is_running and not (active and active.isVisible()):
            (self.side or self.window).activateWindow()
            self.app.processEvents()

    @property
    def window(self):
        return self.launcher.window

    @property
    def game(self):
        return self.window.session.game

    @property
    def campaign(self):
        return self.game.campaign

    @property
    def last(self):
        return self.game.last_step().event

    @property
    def side(self):
        """The newest side window."""
        return next(
            (each for each in reversed(self.window.findChildren(Window, options=DIRECT)) if each.isVisible()), None
        )

    def who(self, name):
        return next(who for who in self.campaign.cast.values() if who.name == name)

    def hiding(self, name):
        return self.campaign.position(self.who(name)).hiding

    def given(self, *lines):
        """Set-up that the test is not about."""
        for text in lines:
            line.run(self.window.session, text)
        self.settle()

    def begin(self, rules, *lines):
        if self._is_launch_due:
            self._new_launcher().campaigns.create("Test", rules.lower())
            self.settle()
        else:
            self.keys("Ctrl+N")
            self.enter("Name", "Test")
            self.click(f"Start a {rules} campaign")
        self.given(*lines)

    def area(self, where):
        """A panel by its name, or a widget. Given none, whatever is on top."""
        if isinstance(where, str):
            assert self.window.docks[where].is_open, f"{where} is not open"
            return self.window.docks[where]
        return where or self.app.activePopupWidget() or self.side or self.window

    def visible(self, kind, where=None):
        area = self.area(where)
        return [each for each in area.findChildren(kind) if each.isVisible() and each.window() is area.window()]

    def named(self, name, where=None):
        found = [each for each in self.visible(QWidget, where) if each.accessibleName() == name]
        assert found, f"nothing is called {name}"
        return found[0]

    def text(self, where=None):
        cells = (cell.text for grid in self.visible(Grid, where) for row in grid.cells.rows for cell in row)
        tiles = (tile.face.spoken for board in self.visible(Board, where) for row in board.rows for tile in row)
        entries = (row.text for view in self.visible(EntryList, where) for row in view.rows)
        lines = (view.words(row) for view in self.visible(RowList, where) for row in view.rows)
        widgets = self.visible(QLabel, where) + self.visible(Button, where)
        return " | ".join((*(widget.text() for widget in widgets), *entries, *cells, *tiles, *lines))

    def press(self, widget, at=None, held=NONE):
        QTest.mouseClick(widget, LEFT, held, at or widget.rect().center())
        self.settle()

    def click(self, text, where=None, held=NONE):
        buttons = self.visible(Button, where) + self.visible(QCheckBox, where)
        exact = [button for button in buttons if text in (button.text(), button.accessibleName())]
        found = exact or [button for button in buttons if text in button.text()]
        assert found and found[0].isEnabled(), f"no live button says {text}: {[button.text() for button in buttons]}"
        self.press(found[0], held=held)

    def cell(self, row, column, where=None):
        """In the first row with that text, the cell that has this text or this number."""
        for grid in self.visible(Grid, where):
            for number, cells in enumerate(grid.cells.rows):
                texts = [cell.text for cell in cells]
                if any(row in text for text in texts) and (isinstance(column, int) or column in texts):
                    index = grid.cells.index(number, column if isinstance(column, int) else texts.index(column))
                    grid.scrollTo(index)
                    return self.press(grid.viewport(), grid.visualRect(index).center())
        raise AssertionError(f"no row has {row} and {column}: {self.text(where)}")

    def tiles(self, board):
        """The words of a tracker's table, row by row."""
        return [[tile.face.spoken for tile in row] for row in self.named(board, self.window).rows]

    def tile(self, board, row, column=0):
        """Clicks a tile of a tracker's table, in the first row that starts with that text."""
        view = self.named(board, self.window)
        number = next(number for number, words in enumerate(self.tiles(board)) if words[0].startswith(row))
        index = view.model().index(number, column)
        view.scrollTo(index)
        self.press(view.viewport(), view.visualRect(index).center())

    def fighter(self, name, part):
        """Clicks a part of a row of the turn order, such as "wounds", or the badge with this text."""
        order = self.named("The order", "fight")
        place = [row.name for row in order.rows].index(name)
        order.go_to(place)
        parts = parts_of(order.rows[place], order.box_of(place))
        boxes = parts._asdict() | {badge.text: badge.box for badge in parts.badges}
        self.press(order.viewport(), boxes[part].center())

    def place_of(self, view, text):
        """Scrolls to the first link with these words in a room or a stat block, and gives its middle."""
        number = next(number for number, link in enumerate(view.links) if text in link.words)
        view.reveal(number)
        return next(view.boxes(number)).center().toPoint()

    def follow(self, view, text):
        self.press(view.viewport(), self.place_of(view, text))

    def cast_row(self, name):
        """Scrolls to a row of Cast, and gives the list and the row's index."""
        (roster,) = self.visible(Roster, "cast")
        index = roster.members.index([member.name for member in roster.members.rows].index(name))
        roster.scrollTo(index)
        return roster, index

    def select(self, name, held=NONE):
        """Clicks a name in Cast."""
        roster, index = self.cast_row(name)
        self.press(roster.viewport(), roster.row_box(index).topLeft() + QPoint(12, 12), held)

    def row_menu(self, name, *path):
        """Chooses from the menu of a row in Cast."""
        roster, index = self.cast_row(name)
        self.press(roster.viewport(), roster.row_layout(index).menu.center())
        for text in path:
            self.menu(text)

    def menu(self, text):
        """Clicks an item of the open menu. One that opens a submenu leaves that as the open menu."""
        menu = self.app.activePopupWidget()
        assert isinstance(menu, QMenu)
        items = [action for action in menu.actions() if action.text() == text]
        items += [action for action in menu.actions() if text in action.text()]
        assert items, f"no item says {text}: {[action.text() for action in menu.actions()]}"
        self.press(menu, menu.actionGeometry(items[0]).center())
        if self.app.activePopupWidget() is menu:  # A click opens a submenu only after a delay.
            self.keys("Right")

    def panel_menu(self, panel, *path):
        """Chooses from a panel's ⋯ menu."""
        self.click(f"{self.window.docks[panel].windowTitle()} menu", panel)
        for text in path:
            self.menu(text)

    def unfold(self, tracker):
        """Clicks a tracker's line, if it is folded."""
        dock = self.window.docks[tracker]
        if dock.is_folded:
            self.press(dock.title_bar.summary)

    def pick(self, name, text, where=None):
        picker = self.named(name, where)
        self.press(picker)
        place = picker.findText(text)
        if place < 0:
            having = [n for n in range(picker.count()) if text in picker.itemText(n)]
            place = min(having, key=lambda n: (picker.itemText(n).startswith("This roll"), n))
        # By key, since a list ignores a click that comes as soon after its opening as a test's does.
        QTest.keyClick(picker.view(), Qt.Key.Key_Home)
        for _ in range(place):
            QTest.keyClick(picker.view(), Qt.Key.Key_Down)
        QTest.keyClick(picker.view(), Qt.Key.Key_Return)
        self.settle()

    def focus(self):
        popup = self.app.activePopupWidget()
        if popup:
            return popup.focusWidget() or popup
        return self.app.focusWidget() or self.app.activeWindow()

    def keys(self, *chords):
        for chord in chords:
            QTest.keySequence(self.focus(), QKeySequence(chord))
            self.settle()

    def type(self, text):
        for letter in text:
            QTest.keyClick(self.focus(), Qt.Key.Key_Return if letter == "\n" else letter)
        self.settle()

    def enter(self, name, text, where=None):
        field = self.named(name, where)
        field.activateWindow()
        self.settle()
        self.press(field.viewport() if hasattr(field, "viewport") else field)
        self.keys("Ctrl+A", "Backspace")
        self.type(text)

    def check(self, who, skill):
        """Sets a plain check up, from the roller's two lists. `who` may be "Party"."""
        self.pick("Who", who, "roller")
        self.pick("Skill", skill, "roller")

    def open_entry(self, text):
        """Clicks the newest line of the log that has this text."""
        view = self.named("Log entries", "log")
        index = view.model().index(next(place for place, row in enumerate(view.rows) if text in row.text))
        view.scrollTo(index)
        self.press(view.viewport(), view.visualRect(index).center())

    def throw(self, who, dice=""):
        """Types real dice into the roller, starting in that roller's box, and rolls."""
        self.enter(f"Dice of {who}", f"{dice}\n", "roller")

    def fill(self, **fields):
        for name, text in fields.items():
            self.enter(name.replace("_", " "), text)
        self.keys("Return")

    def command(self, *lines):
        for text in lines:
            self.keys("Ctrl+K")
            self.type(text + "\n")

    def drop(self, target, place, data, action=Qt.DropAction.CopyAction):
        """Plays the system's part in a drop on a widget or a window, since the offscreen platform drops nothing."""
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            try:
                event = kind(QPointF(place), action, data, LEFT, NONE)
            except TypeError:  # Qt 6.10 takes only a QPoint, which later versions deprecate.
                event = kind(place, action, data, LEFT, NONE)
            self.app.sendEvent(target, event)
        self.settle()

    def drop_files(self, target, place, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.drop(target, place, data)

    def when_asked(self, *answers):
        """Each answer is a path for a file dialog, or a function of the modal window."""

        def answer():
            dialog = self.app.activeModalWidget()
            if dialog is None:
                return QTimer.singleShot(5, answer)
            if answers[1:]:
                self.when_asked(*answers[1:])
            if callable(answers[0]):
                return answers[0](dialog)
            name = dialog.findChild(QWidget, "fileNameEdit")
            name.setText(str(answers[0]))
            return QTest.keyClick(name, Qt.Key.Key_Return)

        QTimer.singleShot(0, answer)


@pytest.fixture(autouse=True)
def no_collection_within_a_call():
    """As in the real window: see ui.garbage."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def rough_forecasts(monkeypatch):
    """Samples few fights, for a test that opens many forecasts and reads none."""
    from gmscreen.advice.risk import forecast

    sampler = forecast._Sampler

    def rough(campaign, scene, fights, *rest):
        return sampler(campaign, scene, min(fights, 200), *rest)

    monkeypatch.setattr(forecast, "_Sampler", rough)


@pytest.fixture
def idle_gm(qapp, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("gmscreen.game.Random", lambda: Random(1))
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    gm = GM(qapp, tmp_path / "home")
    yield gm
    adopted = [screen for screen in qapp.screens() if "parent" in shiboken6.dump(screen)]
    gm.quit()
    assert not adopted, "a screen would be lost with a widget: see ui.screens"


@pytest.fixture
def gm(idle_gm):
    """At her first launch, in the Graded sample."""
    return idle_gm.launch_when_needed()
