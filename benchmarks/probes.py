"""What runs in a fresh process for `benchmarks.window`. Each probe prints its measurements as one line of JSON."""

import json
import os
import sys
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton

ROLLS = 400
REST_BETWEEN_TURNS = 0.04  # seconds, for the window to work out the next turn, as it does at the table
PLAY_KEYS = ["F3", "Ctrl+R", "F4", "Ctrl+R", "F5", "Ctrl+J", "Shift+F6", "Ctrl+R", "F10", "Ctrl+Shift+D", "Ctrl+Z"]
PLAY_KEYS += ["Ctrl+Shift+B", "Ctrl+0", "Ctrl+7", "F8", "Shift+F4"]
# These open a window, or lay the whole window out afresh.
WINDOW_KEYS = ["Shift+F2", "Esc", "F6", "F2", "Ctrl+D", "Ctrl+Shift+A", "Ctrl+Shift+P", "Ctrl+E", "Ctrl+Shift+K"]
WINDOW_KEYS += ["Ctrl+G", "Ctrl+F", "Ctrl+U", "F1"]
RESTYLING_KEYS = ["Ctrl+Shift+T", "Ctrl+=", "Ctrl+-"]  # Their work is spread over many passes of the event loop.


class Watch(QObject):
    """An event filter that calls `then` at each event of one kind."""

    def __init__(self, kind, then):
        super().__init__()
        self.kind = kind
        self.then = then

    def eventFilter(self, watched, event):
        if event.type() == self.kind:
            self.then()
        return False


def answer(**measured):
    print(json.dumps(measured), flush=True)
    os._exit(0)


def wait(seconds):
    from PySide6.QtCore import QEventLoop

    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def megabytes():
    """Resident now. Linux only: other systems have no standard-library way to ask."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def bare():
    QApplication([])
    window = QMainWindow()
    window.resize(1366, 768)
    window.show()
    return window


def product(folder):
    from ui import garbage
    from ui.app import WARM_UP_MILLISECONDS, Launcher, application

    launcher = Launcher(application(), Path(folder).parent)
    launcher.begin(Path(folder))
    launcher.window.launcher = launcher
    garbage.pass_over_the_start(WARM_UP_MILLISECONDS)  # as the real start does
    QTimer.singleShot(WARM_UP_MILLISECONDS, launcher.warm_up)
    return launcher.window


def launch(folder=None, until="painted"):
    def repaint_and_answer(window):
        window.repaint()
        answer(at=time.time())

    def run_until_painted():
        (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
        # Queued from the first paint event, so it runs when that whole paint is on the screen.
        watch = Watch(QEvent.Type.Paint, lambda: QTimer.singleShot(0, lambda: answer(at=time.time())))
        if until == "painted":
            window.installEventFilter(watch)
        else:
            while not (window.docks and window.docks["odds"].panel.chart.plot):
                QApplication.processEvents()
            QTimer.singleShot(0, partial(repaint_and_answer, window))
        run()

    run = QApplication.exec
    QApplication.exec = staticmethod(run_until_painted)
    if folder:
        from gmscreen.cli import main

        main([folder], Path(folder).parent)
    else:
        window = bare()
        window.setWindowTitle("Bare")
        QApplication.exec()


def memory(folder=None):
    window = product(folder) if folder else bare()
    if not folder:
        import pyqtgraph

        window.setCentralWidget(pyqtgraph.PlotWidget())
        window.centralWidget().plot([1, 2, 3])
    wait(6)  # by when all that is made ready for an idle GM has been
    assert "pyqtgraph" in sys.modules
    answer(megabytes=megabytes())


def idle(folder):
    window = product(folder)
    wait(6)  # as for memory
    assert window.isActiveWindow()
    fired = []
    start = time.process_time()
    watch = Watch(QEvent.Type.Timer, lambda: fired.append(1))
    QApplication.instance().installEventFilter(watch)
    wait(10)
    answer(timers=len(fired) - 1, cpu=(time.process_time() - start) / 10)


def catch_up():
    """Run events until every panel has been refreshed and painted. The roller and the log go first."""
    for _ in range(3):
        QApplication.processEvents()


def _p95s(*acts, times=ROLLS, rest=0):
    """For each act, the 95th percentile of the time until the window has caught up.

    An act returns the moment to count from. They take turns, so that a slow spell of the machine falls on all.
    Before each the window is left idle for `rest` seconds, which are not counted.
    """
    taken = [[] for _ in acts]
    for number in range(times):
        for act, its_times in zip(acts, taken, strict=True):
            if rest:
                wait(rest)
            start = act(number)
            catch_up()
            its_times.append(time.perf_counter() - start)
    return [sorted(its_times)[times * 95 // 100] for its_times in taken]


def _write_and_repaint(window, number):
    """The baseline of any action: the campaign's bytes written atomically, and the chart painted again."""
    from gmscreen.storage import atomic

    store = window.session.game.store
    start = time.perf_counter()
    atomic.write(store.folder / "baseline.json", store.saved)
    window.docks["odds"].panel.chart.plot.viewport().repaint()
    return start


def roll(folder):
    from PySide6.QtTest import QTest

    window = product(folder)
    wait(3)
    game = window.session.game
    entries = window.session.game.entries
    window.workspace.roller.take_keyboard()
    box = window.focusWidget()

    def throw(number):
        QTest.keyClicks(box, str(number % 20 + 1))
        QApplication.processEvents()
        start = time.perf_counter()
        QTest.keyClick(box, Qt.Key.Key_Return)
        return start

    taken, baseline = _p95s(throw, partial(_write_and_repaint, window))
    assert game.store.entries == entries + ROLLS
    answer(roll=taken, baseline=baseline)


def turn(folder):
    """With Fight open, and the sample's party and six enemies."""
    from PySide6.QtTest import QTest

    from gmscreen.commands import line

    window = product(folder)
    wait(3)
    game = window.session.game
    line.run(window.session, "npc Raider x6 hp 12")
    line.run(window.session, "fight")
    wait(3)
    assert window.docks["fight"].is_open
    entries = game.entries

    def end_turn(number):
        start = time.perf_counter()
        QTest.keyClick(window, Qt.Key.Key_F10)
        return start

    taken, baseline = _p95s(end_turn, partial(_write_and_repaint, window), rest=REST_BETWEEN_TURNS)
    assert game.store.entries == entries + ROLLS
    answer(turn=taken, baseline=baseline)


def drag(folder):
    from PySide6.QtTest import QTest

    from gmscreen.commands import line
    from ui.panels.odds import views

    window = product(folder)
    for text in ("rehearse on", "pc Fay", "pc Gil", "npc Watch x8"):
        line.run(window.session, text)
    wait(3)
    odds = window.docks["odds"].panel
    measured = {}

    def step(number):
        start = time.perf_counter()
        QTest.keyClick(odds.chart.plot, Qt.Key.Key_Right if number // 20 % 2 == 0 else Qt.Key.Key_Left)
        return start

    for view in (views.THIS_CHECK, views.PARTY_CURVES, views.HEAT, views.OPTION_CURVES):
        odds.open_view(view)
        wait(0.3)
        (measured[view.name],) = _p95s(step, times=80)
    answer(**measured)


def pause(folder):
    """How long each of many keys and clicks holds the window, in its own thread's processor time, at its first use."""
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest

    from gmscreen.commands import line
    from ui.panels.odds import views
    from ui.widgets.page import Window

    window = product(folder)
    for text in ("rehearse on", "pc Fay", "pc Gil", "pc Hob", "pc Ivy", "npc Watch x8 perception +3"):
        line.run(window.session, text)
    wait(3)
    pauses = {}

    def hold(name, act, passes=12):
        """The window is free between two passes of its event loop, so the longest pass counts."""
        for step in (act, *[QApplication.processEvents] * passes):
            start = time.thread_time()
            step()
            pauses[name] = max(pauses.get(name, 0), time.thread_time() - start)
            time.sleep(0.01)

    def close_what_opened():
        for opened in (*window.findChildren(Window), QApplication.activePopupWidget()):
            if opened:
                opened.close()
        window.activateWindow()
        wait(0.2)

    for keys in PLAY_KEYS + WINDOW_KEYS + RESTYLING_KEYS:
        hold(keys, partial(QTest.keySequence, window, QKeySequence(keys)), 60 if keys in RESTYLING_KEYS else 12)
        close_what_opened()
    for name, dock in window.docks.items():
        if name != "scenes":
            dock.reveal()
            wait(0.2)
            (menu,) = (each for each in dock.findChildren(QPushButton) if each.accessibleName().endswith(" menu"))
            hold(f"{name} menu", partial(QTest.mouseClick, menu, Qt.MouseButton.LeftButton))
            close_what_opened()
    hold("Ctrl+K", partial(QTest.keySequence, window, QKeySequence("Ctrl+K")))
    for letter in "hide party +2:darkness":
        hold("a typed line", partial(QTest.keyClicks, window.bar.line, letter))
    for view in (views.PARTY, views.HEAT, views.OPTIONS, views.TOTALS, views.WHOLE, views.ADVICE, views.THIS_CHECK):
        hold("a chart", partial(window.docks["odds"].panel.open_view, view))
    answer(**pauses)


def search(folder):
    from PySide6.QtTest import QTest

    window = product(folder)
    wait(3)
    log = window.docks["log"].panel
    search_button = next(each for each in window.findChildren(QPushButton) if "filter" in each.accessibleName())
    longest = 0
    start = time.perf_counter()
    QTest.mouseClick(search_button, Qt.MouseButton.LeftButton)
    QTest.keyClicks(log.search, "zq")
    while log.entries.is_searching:
        before = time.perf_counter()
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - before)
    answer(whole=time.perf_counter() - start, longest=longest)


if __name__ == "__main__":
    probes = {probe.__name__: probe for probe in (launch, memory, idle, roll, turn, drag, pause, search)}
    probes[sys.argv[1]](*sys.argv[2:])
