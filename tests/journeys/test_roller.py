"""The tray and the answer card. Totals are worked out by hand from the sheets below."""

import pytest

from gmscreen.features.checks.check import RollCheck
from ui.widgets.dice import DiceBox

PARTY = ("pc Ann climb +4 swim +0", "pc Bo climb +2 swim +6", "pc Cy climb +0", "pc Dee climb +1")


@pytest.fixture
def table(gm):
    gm.begin("Classic", *PARTY, "npc Guard spot +3", "difficulty dc15")
    return gm


def rolled(gm):
    return [(roll.who.name, roll.skill, roll.total, roll.succeeded) for roll in gm.last.rollers]


def answer(gm):
    return gm.text(gm.window.answer)


def climb(gm, who):
    gm.click(who, "roller")
    gm.click("Climb", "roller")


def set_dc(gm, text):
    gm.press(gm.named("Target", "roller"))
    gm.type(f"{text}\n")


def oppose_with_the_guard(gm):
    gm.click("vs…", "roller")
    gm.click("Guard")
    gm.pick("Their skill", "Spot")
    gm.click("Set")


def test_a_common_check_is_three_clicks(table):
    table.click("Bo", "roller")
    table.click("Swim", "roller")
    table.click("Roll", table.window.tray)
    (roll,) = table.last.rollers
    assert (roll.who.name, roll.skill, roll.total) == ("Bo", "Swim", roll.kept + 6)


def test_a_partys_check_is_one_click_and_its_faces_in_seating_order(table):
    table.click("All: Spot", "roller")
    table.type("14 9 17 3\n")
    assert [(name, total) for name, _, total, _ in rolled(table)] == [("Ann", 14), ("Bo", 9), ("Cy", 17), ("Dee", 3)]
    tiles = [(tile.who.text(), tile.figure.text()) for tile in table.window.answer.tiles.views if tile.isVisible()]
    assert tiles == [("Ann", "14"), ("Bo", "9"), ("Cy", "17"), ("Dee", "3")]
    assert "1 of 4 succeed" in answer(table)


def test_a_face_too_many_is_refused(table):
    table.click("All: Spot", "roller")
    entries = table.game.entries
    table.type("14 9 17 1 2\n")
    assert table.game.entries == entries
    assert table.window.tray.notice.isVisible()


def test_a_called_total_has_nothing_added(table):
    climb(table, "Ann")
    table.type("=13\n")
    assert rolled(table) == [("Ann", "Climb", 13, False)]


def test_the_tray_names_the_skill_once_and_the_face_that_is_needed(table):
    climb(table, "Ann")
    tray = table.window.tray
    assert (tray.title.text(), tray.detail.text()) == ("Ann rolls Climb", "+4 · DC 15")
    assert table.named("Dice of Ann", tray).placeholderText().startswith("needs 11 ")
    table.type("10\n")
    assert rolled(table) == [("Ann", "Climb", 14, False)]
    table.type("11\n")
    assert rolled(table) == [("Ann", "Climb", 15, True)]


def test_helpers_have_their_boxes_after_the_leaders(table):
    climb(table, "Ann")
    table.click("Aid…", "roller")
    table.click("Bo")
    table.click("Cy")
    table.click("Set")
    table.type("9 8 9\n")  # Bo's 10 helps, and Cy's 9 does not.
    assert rolled(table) == [("Ann", "Climb", 15, True)]
    assert "helped by Bo (10) and Cy (9)" in answer(table)


def test_a_die_typed_after_setting_an_opponent_is_rolled(table):
    climb(table, "Ann")
    oppose_with_the_guard(table)
    table.type("12 15\n")
    assert rolled(table) == [("Ann", "Climb", 16, False)]
    assert "Outdone by Guard" in answer(table) and "against Guard (18)" in answer(table)


def test_a_party_against_an_opponent_is_all_in_view(table):
    climb(table, "Party")
    oppose_with_the_guard(table)
    table.type("14 9 17 3 10\n")
    assert [(total, won) for _, _, total, won in rolled(table)] == [(18, True), (11, False), (17, True), (4, False)]
    assert table.window.answer.scroller.verticalScrollBar().maximum() == 0
    assert answer(table).count("Outdone by Guard") == 2


def test_enter_sets_only_the_opponents_who_are_ticked(table):
    table.given("npc Rat x3")
    table.click("vs…", "roller")
    table.click("Guard")
    table.keys("Return")
    table.type("12\n")
    assert [roll.who.name for roll in table.last.rolls] == ["Ann", "Guard"]


def test_an_opponent_is_left_behind_with_his_scene(table):
    climb(table, "Ann")
    oppose_with_the_guard(table)
    table.given("scene Cellar")
    assert [box.accessibleName() for box in table.visible(DiceBox, table.window.tray)] == ["Dice of Ann"]
    table.type("12\n")
    assert [roll.who.name for roll in table.last.rolls] == ["Ann"]


def test_what_the_rules_forbid_is_said_and_overruled_before_the_die(table):
    table.pick("Skill", "Disable Device", "roller")
    tray = table.window.tray
    assert "train" in tray.objection.text()
    table.click("Overrule", tray)
    table.type("16\n")
    assert rolled(table) == [("Ann", "Disable Device", 16, True)]
    assert table.game.last_step().step.force


def test_each_of_several_skills_has_its_own_dc(table):
    climb(table, "Party")
    table.click("or…", "roller")
    table.press(table.window.docks["roller"].panel.ways[1].target.field)
    table.type("17\n")
    table.type("11 11 11 11\n")  # Only Bo does better by swimming: she needs 11 for it, and 13 to climb.
    assert [(roll.skill, roll.target, roll.total) for roll in table.last.rollers] == [
        ("Climb", "DC 15", 15),
        ("Swim", "DC 17", 17),
        ("Climb", "DC 15", 11),
        ("Climb", "DC 15", 12),
    ]


@pytest.mark.parametrize(
    ("rule", "faces", "headline"),
    [
        ("One success", "20 2 2 2", "The group succeeds"),
        ("One success", "2 2 2 2", "The group fails"),
        ("Half", "20 20 2 2", "The group succeeds"),
        ("Half", "20 2 2 2", "The group fails"),
        ("All must", "20 20 20 20", "The group succeeds"),
        ("All must", "20 20 20 2", "The group fails"),
    ],
)
def test_a_group_is_judged_as_a_whole(table, rule, faces, headline):
    climb(table, "Party")
    table.click("Each for herself", "roller")
    table.menu(rule)
    table.type(f"{faces}\n")
    assert table.window.answer.headline.text().startswith(headline)


def test_a_groups_answer_gives_each_outcome_one_line(table):
    table.given("prepare Wall climb dc15", "outcome wall failure A splash.", "outcome wall success Over it.")
    table.click("Party", "roller")
    table.click("★ Wall", "roller")
    table.type("14 9 17 10\n")
    assert table.window.answer.told_of_group.text().splitlines() == ["Success: Over it.", "Failure: A splash."]


def test_a_failure_offers_who_else_may_try(table):
    climb(table, "Cy")
    table.type("12\n")
    table.click("Ann tries · 50%", table.window.answer)
    table.type("12\n")
    assert rolled(table) == [("Ann", "Climb", 16, True)]


def test_a_die_goes_to_the_check_that_was_set_up_last(table):
    table.click("Sneak", table.window.top)
    climb(table, "Ann")
    table.click("+2", table.window.tray)
    table.type("14\n")
    assert rolled(table) == [("Ann", "Climb", 20, True)]
    assert not table.hiding("Ann")


def test_a_die_typed_after_picking_a_skill_from_the_list_is_rolled(table):
    table.pick("Skill", "Jump", "roller")
    table.type("12\n")
    assert rolled(table) == [("Ann", "Jump", 12, False)]


def test_a_prepared_check_takes_each_rollers_best_skill_and_all_are_offered(table):
    table.given(*(f"prepare {name} climb swim dc15" for name in ("Moat", "Wall", "Well", "Weir", "Roof")))
    assert table.text("roller").count("★") == 5
    table.click("★ Moat", "roller")
    table.click("Bo", "roller")
    table.type("10\n")
    assert rolled(table) == [("Bo", "Swim", 16, True)]


def test_a_dc_is_typed_in_its_box(table):
    climb(table, "Ann")
    set_dc(table, "18")
    table.type("13\n")
    assert [(roll.target, roll.total, roll.succeeded) for roll in table.last.rollers] == [("DC 18", 17, False)]


def test_taking_is_offered_on_a_check_and_not_on_a_save(gm):
    gm.begin("Classic", "pc Pim")
    gm.keys("Ctrl+3")
    gm.click("Options", "odds")
    chart = gm.window.docks["odds"].panel.chart
    for skill, is_offered in (("Search", True), ("Reflex", False)):
        gm.window.session.load(RollCheck((gm.who("Pim").id,), skill))
        gm.settle()
        assert ["Take 10" in gm.text("tray"), "Take 20" in gm.text("tray")] == [is_offered, is_offered]
        assert ("Take 10" in dict(chart.figure.series)) == is_offered
