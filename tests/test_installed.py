"""The wheel, installed outside the checkout. An absolute import inside ui/ would break only this."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.importers.made_modules import write_module
from tests.importers.test_word import PROSE, paragraph, write_word

ROOT = Path(__file__).parents[1]
OPEN_EVERYTHING = """
import importlib, pkgutil, sys, platformdirs, gmscreen
from pathlib import Path
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
for module in pkgutil.walk_packages(gmscreen.__path__, "gmscreen."):
    module.name.endswith("__main__") or importlib.import_module(module.name)
def look():
    (window,) = (each for each in QApplication.topLevelWidgets() if hasattr(each, "docks"))
    for dock in window.docks.values():
        dock.come_forward()
    QApplication.processEvents()
    game = window.session.game
    (game_map,) = game.campaign.maps.values()
    assert QImage(str(game.attachments.path(game_map.picture.file))).width() == game_map.picture.width
    manual = window.bar.open(gmscreen.ui.windows.help.HelpWindow, (), "first-evening.md").text
    assert "<img" in manual.toHtml() and not manual.loadResource(2, QUrl("images/play.png")).isNull()
    drawn = not window.windowIcon().pixmap(16).isNull()
    print(Path(gmscreen.__file__).parents[1].name, game.store.folder.parent.name, drawn)
    return 0
QApplication.exec = staticmethod(look)
platformdirs.user_data_path = lambda name, **_: Path("data", name)
sys.exit(gmscreen.cli.main([]))
"""
PREPARE = """
import io, sys
from pathlib import Path
from gmscreen.cli import main
sys.stdin = io.StringIO("pc Ash hp 30 ac 15\\nadd goblin\\n? fight")
codes = [main(["run", "mill", "--new", "classic"], Path("home"))]
codes += [main(["import", book, "--adventure", "--into", "mill"], Path("home")) for book in sys.argv[1:]]
sys.exit(any(codes))
"""
QUIT_WHILE_WORKING = """
import sys, threading, shiboken6
from pathlib import Path
from PySide6.QtWidgets import QApplication
from gmscreen.cli import main
from gmscreen.ui.widgets import working
go_on = threading.Event()
jobs = []
def ask_and_quit():
    working.Worker(QApplication.instance()).run(go_on.wait, print, print)
    jobs.extend(working._running)
    return 0
QApplication.exec = staticmethod(ask_and_quit)
code = main([], Path("quitting"))
for job in jobs:
    shiboken6.delete(job)  # as Qt does when the program ends
go_on.set()
for job in jobs:
    job.runner.join()
sys.exit(code)
"""
COLLECT = """
import gc, weakref
from PySide6.QtCore import QTimer
from gmscreen.ui.app import application
class Loop:
    pass
app = application()
loop = Loop()
loop.itself = loop
gone = weakref.ref(loop)
del loop
litter = [[] for _ in range(10_000)]
print(gone() is None)
QTimer.singleShot(50, lambda: QTimer.singleShot(50, app.quit))
app.exec()
print(gone() is None, gc.isenabled())
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("installed") / "site"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, ROOT], check=True)
    return site


def python(site, *arguments):
    variables = {**os.environ, "PYTHONPATH": str(site), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=site.parent, env=variables, capture_output=True, encoding="utf-8")


def test_it_installs_one_package_and_its_two_commands(site):
    assert {path.name for path in site.iterdir()} == {"gmscreen", "gmscreen-0.2.0.dist-info", "bin"}
    assert {path.stem for path in (site / "bin").iterdir()} == {"gmscreen", "gmscreen-window"}


def test_version_and_help(site):
    assert python(site, "-m", "gmscreen", "--version").stdout == "GM Screen 0.2.0\n"
    assert "gmscreen run CAMPAIGN" in python(site, "-m", "gmscreen", "--help").stdout


def test_the_window_opens_on_the_sample_in_the_data_folder(site):
    done = python(site, "-c", OPEN_EVERYTHING)
    assert (done.returncode, done.stdout) == (0, "site GM Screen True\n"), done.stderr
    assert "Traceback" not in done.stderr


def test_it_has_a_library_and_a_forecast_and_reads_pdf_and_word(site, tmp_path):
    word = write_word(tmp_path / "well.docx", paragraph("1. Old Well", "Heading 1"), paragraph(PROSE))
    done = python(site, "-c", PREPARE, write_module(tmp_path / "mill.pdf"), word)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [word for word in ("Goblin", "Sampled", "Sluice", "Old Well") if word not in done.stdout] == []


def test_quitting_while_odds_are_worked_out_is_quiet(site):
    done = python(site, "-c", QUIT_WHILE_WORKING)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert "Traceback" not in done.stderr


def test_garbage_is_collected_between_events_and_never_within_a_call(site):
    done = python(site, "-c", COLLECT)
    assert done.stdout == "False\nTrue False\n", done.stderr
