"""The first screen is calm, and holds still."""

from typing import get_args

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QComboBox, QLineEdit

from gmscreen.catalogue import AnyRequest
from gmscreen.commands.line import understand
from gmscreen.engine.rolling import Rolling
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.cast.rolled_creatures import AddRolledCreatures
from gmscreen.features.checks.free_dice import ThrowDice
from gmscreen.features.tables.rolling import RollTable
from gmscreen.model.kinds import Kind
from gmscreen.model.random_tables import RandomTable, TableRow
from gmscreen.rules.sets import RULE_SETS
from ui.catalog import TRACKERS
from ui.widgets.arranging import tab_stops

PARTY = "pc Ash hp 30 armor 12 survival +5|pc Bo hp 30|pc Cy hp 30|pc Di hp 30|npc Orc x3 hp 40 armor 12"
# A line that starts with ! only sets things up.
EVERY_ROLL = {
    "graded": """ash athletics|party perception adv +1d4|ash stealth vs orc perception|hide ash =40|move ash 30ft =40
        search orc ash|talk ash orc-1 appeal|!challenge Lock 4|attempt ash lock athletics|investigate ash research salt
        ask ash insight q1|detect ash|ritual ash force|!afflict bo poison Venom|treat ash bo venom force
        recover bo venom|!npc Cart vehicle|mend ash cart|!journey Far 50mi|!map off|navigate ash|forage ash force
        !weather bad|shelter ash bo force|march|camp|fight|strike orc-1 ash +4|hurt party 2d6 save|!set cy dying
        death-save cy|stabilize ash cy""",
    "classic": """talk ash orc-1 bluff|!trap Pit dc5 dc15 reflex dc14 1d6|look ash pit 20|disarm ash pit force
        spring pit party force|fight|!npc Imp|fight join imp|!set orc-1 hp 200|!hurt orc-1 60|massive-damage orc-1
        !power imp Sting +4 1d4+1 piercing 1d6 fire|!set ash armor 12|use imp sting on ash
        !power imp Gas fortitude dc12 half 2d6 acid|use imp gas on party
        ash climb aid bo,cy""",
    "fifth": """!power orc-1 Roar wis-save dc30 frightened save-ends recharge5|use orc-1 roar on bo|recharge orc-1 roar
        shake-off bo frightened|cast ash bless on bo|concentration ash dc10""",
}


def at_1366_by_740(gm):
    gm.window.showNormal()
    gm.window.resize(1366, 740)
    gm.settle()


def in_sight(gm, kind):
    return [each for each in gm.visible(kind, gm.window) if not each.visibleRegion().isEmpty()]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_first_screen_has_few_controls_a_large_plot_and_little_that_scrolls(gm, rules):
    gm.open_sample(rules)
    at_1366_by_740(gm)
    controls = in_sight(gm, QAbstractButton) + in_sight(gm, QComboBox) + in_sight(gm, QLineEdit)
    controls = [each for each in controls if not isinstance(each.parent(), QComboBox | QLineEdit)]
    assert len(controls) <= 50, [each.accessibleName() for each in controls]

    plot = gm.window.docks["odds"].panel.chart.plot
    assert plot.viewport().visibleRegion().boundingRect().contains(plot.area.toRect())
    assert plot.area.height() >= 140

    for name, dock in gm.window.docks.items():
        if dock.is_open:
            assert all(stop.accessibleName() for stop in tab_stops(dock.title_bar, dock.panel)), name
            for area in gm.visible(QAbstractScrollArea, dock):
                assert area.horizontalScrollBar().maximum() == 0, name
                assert area.verticalScrollBar().maximum() == 0 or name in ("room", "log"), name


def test_no_dock_and_no_roll_button_moves_for_any_kind_of_roll(gm):
    """The one thing that may change is which tracker is open, within the trackers' own column."""

    def places():
        docks = {name: dock.geometry() for name, dock in gm.window.docks.items() if dock.in_front}
        button = gm.named("Roll", "roller")
        return docks, QRect(button.mapTo(gm.window, QPoint()), button.size())

    def assert_still(what):
        docks, button = places()
        opened = next(name for name in TRACKERS if gm.window.docks[name].is_open)
        assert (docks, button) == with_open.setdefault(opened, (docks, button)), what
        assert button == first_button, what
        assert all(docks[name] == first_docks[name] for name in docks if name not in TRACKERS), what

    played = set()
    for rules, script in EVERY_ROLL.items():
        gm.begin(rules.title(), *PARTY.split("|"))
        at_1366_by_740(gm)
        with_open = {}
        first_docks, first_button = places()
        session = gm.window.session
        loose = {"damage": RollDamage((gm.who("Ash").id,), "2d6"), "free dice": ThrowDice("2d6")}
        loose["creatures"] = AddRolledCreatures(Kind("Eel"), "1d2")
        loose["table"] = RollTable(RandomTable("Omens", "d6", (TableRow(1, 2, "Rain"), TableRow(4, 6, "Sun"))), 0)
        for text in [each.strip() for row in script.splitlines() for each in row.split("|")] + list(loose):
            if text.startswith("!"):
                gm.given(text[1:])
                continue
            roll = loose.get(text) or understand(text, gm.campaign, session.game.library).meaning
            session.load(roll)
            gm.settle()
            assert_still(f"loading {text}")
            session.play(roll, force=True)
            gm.settle()
            assert_still(f"making {text}")
            played.add(type(roll))
    assert played >= {kind for kind in get_args(AnyRequest) if issubclass(kind, Rolling)}
