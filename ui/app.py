"""Starting: the application, the first campaign, and a new window for each one opened after it."""

import sys
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMimeData, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from gmscreen import __version__, crashes
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.storage.store import Store

from . import garbage, theme
from .campaigns import Campaigns
from .widgets.working import abandon_work
from .window import MainWindow

WARM_UP_MILLISECONDS = 1500  # after the panels, by when the chart is there too
_SOON_WANTED = (
    "gmscreen.catalogue",
    "gmscreen.commands.line",
    ".windows.sheet",
    ".windows.new_pc",
    ".windows.correction",
    "gmscreen.advice.obstacles",
    "gmscreen.advice.adventure",
    ".panels.prep.panel",
    ".panels.prep.text",
    ".panels.prep.cast",
    ".panels.prep.odds",
    ".widgets.risk",
    ".panels.fight",
    ".panels.statblock",
    ".panels.roller.powers",
    "lark",
)


def _build_dice_parser() -> None:
    """The first attack of an evening would otherwise wait for it."""
    from gmscreen.rules.dice import expression

    expression("1d6")


class Launcher(QObject):
    """Gives each campaign that is opened a window of its own, since panels are built for one rule set."""

    finished = Signal()

    def __init__(self, app: QApplication, home: Path) -> None:
        super().__init__()
        self.campaigns = Campaigns(home)
        self.window: MainWindow | None = None
        self._to_load = list(_SOON_WANTED)
        self.campaigns.opened.connect(self._show_campaign)
        self.campaigns.import_wanted.connect(self._import)
        theme.apply(app, self.campaigns.settings.theme, self.campaigns.settings.text_size)

    def begin(self, folder: Path | None) -> bool:
        """Opens the first campaign, and says whether it did. One that will not open is never replaced by a blank."""
        folder = folder or next(iter(self.campaigns.known()), None)
        try:
            if folder:
                self.campaigns.open(folder)
            else:
                self.campaigns.sample("graded")
        except Refusal as refusal:
            from .windows.trouble import Trouble

            print(refusal, file=sys.stderr)
            Trouble(self.campaigns, folder or self.campaigns.home, refusal).exec()
        return self.window is not None

    def _show_campaign(self, store: Store) -> None:
        old = self.window
        self.window = None  # So that closing the old one does not end the application.
        if old and not old.close():
            self.window = old
            store.close()
            return
        if old:
            old.deleteLater()
        self.window = MainWindow(self.campaigns, Game(store, plays_on=True, home=self.campaigns.home))
        self.window.closed.connect(self._closed)
        self.window.show()

    def warm_up_soon(self) -> None:
        QTimer.singleShot(WARM_UP_MILLISECONDS, self, self.warm_up)

    def warm_up(self) -> None:
        """While the GM is idle, load what is out of sight a piece at a time, so that no click waits for it."""
        if self._to_load:
            import_module(self._to_load.pop(0), __package__)
            QTimer.singleShot(0, self, self.warm_up)
        elif self.window:
            self.window.bar.finder.get_ready()
            QTimer.singleShot(0, self, self._build_prep)
            QTimer.singleShot(0, self, _build_dice_parser)
            QTimer.singleShot(0, self, self._open_library_for_casters)

    def _open_library_for_casters(self) -> None:
        """A caster's stat block takes its spells' dice from the library, and would otherwise wait for it."""
        if self.window:
            game = self.window.session.game
            if any(game.campaign.repertoire(who).casting for who in game.campaign.cast.values() if not who.pc):
                game.library.spells()

    def _build_prep(self) -> None:
        if self.window and self.window.docks:
            self.window.top.get_ready_for_prep()
            self.window.workspace.warm_up_prep()

    def _import(self, given: QMimeData) -> None:
        if self.window:
            self.window.take(given)

    def _closed(self) -> None:
        if self.window:
            self.finished.emit()

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt) and self.window:
            self.window.close()
            return
        told = (
            str(error) if isinstance(error, Refusal) else f"{crashes.report(error, self.campaigns.home)} Play goes on."
        )
        print(told, file=sys.stderr)
        if self.window:
            self.window.bar.notice.tell(told)


def application() -> QApplication:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("GM Screen")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(theme.icon("gmscreen"))
    app.setCursorFlashTime(0)  # A blinking caret would be the only thing to wake an idle laptop.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)  # macOS would skip the buttons.
    app.setQuitOnLastWindowClosed(False)
    garbage.collect_between_events()
    return app


def _tell_of_failed_start(told: str) -> None:
    """In a window too, since one that was double-clicked has no console."""
    print(told, file=sys.stderr)
    box = QMessageBox(QMessageBox.Icon.Critical, "GM Screen could not start", told)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def start(home: Path, campaign: Path | None) -> int:
    app = application()
    try:
        launcher = Launcher(app, home)
        sys.excepthook = launcher.report
        launcher.finished.connect(app.quit)
        opened = launcher.begin(campaign)
    except Exception as error:
        _tell_of_failed_start(crashes.report(error, home))
        return 2
    garbage.pass_over_the_start(WARM_UP_MILLISECONDS)
    if launcher.window:
        launcher.window.filled_in.connect(launcher.warm_up_soon)
    code = app.exec() if opened else 2
    abandon_work()
    return code
