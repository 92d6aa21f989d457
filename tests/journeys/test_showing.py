"""The charts, and the players' window."""

import gc
from fractions import Fraction

import pytest
import shiboken6
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from gmscreen.engine.approach import Approach
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.wounds import RollDamage, SaveForHalf
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.features.travel.march import March
from gmscreen.odds.question import Question
from gmscreen.players import cards
from gmscreen.rules.check import Target
from ui.charts.frame import ChartFrame
from ui.panels.odds import views
from ui.screens import screen_of


def chart(gm):
    return gm.window.docks["odds"].panel.chart


def view(gm, *path):
    gm.click("Which odds", "odds")
    for text in path:
        gm.menu(text)


def value(figure, series, tick):
    return dict(figure.series)[series][list(figure.ticks).index(tick)]


def chances(gm):
    return gm.named("The chances", "odds").accessibleDescription()


def at(plot, tick):
    ticks = list(plot.figure.ticks)
    area = plot.area
    return QPointF(area.left() + (ticks.index(tick) + 0.5) * area.width() / len(ticks), area.center().y()).toPoint()


def test_an_axis_label_belongs_to_its_axis(gm):
    labels = [item.label for item in chart(gm).plot.scene().items() if hasattr(item, "label")]
    assert len(labels) == 2 and not any(map(shiboken6.ownedByPython, labels))


def test_dragging_the_marker_sets_the_rollers_target_and_hovering_reads_exactly(gm):
    plot = chart(gm).plot
    assert (plot.figure.marker, list(plot.figure.ticks)) == (5, list(range(1, 16)))
    QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=at(plot, 5))
    QTest.mouseMove(plot.viewport(), at(plot, 12))
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=at(plot, 12))
    gm.settle()
    assert (plot.figure.marker, gm.named("Target", "roller").text()) == (12, "12")
    assert list(plot.figure.ticks) == list(range(1, 16))
    assert "45% failure" in chances(gm)  # +4 against 14
    QTest.mouseMove(plot.viewport(), at(plot, 1))
    assert "Strong: 30% (3/10)" in QToolTip.text()
    plot.setFocus()
    gm.keys(*["Right"] * 4)
    assert plot.figure.marker == 16 and 16 in plot.figure.ticks


def test_in_graded_a_check_at_a_dc_is_charted_by_dc(gm):
    session = gm.window.session
    session.load(RollCheck((gm.who("Ash").id,), "Perception", approach=Approach(target=Target(dcs=(15, 20, 22)))))
    gm.settle()
    plot = chart(gm).plot
    assert (plot.figure.axis, plot.figure.marker) == ("DC", 15)
    assert [value(plot.figure, grade, 15) * 20 for grade in ("Failure", "Weak", "Moderate", "Strong")] == [10, 5, 2, 3]
    gm.press(plot.viewport(), at(plot, 10))
    assert session.roll.approach.target.dcs == (10, 15, 17)


@pytest.mark.parametrize(
    ("path", "series", "tick", "chance"),
    [
        (["Party"], "Failure", "Dara", "1/5"),
        (["More charts", "Heat map"], "Eli", 1, "3/4"),
        (["More charts", "Curves of the party"], "Dara", 5, "4/5"),
        (["What if", "Options"], "Failure", "Advantage", "1/16"),
        (["More charts", "Curves of the options"], "Advantage", 5, "15/16"),
        (["More charts", "each total"], "Weak", 10, "1/20"),
    ],
)
def test_each_view(gm, path, series, tick, chance):
    view(gm, *path)
    assert value(chart(gm).plot.figure, series, tick) == Fraction(chance)


def test_several_in_a_row_last_as_long_as_their_roll(gm):
    gm.panel_menu("odds", "Several rolls in a row", "2 in a row")
    assert value(chart(gm).figure, "Chance", 2) == Fraction(9, 16)
    gm.select("Dara")
    assert "80%" in gm.text("odds")


@pytest.mark.parametrize("rules", ["Classic", "Graded", "Fifth"])
def test_every_kind_of_roll_has_charts_in_every_view(gm, rules):
    gm.begin(rules, "pc Ash hp 9", "pc Bo", "pc Cy hp 5", "npc Orc x2 hp 9", "journey Far 60mi", "hurt cy 6")
    ash, bo, cy, orc = (gm.who(name).id for name in ("Ash", "Bo", "Cy", "Orc 1"))
    skill = gm.campaign.rules.roles.stealth
    requests = [
        RollCheck((ash, bo), skill),
        Hide((ash,)),
        March(3),
        Attack(orc, "axe", 4, at=ash),
        RollDamage((ash, bo), "2d6"),
        SaveForHalf((ash, bo), skill, "3d6"),
        DeathSave(cy),
        StartFight(),
    ]
    for request in requests:
        for each in (views.THIS_CHECK, views.PARTY, views.OPTIONS, *views.MORE_CHARTS):
            wanted = views.OddsWanted(gm.campaign, Question(request, force=True), each, False, "")
            answer = views.work_out(wanted, ())
            assert answer.figures[0].title and (each is not views.THIS_CHECK or not answer.note)
            chart(gm).draw(answer.figures[0])
            chart(gm).grab()


def test_damage_says_who_may_drop(gm):
    gm.begin("Fifth", "pc Ash hp 10", "pc Bo hp 4")
    ash, bo = gm.who("Ash").id, gm.who("Bo").id
    gm.window.session.load(RollDamage((ash,), "2d6"))
    gm.settle()
    assert "(1/6) that Ash drops" in chances(gm)
    gm.window.session.load(SaveForHalf((ash, bo), "Athletics", "1d8", approach=Approach(target=Target(dcs=(11,)))))
    gm.settle()
    assert "(3/8) that Bo drops" in chances(gm)  # (5/8 + 1/8) / 2
    assert chart(gm).figure.notes == ["takes about 3", "takes about 3, drops 38%"]


def test_expanded_it_has_several_charts_and_a_way_back(gm):
    gm.click("Expand", "odds")
    plots = [frame.plot for frame in gm.visible(ChartFrame, "odds")]
    assert [plot.figure.kind for plot in plots] == ["stack", "rows", "heat", "stack"]
    gm.press(plots[2].viewport(), at(plots[2], 9))
    assert plots[0].figure.marker == 9
    gm.click("Back to play", "odds")
    assert len(gm.visible(ChartFrame, "odds")) == 1 and gm.window.docks["cast"].is_open


def test_advice_the_reverse_question_and_luck(gm):
    view(gm, "What if", "Advice")
    gm.cell("Dara, Perception", "80%", "odds")
    gm.panel_menu("odds", "wanted chance")
    gm.type("30")
    assert "Level 13 | 30% | to succeed (moderate or better)" in gm.text("odds")
    gm.cell("Level 13", 0, "odds")
    gm.throw("Dara", "15")
    assert (gm.last.rolls[0].outcome.key, gm.last.rolls[0].target) == ("moderate", "Level 13")
    gm.panel_menu("odds", "luck")
    assert "Dara | 1 die | 15.0 | 30%" in gm.text(gm.side)


def test_a_chart_is_copied_and_saved(gm, tmp_path):
    gm.panel_menu("odds", "Copy")
    assert gm.app.clipboard().pixmap().width() > 800
    gm.when_asked(tmp_path / "chart")
    gm.panel_menu("odds", "PNG")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_the_tv_shows_only_what_is_sent_and_is_remembered(gm):
    gm.keys("F12")
    players = gm.window.projector.players
    assert (screen_of(players).name(), players.isFullScreen(), players.card) == ("TV", True, cards.BlankCard())
    view(gm, "Party")
    gm.click("Show these odds", "odds")
    assert [bar.headline for bar in players.card.bars] == ["3/4", "7/10", "4/5", "13/20"]
    gm.window.session.choose_options(secret=True)
    gm.settle()
    gm.keys("F8")
    assert isinstance(players.card, cards.CurvesCard)
    gm.click("Roll", "roller")
    assert isinstance(players.card, cards.CurvesCard)
    gm.keys("Ctrl+E", "F9")
    assert players.card == cards.BlankCard()
    gm.restart()
    assert gm.window.projector.players.isVisible()


def test_no_panel_stays_on_the_tv_and_unplugging_withdraws_the_players_window(gm, monkeypatch):
    laptop, tv = QGuiApplication.screens()
    gm.panel_menu("log", "Float")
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
