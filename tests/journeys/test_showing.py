"""The charts, and the players' window."""

import gc
from fractions import Fraction

import pytest
import shiboken6
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from gmscreen.players import cards
from gmscreen.rules.outcome import FAILURE
from ui.screens import screen_of


def chart(gm):
    return gm.window.docks["odds"].panel.chart


def test_an_axis_label_belongs_to_its_axis(gm):
    labels = [chart(gm).plot.getAxis(side).label for side in ("left", "right", "top", "bottom")]
    assert not any(map(shiboken6.ownedByPython, labels))


def at(plot, place):
    return plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(place, 0.5)))


def test_dragging_the_marker_sets_the_rollers_target_and_hovering_reads_exactly(gm):
    plot = chart(gm).plot
    assert plot.marker == 4
    QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=at(plot, 4))
    QTest.mouseMove(plot.viewport(), at(plot, 11))
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=at(plot, 11))
    assert (plot.marker, gm.named("Target", "roller").text()) == (11, "12")
    assert "14/20/28" in gm.named("Target", "roller").toolTip()
    assert gm.named("Chances", "tray").chances[FAILURE] == Fraction(9, 20)
    QTest.mouseMove(plot.viewport(), at(plot, 0))
    assert "Strong: 30% (3/10)" in QToolTip.text()


@pytest.mark.parametrize(
    ("view", "name", "place", "chance"),
    [
        ("Party", "Dara", 4, "4/5"),
        ("Heat", "Eli", 0, "3/4"),
        ("Options", "Advantage", 4, "15/16"),
        ("Totals", "Weak", 5, "1/20"),
    ],
)
def test_each_view(gm, view, name, place, chance):
    gm.click(view, "odds")
    assert dict(chart(gm).plot.figure.series)[name][place] == Fraction(chance)


def test_advice_the_reverse_question_and_luck(gm):
    gm.click("Advice", "odds")
    gm.cell("Dara, Perception", "80%", "odds")
    gm.enter("Wanted chance", "30", "odds")
    gm.click("Level 13: 30% to succeed (moderate or better)", "odds")
    gm.throw("Dara", "15")
    assert (gm.last.rolls[0].outcome.key, gm.last.rolls[0].target) == ("moderate", "Level 13")
    gm.click("Luck", "odds")
    assert "Dara | 1 die | 15.0 | 30%" in gm.text("odds")


def test_a_chart_is_copied_and_saved(gm, tmp_path):
    gm.click("PNG", "odds")
    gm.menu("Copy")
    assert gm.app.clipboard().pixmap().size() == chart(gm).size()
    gm.click("PNG", "odds")
    gm.when_asked(tmp_path / "chart")
    gm.menu("Save")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_the_tv_shows_only_what_is_sent_and_is_remembered(gm):
    gm.keys("F12")
    players = gm.window.projector.players
    assert (screen_of(players).name(), players.isFullScreen(), players.card) == ("TV", True, cards.BlankCard())
    gm.click("Party", "odds")
    gm.click("Show", "odds")
    assert [bar.headline for bar in players.card.bars] == ["3/4", "7/10", "4/5", "13/20"]
    gm.click("Secret", "tray")
    gm.keys("F8")
    assert isinstance(players.card, cards.CurvesCard)
    gm.click("Roll", "tray")
    gm.click("Show", "answer")
    assert ("is secret" in gm.text("answer"), gm.window.top.thumbnail.card) == (True, players.card)
    gm.keys("Ctrl+E", "F9")
    assert players.card == cards.BlankCard()
    gm.restart()
    assert gm.window.projector.players.isVisible()


def test_no_panel_stays_on_the_tv_and_unplugging_withdraws_the_players_window(gm, monkeypatch):
    laptop, tv = QGuiApplication.screens()
    gm.click("⋮", "log")
    gm.menu("Float")
    gm.window.docks["log"].move(tv.geometry().center())
    gm.keys("F12")
    assert laptop.geometry().contains(gm.window.docks["log"].geometry().center())
    # The offscreen platform cannot lose a screen, so the system's two signs of it are given by hand.
    monkeypatch.setattr(QGuiApplication, "screens", lambda: [laptop])
    gm.app.screenRemoved.emit(tv)
    assert not gm.window.projector.players.isVisible()
    monkeypatch.undo()
    gm.app.screenAdded.emit(tv)
    gm.settle()
    assert screen_of(gm.window.projector.players) is tv
    assert gm.window.projector.players.isVisible()


def test_presenting_hides_every_window_of_the_gms(gm):
    gm.command("share journey")
    gm.keys("Ctrl+E", "F11")
    players = gm.window.projector.players
    gc.collect()
    assert [each for each in gm.app.topLevelWidgets() if each.isVisible()] == [players]
    gm.keys("F9")
    assert players.card == cards.BlankCard()
    gm.keys("Esc")
    assert (gm.window.isVisible(), gm.side.windowTitle(), players.isVisible()) == (True, "Sheet", False)
