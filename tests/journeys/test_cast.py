"""Entering the party, and changing several NPCs together."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from ui import theme
from ui.charts import ticks
from ui.widgets.roster import Roster

SHIFT = Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier
PLAIN = Qt.KeyboardModifier.NoModifier


def type_with_tabs(gm, text):
    first, *others = text.split("\t")
    gm.type(first)
    for part in others:
        QTest.keyClick(gm.focus(), Qt.Key.Key_Tab)
        gm.type(part)


def click_row(gm, name, held=PLAIN):
    roster = gm.visible(Roster, "cast")[0]
    index = roster.members.index([member.name for member in roster.members.rows].index(name))
    gm.press(roster.viewport(), roster.visualRect(index).center(), held)


def selected(gm):
    return [who.name for who in gm.window.session.selected]


@pytest.mark.parametrize(
    ("rules", "keys", "skill", "total"),
    [
        # 4 ranks, +2 for a Strength of 14, and -2 for armor.
        ("Classic", "Ash\thum\t2\t\t14\t16\t12\t10\t13\t8\tclimb 4 spot 4 lis 2 ste 4 jump 1\n", "Climb", 4),
        ("Graded", "Ash\t\t\t14\t16\t12\t10\t13\t8\tste t perc t ath +5 surv t\n", "Athletics", 5),
    ],
)
def test_a_pc_is_entered_by_keyboard_in_one_step(gm, rules, keys, skill, total):
    gm.begin(rules)
    gm.keys("Ctrl+Shift+P")
    type_with_tabs(gm, keys)
    ash = gm.who("Ash")
    assert len(keys) <= 65
    assert list(ash.sheet.abilities.values()) == [14, 16, 12, 10, 13, 8]
    assert gm.campaign.modifier(ash, skill) == total
    gm.type("Bree\n")
    assert gm.who("Bree").sheet.skills == {}
    gm.type("\n")
    assert gm.side is None
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert not gm.campaign.cast


def test_a_slip_keeps_what_was_typed_and_goes_to_its_box(gm):
    gm.begin("Graded")
    gm.keys("Ctrl+Shift+P")
    type_with_tabs(gm, "Ash\t\t\t1x\t16\n")
    assert not gm.campaign.cast
    assert gm.focus().accessibleName() == "Strength"
    gm.keys("Backspace")
    gm.type("4\n")
    assert gm.who("Ash").sheet.abilities == {"str": 14, "dex": 16}


def test_tab_in_the_sheet_stops_only_where_typing_counts(gm):
    gm.begin("Graded", "pc Ash")
    gm.click("Sheet", "cast")
    assert "Fatigue" not in gm.text()
    gm.cell("10", 0)
    type_with_tabs(gm, "8\t9\t11\t12\t13\t14\t2\t25\t")
    sheet = gm.who("Ash").sheet
    assert list(sheet.abilities.values()) == [8, 9, 11, 12, 13, 14]
    assert (sheet.number("quest"), sheet.speed) == (2, 25)
    gm.named("Skills").setFocus(Qt.FocusReason.TabFocusReason)
    type_with_tabs(gm, "t\t3\t")
    (training,) = gm.who("Ash").sheet.skills.values()
    assert (training.rank.lower(), training.other) == ("trained", 3)
    gm.click("Health")
    assert "Fatigue" in gm.text()


def test_the_numbers_for_fights_come_last_and_show_only_when_wanted(gm):
    gm.begin("Graded")
    gm.keys("Ctrl+Shift+P")
    gm.named("Hit points").setFocus()
    QTest.keyClick(gm.focus(), Qt.Key.Key_Tab)
    assert gm.focus().accessibleName() == "Armor class"
    gm.named("Name").setFocus()
    type_with_tabs(gm, "Ash\t\t\t14\t16\t12\t10\t13\t8\tste t\t24\n")
    assert gm.who("Ash").sheet.number("hp") == 24
    gm.type("\n")
    gm.click("Sheet", "cast")
    assert "Hit points" in gm.text()
    assert "Armor class" not in gm.text()
    gm.click("Fight")
    assert "Armor class" in gm.text()


def test_several_npcs_are_selected_and_changed_in_one_step(gm):
    gm.begin("Classic", "pc Ash", "npc Guard x3", "npc Cook")
    click_row(gm, "Guard 1")
    click_row(gm, "Cook", SHIFT)
    click_row(gm, "Guard 2", CONTROL)
    assert selected(gm) == ["Guard 1", "Guard 3", "Cook"]
    gm.click("All Hostile", "cast")
    assert [npc.standing.attitude for npc in gm.campaign.npcs_here] == ["Hostile", None, "Hostile", "Hostile"]
    gm.keys("Ctrl+Z")
    assert not any(npc.standing.attitude for npc in gm.campaign.npcs_here)

    gm.click("More…", "cast")
    gm.menu("Select every Guard")
    gm.click("These 3…", "cast")
    gm.menu("Distance")
    gm.fill(Distance="45", Skills="spot +7")
    assert [gm.campaign.passive(npc, "Spot") for npc in gm.campaign.npcs_here] == [17, 17, 17, 10]
    assert [gm.campaign.position(npc).distance for npc in gm.campaign.npcs_here[:3]] == [45, 45, 45]
    gm.click("These 3…", "cast")
    gm.menu("lasting effect")
    gm.keys("Return")
    assert [len(npc.effects) for npc in gm.campaign.npcs_here] == [1, 1, 1, 0]

    click_row(gm, "In this scene")
    gm.click("These 4…", "cast")
    gm.menu("Traits")
    gm.menu("Distracted")
    assert all(npc.distracted for npc in gm.campaign.npcs_here)


def test_several_are_selected_by_keyboard(gm):
    gm.begin("Classic", "pc Ash", "npc Guard x3")
    gm.visible(Roster, "cast")[0].setFocus()
    gm.keys("Down", "Shift+Down")
    assert selected(gm) == ["Guard 1", "Guard 2"]
    gm.keys("Ctrl+A")
    assert selected(gm) == ["Guard 1", "Guard 2", "Guard 3"]


@pytest.mark.parametrize("width", [120, 300, 900])
def test_names_on_an_axis_are_whole_and_apart(gm, width):
    metrics = QFontMetrics(theme.font())
    shown = ticks.level([f"Cult guard {number}" for number in range(1, 13)], metrics, width)
    assert shown
    edge = 0
    for tick in shown:
        assert tick.label.lower().endswith(f"guard {tick.place + 1}")
        middle = (tick.place + 0.5) * width / 12
        assert middle - metrics.horizontalAdvance(tick.label) / 2 >= edge
        edge = middle + metrics.horizontalAdvance(tick.label) / 2
    assert edge <= width


def test_the_column_for_all_opponents_keeps_its_label(gm):
    labels = [*(f"Cult guard {number}" for number in range(1, 11)), "All of them"]
    assert ticks.level(labels, QFontMetrics(theme.font()), 290)[-1] == (10, "All")


def test_a_digit_typed_in_the_list_is_a_die(gm):
    gm.begin("Classic", "pc Ash", 'npc "1st Mate"')
    click_row(gm, "Ash")
    gm.visible(Roster, "cast")[0].setFocus()
    gm.type("14\n")
    assert selected(gm) == ["Ash"]
    assert gm.last.rolls[0].total == 14
