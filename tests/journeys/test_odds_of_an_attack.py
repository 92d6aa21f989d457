"""The Odds chart of an attack, and of an enemy's roll."""

from fractions import Fraction

import pytest

from gmscreen.engine.approach import Approach
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import Attack
from gmscreen.rules.check import Target


def load(gm, roll):
    gm.keys("Ctrl+3")
    gm.window.session.load(roll)
    gm.settle()
    return gm.window.docks["odds"].panel


def tones(panel):
    figure = panel.chart.figure
    return {series.name: tone for series, tone in zip(figure.series, figure.tones, strict=True)}


@pytest.mark.parametrize("rules", ["Classic", "Graded", "Fifth"])
def test_an_attack_is_drawn_along_the_ac(gm, rules):
    gm.begin(rules, "pc Pim armor 14", "npc Orc armor 12")
    pim = gm.who("Pim").id
    orc = gm.who("Orc").id
    panel = load(gm, Attack(orc, "axe", 5, at=pim))
    figure = panel.chart.figure
    hits = dict(zip(figure.ticks, dict(figure.series)["Hits"], strict=True))
    assert (figure.axis, figure.marker) == ("AC", 14)
    assert [hits[6], hits[14], hits[26]] == [Fraction(19, 20), Fraction(12, 20), Fraction(1, 20)]
    assert tones(panel) == {"Misses": "failure", "Hits": "strong"}
    panel.chart.plot.setFocus()
    gm.keys(*["Right"] * 6)
    assert "30%" in gm.text("odds")
    gm.panel_menu("odds", "What if", "Options")
    assert (panel.chart.figure.ticks[0], panel.chart.figure.notes[0]) == ("As set", "30%")


def test_an_outcome_has_one_colour_whoever_rolls(gm):
    gm.begin("Classic", "pc Pim climb 10", "npc Orc climb 10")
    for name in ("Orc", "Pim"):
        panel = load(gm, RollCheck((gm.who(name).id,), "Climb", approach=Approach(target=Target(dcs=(10,)))))
        assert tones(panel) == {"Failure": "failure", "Success": "strong", "★ Extraordinary": "extraordinary"}
