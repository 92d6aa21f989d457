"""Entering the party, and changing several NPCs together."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from ui.widgets.grid import Grid
from ui.widgets.roster import Roster

SHIFT = Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier


def type_with_tabs(gm, text):
    first, *others = text.split("\t")
    gm.type(first)
    for part in others:
        QTest.keyClick(gm.focus(), Qt.Key.Key_Tab)
        gm.type(part)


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


@pytest.mark.parametrize(
    ("rules", "typed", "totals"),
    [
        (
            "Classic",
            "Open Lock 10 Sleight of Hand: 2 ranks, craft (basket weaving) 3",
            {"Open Lock": 10, "Sleight of Hand": 2, "Craft (basket weaving)": 3},
        ),
        (
            "Graded",
            "Sleight of Hand trained handle a a ste +7",
            {"Sleight of Hand": 4, "Handle Animal": 2, "Stealth": 7},
        ),
        (
            "Fifth",
            "Sleight of Hand trained, animal h e, dex save p",
            {"Sleight of Hand": 2, "Animal Handling": 4, "Dexterity save": 2},
        ),
    ],
)
def test_skills_are_typed_as_a_paper_sheet_has_them(gm, rules, typed, totals):
    gm.begin(rules)
    gm.click("Add a PC", "cast")
    gm.fill(Name="Ash", Skills=typed)
    assert {skill: gm.campaign.modifier(gm.who("Ash"), skill) for skill in totals} == totals


@pytest.mark.parametrize(
    ("rules", "rank", "total"), [("Classic", "4 ranks", 7), ("Graded", "Trained", 7), ("Fifth", "Proficient", 5)]
)
def test_a_pc_is_entered_by_mouse_alone(gm, rules, rank, total):
    gm.begin(rules)
    gm.click("Add to the cast", "cast")
    gm.menu("Add a PC")
    gm.press(gm.named(gm.campaign.rules.ability_names["dex"]).findChild(QToolButton))
    gm.menu("16")
    for skill, value in (("Stealth", rank), ("Sleight of Hand", rank), ("Stealth", "Clear")):
        gm.cell(skill, skill)
        gm.menu(value)
    gm.click("Close")
    assert "This PC has not been added yet." in gm.text()
    gm.click("Add")
    assert list(gm.who("Hero").sheet.skills) == ["Sleight of Hand"]
    assert gm.campaign.modifier(gm.who("Hero"), "Sleight of Hand") == total


def test_tab_in_the_sheet_stops_only_where_typing_counts(gm):
    gm.begin("Graded", "pc Ash")
    gm.row_menu("Ash", "Open the sheet")
    assert "Fatigue" not in gm.text()
    gm.enter("Strength", "")
    type_with_tabs(gm, "8\t9\t11\t12\t13\t14\t2\t25\t")
    sheet = gm.who("Ash").sheet
    assert list(sheet.abilities.values()) == [8, 9, 11, 12, 13, 14]
    assert (sheet.number("quest"), sheet.speed) == (2, 25)
    gm.visible(Grid)[0].setFocus(Qt.FocusReason.TabFocusReason)
    type_with_tabs(gm, "t\t3\t")
    (training,) = gm.who("Ash").sheet.skills.values()
    assert (training.rank.lower(), training.other) == ("trained", 3)
    gm.click("Health and defences")
    gm.enter("Hit points", "24\n")
    assert gm.who("Ash").sheet.number("hp") == 24
    assert "Fatigue" in gm.text()


def test_the_sheet_is_filled_in_by_mouse(gm):
    gm.begin("Classic", "pc Ash")
    gm.row_menu("Ash", "Open the sheet")
    gm.pick("Race", "Gnome")
    gm.press(gm.named("Armor penalty").findChild(QToolButton))
    gm.menu("3")
    for sign in "+++−":
        gm.cell("Climb", sign)
    gm.click("Construct")
    ash = gm.who("Ash")
    assert (ash.sheet.size, ash.construct, gm.campaign.modifier(ash, "Climb")) == ("Small", True, 2 - 3)
    gm.click("Add a conditional bonus")
    gm.fill(Only_if="gems")
    gm.click("Bonuses and effects")
    gm.cell("Appraise +2 if gems", "✕")
    assert not gm.who("Ash").sheet.conditionals


def test_the_numbers_for_fights_come_last(gm):
    gm.begin("Graded")
    gm.keys("Ctrl+Shift+P")
    type_with_tabs(gm, "Ash\t\t\t14\t16\t12\t10\t13\t8\tste t\t24\t15\n")
    assert [gm.who("Ash").sheet.number(field) for field in ("hp", "armor")] == [24, 15]


def test_an_npc_is_added_copied_seated_and_brought_back(gm):
    gm.begin("Fifth", "pc Ash")
    gm.click("Add to the cast", "cast")
    gm.menu("Add an NPC")
    gm.click("A vehicle")
    gm.fill(Name="Cart", Hit_points="30")
    gm.row_menu("Cart", "Duplicate")
    gm.row_menu("Cart", "Seating", "Move down")
    assert [(npc.name, npc.vehicle) for npc in gm.campaign.npcs_here] == [("Cart 2", True), ("Cart", True)]
    gm.row_menu("Cart 2", "Take out of the scene")
    gm.panel_menu("cast", "Bring an NPC", "Cart 2")
    assert [npc.name for npc in gm.campaign.npcs_here] == ["Cart", "Cart 2"]


def test_rows_hold_still_as_badges_come_and_show_ac_in_a_fight(gm):
    gm.begin("Fifth", "pc Ash hp 20 armor 17", "pc Bo", "npc Guard x3")
    (roster,) = gm.visible(Roster, "cast")
    indexes = [roster.members.index(row) for row in range(len(roster.members.rows))]
    before = [roster.row_box(index) for index in indexes]
    gm.given("hurt ash 5", *(f"condition ash {name}" for name in ("prone", "poisoned", "deafened", "charmed")))
    assert [roster.row_box(index) for index in indexes] == before
    pills = roster.row_layout(indexes[1]).pills
    assert pills[-1].text == f"{5 - len(pills)} more"
    assert all(before[1].contains(pill.box) for pill in pills)
    assert (roster.members.rows[1].health, roster.members.rows[1].figure) == (0.75, "5")  # Poison hampers Perception.
    gm.given("fight")
    assert [row.figure for row in roster.members.rows[:3]] == ["AC", "17", "–"]


def test_eight_pcs_and_twelve_npcs_need_no_scrolling(gm):
    gm.window.resize(1366, 740)
    gm.begin("Graded", *(f"pc Hero{letter}" for letter in "abcdefgh"), 'npc "Kobold guard" x12')
    assert gm.visible(Roster, "cast")[0].verticalScrollBar().maximum() == 0


def test_several_npcs_are_selected_and_changed_in_one_step(gm):
    gm.begin("Classic", "pc Ash", "npc Guard x3", "npc Cook")
    gm.select("Guard 1")
    gm.select("Cook", SHIFT)
    gm.select("Guard 2", CONTROL)
    assert selected(gm) == ["Guard 1", "Guard 3", "Cook"]
    gm.row_menu("Cook", "Attitude", "Hostile")
    assert [npc.standing.attitude for npc in gm.campaign.npcs_here] == ["Hostile", None, "Hostile", "Hostile"]
    gm.keys("Ctrl+Z")
    assert not any(npc.standing.attitude for npc in gm.campaign.npcs_here)

    gm.panel_menu("cast", "Select", "Every Guard")
    gm.panel_menu("cast", "The 3 selected", "Set skills")
    gm.fill(Distance="45", Skills="spot +7")
    assert [gm.campaign.passive(npc, "Spot") for npc in gm.campaign.npcs_here] == [17, 17, 17, 10]
    assert [gm.campaign.position(npc).distance for npc in gm.campaign.npcs_here[:3]] == [45, 45, 45]
    gm.row_menu("Guard 1", "lasting effect")
    gm.keys("Return")
    assert [len(npc.effects) for npc in gm.campaign.npcs_here] == [1, 1, 1, 0]

    gm.select("Here")
    gm.row_menu("Cook", "Traits", "Distracted")
    assert all(npc.distracted for npc in gm.campaign.npcs_here)
    gm.select("Ash")
    gm.row_menu("Cook", "Add to the selection")
    assert selected(gm) == ["Ash", "Cook"]


def test_several_are_selected_by_keyboard(gm):
    gm.begin("Classic", "pc Ash", "npc Guard x3")
    gm.visible(Roster, "cast")[0].setFocus()
    gm.keys("Down", "Shift+Down")
    assert selected(gm) == ["Guard 1", "Guard 2"]
    gm.keys("Ctrl+A")
    assert selected(gm) == ["Guard 1", "Guard 2", "Guard 3"]
    gm.keys("Right")
    gm.menu("Away")
    assert all(npc.away for npc in gm.campaign.npcs_here)


def test_a_digit_typed_in_the_list_is_a_die(gm):
    gm.begin("Classic", "pc Ash", 'npc "1st Mate"')
    gm.select("Ash")
    gm.visible(Roster, "cast")[0].setFocus()
    gm.type("14\n")
    assert selected(gm) == ["Ash"]
    assert gm.last.rolls[0].total == 14
