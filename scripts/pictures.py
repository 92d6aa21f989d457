"""Plays the samples in the real window, and saves the manual's pictures. screenshots.py runs it in the venv."""

import sys
from pathlib import Path

from environment import ROOT
from markdown_it import MarkdownIt
from PIL import Image
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QPdfWriter, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QWidget

from gmscreen.commands import line
from ui.app import Launcher, application
from ui.catalog import PanelName
from ui.widgets.buttons import Button
from ui.widgets.link_view import LinkView
from ui.widgets.page import Window
from ui.widgets.working import finish_work
from ui.windows.adventure import AdventureWindow
from ui.windows.correction import CorrectionWindow
from ui.windows.library import LibraryWindow
from ui.windows.reader import ImportReader
from ui.windows.recap import RecapWindow

IMAGES = ROOT / "docs" / "images"
ROUNDS_OF_FORECASTS = 8  # Each room and each creature in sight is worked out in its turn.
SAMPLES = ROOT / "assets" / "samples"


class Stage:
    """The window on one of the samples, with ways to work it and to take its picture."""

    def __init__(self, launcher: Launcher, rules: str) -> None:
        launcher.campaigns.sample(rules)
        assert launcher.window
        self.window = launcher.window
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.layout("Play")

    def settle(self) -> None:
        # In short waits, since loading the first chart could use a long one up before anything is drawn.
        for _ in range(5):
            finish_work()
            QTest.qWait(30)

    def play(self, *lines: str) -> None:
        for text in lines:
            line.run(self.window.session, text)
        self.settle()

    def layout(self, name: str) -> None:
        self.window.workspace.use_layout(name)
        self.settle()

    def turn_to(self, tracker: PanelName) -> None:
        self.window.workspace.lead(tracker)
        self.settle()

    def click(self, area: QWidget, words: str) -> None:
        next(each for each in area.findChildren(Button) if each.isVisible() and each.text().startswith(words)).click()
        self.settle()

    def follow(self, panel: PanelName, words: str) -> None:
        """Clicks a link in Room or in the stat block."""
        (view,) = self.window.docks[panel].findChildren(LinkView)
        next(link for link in view.links if words in link.words).act()
        self.settle()

    def enter(self, area: QWidget, text: str) -> None:
        box = next(each for each in area.findChildren(QLineEdit) if each.isVisible())
        QTest.keyClicks(box, text.rstrip())
        if text.endswith("\n"):
            QTest.keyClick(box, Qt.Key.Key_Return)
        self.settle()

    def opened(self, kind: type[Window]) -> Window:
        self.settle()
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    def wait_for(self, side_window: Window) -> None:
        self.settle()
        for reader in side_window.findChildren(ImportReader):
            reader.wait()
        self.settle()

    def wait_for_forecasts(self) -> None:
        for _ in range(ROUNDS_OF_FORECASTS):
            self.settle()

    def picture(self, name: str, widget: QWidget | None = None) -> None:
        """Saves it in 256 colours, which makes the file a third of the size."""
        self.settle()
        path = IMAGES / f"{name}.png"
        (widget or self.window).grab().save(str(path))
        with Image.open(path) as grabbed:
            small = grabbed.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
        small.save(path, optimize=True)


def sample_as_pdf(path: Path) -> Path:
    """Prints the Classic sample as a module, with shaded boxes and its map."""
    html = MarkdownIt().render((SAMPLES / "classic.md").read_text(encoding="utf-8").replace("> [!read]\n", ""))
    html = html.replace("<blockquote>", '<table bgcolor="#e6e0c8" cellpadding="6" width="100%"><tr><td>')
    html = html.replace("</blockquote>", "</td></tr></table>")
    document = QTextDocument()
    document.setDefaultFont(
        QFont(document.defaultFont().family(), 10)
    )  # The app's own is in pixels, too small to print.
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("map"), QImage(SAMPLES / "classic-map.webp"))
    document.setHtml(f'{html}<p><img src="map" width="560"></p>')
    document.print_(QPdfWriter(str(path)))
    return path


def in_the_classic_sample(stage: Stage) -> None:
    window = stage.window
    stage.play("talk aldous reeve diplomacy 3")
    stage.follow("room", "Search")
    stage.enter(window.workspace.roller.boxes, "14\n")
    stage.follow("room", "Open Lock")
    stage.picture("check")

    stage.play("? pim open-lock dc20 or korga str dc23 or korga climb dc15 then lirael balance dc15", "share")
    window.projector.players.resize(1280, 720)
    stage.picture("players", window.projector.players)

    stage.play('scene "The steward\'s study"', "hide lirael 16")
    window.session.select([who.id for who in window.session.campaign.party if who.name == "Lirael"])
    stage.turn_to("stealth")
    stage.picture("sneak")

    stage.window.bar.open(CorrectionWindow, 1)
    correction = stage.opened(CorrectionWindow)
    correction.resize(720, 280)
    stage.enter(correction, "13")
    stage.picture("correction", correction)
    correction.close()

    stage.window.bar.open(RecapWindow)
    recap = stage.opened(RecapWindow)
    recap.resize(720, 380)
    stage.picture("recap", recap)
    recap.close()


def in_the_graded_sample(stage: Stage, module: Path) -> None:
    stage.play("eli athletics 4", "dara perception 14", "hide dara 14")
    stage.turn_to("attitude")
    stage.picture("play")

    stage.play("journey Saltmarsh 60mi", "weather bad", "march 17 12 14 9", "march 14 15 9 16", "march 19 13 16 4")
    stage.play("diagnose eli road disease Fever", "march 15 18 11 13")
    stage.turn_to("travel")
    stage.picture("travel")

    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(module)])
    stage.window.take(dropped)
    adventure = stage.opened(AdventureWindow)
    stage.wait_for(adventure)
    adventure.resize(1270, 640)
    stage.picture("adventure", adventure)
    adventure.close()


def in_the_fifth_sample(stage: Stage) -> None:
    session = stage.window.session
    stage.layout("Prep")
    session.prepare(next(scene.id for scene in session.campaign.scenes.values() if scene.name == "The crypt"))
    stage.wait_for_forecasts()
    stage.picture("prep")
    stage.layout("Play")

    library = stage.window.bar.open(LibraryWindow)
    stage.wait_for(library)
    stage.enter(library, "goblin")
    library.resize(960, 520)
    stage.picture("library", library)
    library.close()

    stage.play('scene "The drowned chapel"')
    stage.window.workspace.reveal("map")
    stage.settle()
    stage.click(stage.window.docks["map"], "Uncover this room")
    stage.play('scene "The crypt"', "share map")
    stage.window.workspace.flip_expanded("map")
    stage.picture("map")
    stage.window.workspace.flip_expanded("map")

    session.show_risk()
    stage.wait_for_forecasts()
    stage.picture("risk")
    stage.layout("Play")

    stage.play("fight mire-drake=18 drowned=7 tilly=15 brann=12 maro=9 isaude=4", "hurt mire-drake 14", "hurt tilly 7")
    stage.turn_to("fight")
    stage.window.workspace.reveal("statblock")
    stage.wait_for_forecasts()
    stage.picture("fight")


def take(home: Path) -> None:
    launcher = Launcher(application(), home)
    in_the_classic_sample(Stage(launcher, "classic"))
    in_the_graded_sample(Stage(launcher, "graded"), sample_as_pdf(home / "The miller’s bond.pdf"))
    in_the_fifth_sample(Stage(launcher, "fifth"))
    assert launcher.window
    launcher.window.close()


if __name__ == "__main__":
    take(Path(sys.argv[1]))
