"""Plays the samples in the real window, and saves the manual's pictures. screenshots.py runs it in the venv."""

import sys
from pathlib import Path

from environment import ROOT
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gmscreen.commands import line
from ui.app import Launcher, application
from ui.catalog import PanelName
from ui.widgets.buttons import Button
from ui.widgets.link_view import LinkView
from ui.widgets.page import Window
from ui.widgets.working import finish_work
from ui.windows.adventure import AdventureWindow
from ui.windows.correction import CorrectionWindow
from ui.windows.importing import ImportWindow
from ui.windows.reader import Reader
from ui.windows.recap import RecapWindow

IMAGES = ROOT / "docs" / "images"
ROUNDS_OF_FORECASTS = 8  # Each room and each creature in sight is worked out in its turn.
WOLFHOUND = """Wolfhound
Medium Animal
Hit Dice: 3d8+6 (19 hp)
Initiative: +2
Speed: 40 ft. (8 squares)
Armor Class: 15 (+2 Dex, +3 natural)
Attack: Bite +5 melee (1d6+4)
Special Attacks: Whoever it bites is pulled down (Reflex DC 14 negates).
Saves: Fort +5, Ref +5, Will +2
Abilities: Str 16, Dex 14, Con 15, Int 2, Wis 12, Cha 7
Skills: Listen +7, Spot +5
"""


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

    def paste(self, side_window: Window, text: str) -> None:
        QApplication.clipboard().setText(text)
        self.click(side_window, "Paste")
        for reader in side_window.findChildren(Reader):
            reader.wait()
        self.settle()

    def picture(self, name: str, widget: QWidget | None = None) -> None:
        self.settle()
        (widget or self.window).grab().save(str(IMAGES / f"{name}.png"))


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

    stage.window.bar.open(ImportWindow)
    importing = stage.opened(ImportWindow)
    stage.paste(importing, WOLFHOUND)
    stage.click(importing, "Import")
    stage.play("set korga hp 31 armor 16", "set lirael hp 20 armor 15", "set pim hp 14 armor 14")
    stage.play("set aldous hp 18 armor 12", "set steward hp 22 armor 12", "reveal lirael")
    stage.play("fight lirael:17 wolfhound:14 korga:12 pim:8 steward:6 aldous:3", "hurt wolfhound 6", "hurt korga 9")
    stage.turn_to("fight")
    stage.play("turn")
    stage.follow("statblock", "Bite")
    stage.picture("fight")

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


def in_the_graded_sample(stage: Stage) -> None:
    stage.play("eli athletics 4", "dara perception 14", "hide dara 14")
    stage.turn_to("attitude")
    stage.picture("play")

    stage.play("journey Saltmarsh 60mi", "weather bad", "march 17 12 14 9", "march 14 15 9 16", "march 19 13 16 4")
    stage.play("diagnose eli road disease Fever", "march 15 18 11 13")
    stage.turn_to("travel")
    stage.picture("travel")

    stage.window.bar.open(AdventureWindow)
    adventure = stage.opened(AdventureWindow)
    stage.paste(adventure, (ROOT / "assets" / "samples" / "classic.md").read_text(encoding="utf-8"))
    adventure.resize(1270, 640)
    stage.picture("adventure", adventure)
    adventure.close()


def in_the_fifth_sample(stage: Stage) -> None:
    session = stage.window.session
    stage.layout("Prep")
    session.prepare(next(scene.id for scene in session.campaign.scenes.values() if scene.name == "The crypt"))
    for _ in range(ROUNDS_OF_FORECASTS):
        stage.settle()
    stage.picture("prep")
    stage.layout("Play")


def take(home: Path) -> None:
    launcher = Launcher(application(), home)
    in_the_classic_sample(Stage(launcher, "classic"))
    in_the_graded_sample(Stage(launcher, "graded"))
    in_the_fifth_sample(Stage(launcher, "fifth"))
    assert launcher.window
    launcher.window.close()


if __name__ == "__main__":
    take(Path(sys.argv[1]))
