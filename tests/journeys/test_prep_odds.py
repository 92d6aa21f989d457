"""Prep's odds, and the risk of a fight in Play."""

import pytest

from gmscreen.rules.check import Target
from ui.charts.fight import span_of
from ui.charts.legend import Legend
from ui.panels.prep.odds import OddsColumn

RULES = ["Classic", "Graded", "Fifth"]
# One blow a round at +0 against AC 11 hits half the time, and any hit drops Ash: 1/2, 3/4 and 7/8.
DUEL = ("pc Ash hp 5 armor 11", "npc Ogre hp 30 armor 12", "power ogre Club +0 1d4+9")


def prepare(gm, qtbot):
    gm.keys("F6")
    qtbot.waitUntil(lambda: bool(gm.visible(OddsColumn, gm.window)))
    gm.settle()
    return gm.visible(OddsColumn, gm.window)[0]


def test_a_check_of_another_scene_is_stepped_tuned_and_removed(gm, qtbot):
    gm.begin("Classic", "pc Ash climb +4", "scene Cliff", "prepare Face climb dc24")
    cliff = gm.campaign.live
    gm.given("scene Lawn")
    odds = prepare(gm, qtbot)
    gm.window.session.prepare(cliff)
    gm.settle()
    assert "Face | DC 24 | Ash is best, 5%" in gm.text(odds)
    gm.press(gm.named("Face", odds))
    gm.click("Easier", odds)
    gm.click("Easier", odds)
    assert "Face | DC 22 | Ash is best, 15%" in gm.text(odds)
    gm.enter("Wanted chance", "60\n", odds)
    gm.click("DC 13: 60% for the typical PC", odds)
    assert gm.campaign.scenes[cliff].prepared[0].target == Target(dcs=(13,))
    gm.enter("Wanted chance", "160\n", odds)
    assert "from 0% to 100%" in gm.text(odds)
    gm.click("Remove", odds)
    assert not gm.campaign.scenes[cliff].prepared
    assert "comes to a fight" not in gm.text(odds)


@pytest.mark.parametrize("rules", RULES)
def test_an_encounter_gets_its_numbers_its_risk_and_its_obstacles(gm, qtbot, rules):
    gm.begin(rules, DUEL[0], "npc Ogre")
    odds = prepare(gm, qtbot)
    gm.click("What if it comes to a fight?", odds)
    assert "Ogre has no hit points and no attack" in gm.text(odds)
    gm.click("Give Ogre numbers…", odds)
    gm.enter(gm.campaign.rules.fields["hp"].label, "30")
    gm.fill(Attack_bonus="+0", Damage="1d4+9")
    assert [cell.text for cell in odds.risk.table.cells.rows[0]] == ["Ash", "50%", "75%", "88%"]
    assert "sampled from 10,000 fights" in gm.text(odds)
    gm.click("What this assumes", odds)
    gm.cell("Ash", 3)
    gm.type("0\n")
    assert "Ash deals 0 a round" in gm.text()
    gm.click("Done")
    assert "They gang up: <1%" in gm.text(odds)
    gm.click("Add a check", odds)
    gm.menu("Add a trap")
    gm.click("Set the trap")
    gm.press(gm.named("Disarm Trap", odds))
    gm.click("Harder", odds)
    (trap,) = gm.campaign.scene.concealed
    usual = 12 if gm.campaign.rule_set == "graded" else 15  # A first scene is level 1 (8/12/19), or DC 15.
    assert (trap.dc, trap.trap.disarm) == (usual, usual + 1)
    gm.click("Add a check", odds)
    gm.menu("Add a sneak")
    gm.press(gm.named("Sneak past", odds))
    gm.click("Remove", odds)
    assert "Sneak past" not in gm.text(odds)


def test_a_step_keeps_the_gaps_between_thresholds_and_a_long_name_fits(gm, qtbot):
    name = "The long and slippery face of the cliff above the ford"
    gm.begin("Graded", "pc Ash", f'prepare "{name}" athletics dc8/12/19')
    gm.keys("Ctrl+Shift+B")
    odds = prepare(gm, qtbot)
    gm.press(gm.named(name, odds))
    gm.click("Harder", odds)
    assert gm.campaign.scene.prepared[0].target == Target(dcs=(9, 13, 20))
    gm.click("50%", odds)
    assert odds.scroller.horizontalScrollBar().maximum() == 0
    gm.click("Play")
    assert gm.window.docks["statblock"].in_front  # as it was before Prep


def test_a_fight_says_how_it_stands_and_opens_its_risk(gm, qtbot):
    gm.begin("Fifth", *DUEL)
    gm.unfold("fight")
    gm.panel_menu("fight", "The risk of a fight here")
    assert "Ash | 50% | 75% | 88%" in gm.text("odds")
    gm.click("Back to play")
    gm.given("fight")
    line = gm.named("How the fight stands", "fight")
    qtbot.waitUntil(lambda: "sampled" in line.words)
    gm.given("set ogre hp 2")
    assert line.words == "Party wins …"
    gm.press(line)
    assert "The fight from here" in gm.text("odds")
    gm.click("Back to play")
    assert "The fight from here" not in gm.text("odds")


@pytest.mark.parametrize("rules", RULES)
def test_one_click_leaves_an_npc_with_only_a_name_out_of_the_risk(gm, qtbot, rules):
    gm.begin(rules, *DUEL, "npc Prisoner")
    odds = prepare(gm, qtbot)
    gm.click("Prisoner is not an enemy", odds)
    assert [cell.text for cell in odds.risk.table.cells.rows[0]] == ["Ash", "50%", "75%", "88%"]
    gm.keys("Ctrl+Z")
    assert "Prisoner has no hit points" in gm.text(odds)


def test_numbered_pcs_get_their_numbers_one_by_one(gm, qtbot):
    pcs = ("Dara", "Dara 2", "Dara 3")
    gm.begin("Graded", *(f'pc "{name}" armor 11' for name in pcs), *DUEL[1:])
    shown = gm.text(prepare(gm, qtbot))
    assert all(f"Give {name} numbers…" in shown for name in pcs)


def test_a_big_partys_forecast_is_never_painted_over_its_chart(gm, qtbot, monkeypatch):
    pcs = (f"pc Traveller-{number} hp 5 armor 11" for number in range(1, 12))
    gm.begin("Graded", *pcs, "npc Ogre hp 300 armor 12", DUEL[2], "prepare Lever perception dc15")
    gaps = []  # between the chart and its legend, each time that it is painted

    def measure(legend, *_):
        if chart := getattr(legend.parentWidget(), "chart", None):
            gaps.append(legend.y() - chart.geometry().bottom())

    monkeypatch.setattr(Legend, "_paint_key", measure)
    forecast = prepare(gm, qtbot).risk.forecast
    sampled, names = forecast._forecast, forecast._names
    forecast.put(sampled, {})  # “Who drops” is one line, and then grows.
    qtbot.wait(50)
    gaps.clear()
    forecast.put(sampled, names)
    qtbot.waitUntil(lambda: bool(gaps))
    assert min(gaps) > 0


@pytest.mark.parametrize(
    ("low", "high", "span"),
    [("<1%", "2%", "<1–2%"), ("<1%", "1%", "<1–1%"), ("97%", ">99%", "97–>99%"), ("70%", "80%", "70–80%")],
)
def test_a_range_keeps_the_signs_of_its_ends(low, high, span):
    assert span_of(low, high) == span
