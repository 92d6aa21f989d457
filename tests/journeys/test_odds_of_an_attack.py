"""The Odds chart of an attack, and of an enemy's roll."""

from fractions import Fraction

import pytest

from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import Attack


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
    assert figure.x_title == "AC"
    assert [hits[0], hits[14], hits[30]] == [Fraction(19, 20), Fraction(12, 20), Fraction(1, 20)]
    assert tones(panel) == {"Misses": "strong", "Hits": "failure"}
    assert figure.ticks[panel._drawn.marker] == 14
    panel._move(figure.ticks.index(20))
    gm.settle()
    assert panel.headline.text() == "30%"
    gm.click("Options", "odds")
    assert dict(panel.chart.figure.series)["As set"][14] == Fraction(12, 20)
    gm.click("Check", "odds")
    assert tones(load(gm, Attack(pim, "sling", 2, at=orc))) == {"Misses": "failure", "Hits": "strong"}


@pytest.mark.parametrize("view", ["Check", "Totals"])
def test_the_colours_are_how_glad_the_party_is(gm, view):
    gm.begin("Classic", "pc Pim", "npc Orc", "npc Guide ally")
    for name, success in (("Orc", "failure"), ("Pim", "strong"), ("Guide", "strong")):
        panel = load(gm, RollCheck((gm.who(name).id,), "Climb"))
        gm.click(view, "odds")
        assert tones(panel)["Success"] == success
        assert view != "Check" or panel.chart.figure.x_title == "DC"
