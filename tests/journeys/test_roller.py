"""The Skill roller and the log's answer. Totals are worked out by hand from the sheets below."""

import pytest
from PySide6.QtWidgets import QToolButton

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.wounds import SaveForHalf
from gmscreen.features.checks.check import RollCheck, pickpocketing
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.travel.camp import Camp
from gmscreen.rules.health import DAMAGE_TAKEN
from ui.widgets.buttons import Button
from ui.widgets.dice import DiceBox, WantedDice

PARTY = ("pc Ann climb +4 swim +0", "pc Bo climb +2 swim +6", "pc Cy climb +0", "pc Dee climb +1")
MORE_PCS = ("pc Evander-the-Unready", "pc Fay", "pc Gus", "pc Hal")


@pytest.fixture
def table(gm):
    gm.begin("Classic", *PARTY, "npc Guard spot +3", "difficulty dc15")
    return gm


def roller(gm):
    return gm.window.docks["roller"].panel


def answer(gm):
    return gm.window.docks["log"].panel.answer


def rolled(gm):
    return [(roll.who.name, roll.skill, roll.total, roll.succeeded) for roll in gm.last.rollers]


def tiles(gm):
    return [view.tile for view in answer(gm).tiles.views if view.isVisible()]


def boxes(gm):
    return gm.visible(DiceBox, "roller")


def oppose_with_the_guard(gm):
    gm.panel_menu("roller", "Against an opponent")
    gm.click("Guard")
    gm.pick("Their skill", "Spot")
    gm.click("Set")


def start(gm, request):
    gm.window.session.start(request)
    gm.settle()


def test_a_common_check_is_three_clicks(table):
    table.select("Bo")
    table.click("Swim", "roller")
    table.click("Roll", "roller")
    (roll,) = table.last.rollers
    assert (roll.who.name, roll.skill, roll.total) == ("Bo", "Swim", roll.kept + 6)


def test_a_skill_is_typed_where_the_die_is(table):
    table.type("ju\n12\n")
    assert rolled(table) == [("Ann", "Jump", 12, False)]


def test_a_partys_faces_go_in_seating_order_and_one_too_many_is_refused(table):
    table.pick("Skill", "Party: Spot", "roller")
    table.type("14 9 17 1 2\n")
    assert not table.last.rolls and roller(table).notice.isVisible()
    table.keys("Escape")
    table.type("14 99 17 3\n")
    assert not table.last.rolls
    table.type("9\n")  # The keyboard is in the faulty box.
    assert [(tile.who, tile.figure, tile.tone == "failure") for tile in tiles(table)] == [
        ("Ann", "14", True),
        ("Bo", "9", True),
        ("Cy", "17", False),
        ("Dee", "3", True),
    ]
    assert "1 of 4 succeed" in table.text("log")


def test_the_box_says_whether_it_wants_a_face_or_a_total(table):
    table.check("Ann", "Climb")
    (box,) = boxes(table)
    assert "d20" in box.placeholderText() and "Needs 11" in box.placeholderText()
    table.type("11\n")
    assert "Ann: 11 on the die + Climb 4, against DC 15" in table.text("log")
    table.type("=13\n")
    assert rolled(table) == [("Ann", "Climb", 13, False)]
    table.panel_menu("roller", "Real dice", "Type totals")
    assert "total" in box.placeholderText()
    table.type("23\n")
    assert rolled(table) == [("Ann", "Climb", 23, True)]


def test_helpers_have_their_boxes_after_the_leaders(table):
    table.check("Ann", "Climb")
    table.panel_menu("roller", "Aid another")
    table.click("Bo")
    table.click("Cy")
    table.click("Set")
    table.type("9 8 9\n")  # Bo's 10 helps, and Cy's 9 does not.
    assert rolled(table) == [("Ann", "Climb", 15, True)]
    assert "helped by Bo (10) · no help from Cy (9)" in table.text("log")


def test_an_opponent_has_a_box_and_is_left_behind_with_the_scene(table):
    table.check("Ann", "Climb")
    oppose_with_the_guard(table)
    table.type("12 15\n")
    assert rolled(table) == [("Ann", "Climb", 16, False)]
    assert "against Guard (18)" in table.text("log")
    table.given("scene Cellar")
    assert [box.accessibleName() for box in boxes(table)] == ["Dice of Ann"]


def test_a_party_against_an_opponent_is_all_in_view(table):
    table.check("Party", "Climb")
    oppose_with_the_guard(table)
    table.type("14 9 17 3 10\n")
    assert [(total, won) for _, _, total, won in rolled(table)] == [(18, True), (11, False), (17, True), (4, False)]
    assert answer(table).scroller.verticalScrollBar().maximum() == 0


def test_enter_sets_only_the_opponents_who_are_ticked(table):
    table.given("npc Rat x3")
    table.panel_menu("roller", "Against an opponent")
    table.click("Guard")
    table.keys("Return")
    table.type("12\n")
    assert [roll.who.name for roll in table.last.rolls] == ["Ann", "Guard"]


def test_what_the_rules_forbid_is_said_and_overruled_before_the_die(table):
    table.check("Ann", "Disable Device")
    assert "train" in table.text("roller")
    table.click("Overrule", "roller")
    table.type("16\n")
    assert rolled(table) == [("Ann", "Disable Device", 16, True)]
    assert table.game.last_step().step.force


def test_a_forbidden_roll_offers_its_remedy(gm):
    gm.begin("Fifth", "pc Ann hp 5", "pc Bo", "hurt ann 5")
    before = roller(gm).button.geometry()
    gm.window.session.load(Camp())
    gm.settle()
    assert roller(gm).button.geometry() == before
    gm.click("Roll the saves to the end", "roller")
    assert not gm.who("Ann").health.dying


def test_another_skill_is_asked_for_and_has_its_own_dc(table):
    table.check("Party", "Climb")
    table.panel_menu("roller", "The task", "Another skill")
    assert table.window.session.check.others == ()
    table.pick("Skill", "Swim")
    table.fill(Target="17")
    table.type("11 11 11 11\n")  # Only Bo does better by swimming, which needs 11 where climbing needs 13.
    assert [(roll.skill, roll.target, roll.total) for roll in table.last.rollers] == [
        ("Climb", "DC 15", 15),
        ("Swim", "DC 17", 17),
        ("Climb", "DC 15", 11),
        ("Climb", "DC 15", 12),
    ]


def test_a_harder_task_does_not_follow_to_another_pc_or_skill(table):
    target = table.named("Target", "roller")
    for change in (lambda: table.select("Bo"), lambda: table.click("Swim", "roller")):
        table.panel_menu("roller", "The task", "Harder")
        assert target.text() == "17" and "DC +2" in table.text("roller")
        change()
        assert target.text() == "15" and "DC +2" not in table.text("roller")


def test_a_group_is_judged_as_a_whole(table):
    table.check("Party", "Climb")
    for rule, enough, too_few in (
        ("One success", "20 2 2 2", "2 2 2 2"),
        ("Half", "20 20 2 2", "20 2 2 2"),
        ("All must", "20 20 20 20", "20 20 20 2"),
    ):
        table.panel_menu("roller", "How a group is judged", rule)
        for faces, headline in ((enough, "The group succeeds"), (too_few, "The group fails")):
            table.type(f"{faces}\n")
            assert answer(table).headline.text().startswith(headline)


def test_a_prepared_check_takes_each_rollers_best_skill_and_tells_each_outcome_once(table):
    table.given("prepare Wall climb swim dc15", "outcome wall failure A splash.", "outcome wall success Over it.")
    table.check("Party", "Prepared: Wall")
    table.type("14 9 17 10\n")
    assert rolled(table)[1] == ("Bo", "Swim", 15, True)
    assert answer(table).told.text().splitlines() == ["Success: Over it.", "Failure: A splash."]


def test_a_failure_offers_who_else_may_try(table):
    table.check("Cy", "Climb")
    table.type("12\n")
    table.click("Ann tries · 50%", "log")
    table.type("12\n")
    assert rolled(table) == [("Ann", "Climb", 16, True)]


def test_a_die_goes_to_the_check_that_was_set_up_last(table):
    table.keys("F3")
    table.check("Ann", "Climb")
    for option in ("+2", "+2", "−2"):
        table.click(option, "roller")
    table.type("14\n")
    assert rolled(table) == [("Ann", "Climb", 20, True)]
    assert not table.hiding("Ann")


def test_a_typed_dc_is_kept_among_the_recent_checks(table):
    table.check("Ann", "Climb")
    table.enter("Target", "18\n", "roller")
    table.type("13\n")
    table.check("Bo", "Spot")
    table.pick("Skill", "Again: Climb DC 18", "roller")
    table.type("15\n")
    assert [(roll.who.name, roll.target, roll.total) for roll in table.last.rollers] == [("Bo", "DC 18", 17)]


def test_taking_is_offered_on_a_check_and_not_on_a_save(table):
    for skill, is_offered in (("Search", True), ("Reflex", False)):
        table.check("Ann", skill)
        assert ["Take 10" in table.text("roller"), "Take 20" in table.text("roller")] == [is_offered, is_offered]


def test_loose_dice_take_real_faces_or_their_total(table):
    for typed, total in (("3 4", 8), ("11", 11)):
        start(table, RollDice("2d6+1"))
        table.type(f"{typed}\n")
        assert table.last.rolls[0].total == total
    table.click("Correct", "log")
    table.type("1 2\n")
    assert answer(table).figure.text() == "4"
    assert table.named("Dice of Ann", "roller")


def test_loose_dice_give_way_to_whoever_is_selected(table):
    start(table, RollDice("2d6"))
    table.select("Bo")
    assert table.named("Dice of Bo", "roller")


def test_a_save_for_half_names_its_dice_and_no_total_before_the_roll(table):
    start(table, SaveForHalf((table.who("Ann").id, table.who("Bo").id), "Reflex", "8d6"))
    assert roller(table).title.text() == "Save against 8d6 damage"
    table.type("18 2 21\n")
    assert [table.who(name).health.count(DAMAGE_TAKEN) for name in ("Ann", "Bo")] == [10, 21]


def test_an_edit_says_what_was_set(table):
    table.given("set cy dying")
    assert (answer(table).headline.text(), answer(table).told.text()) == ("Cy: dying", "")


def test_a_failed_theft_says_who_noticed(table):
    table.given("set ann sleight-of-hand +2")
    start(table, pickpocketing(table.campaign, table.who("Ann").id, table.who("Guard").id, is_aware=False))
    table.type("2\n")
    assert answer(table).headline.text() == "Guard notices"


def test_a_roll_is_made_with_the_pad_alone(table):
    table.check("Ann", "Climb")
    table.press(boxes(table)[0].findChild(QToolButton))
    table.click("12")
    assert rolled(table) == [("Ann", "Climb", 16, True)]


def test_a_crowds_boxes_are_all_in_view_and_roll_never_moves(table):
    def places():
        button = roller(table).button
        return button.mapToGlobal(button.rect().center()), button.size(), table.window.docks["odds"].geometry()

    def boxes_in_view():
        assert places() == before
        return sum(box.visibleRegion().boundingRect() == box.rect() for box in boxes(table))

    before = places()
    table.given(*MORE_PCS, *(f"npc {name}" for name in ("Orc", "Imp", "Ogre", "Wolf", "Hag")))
    table.check("Party", "Climb")
    assert boxes_in_view() == 8
    table.click("Options", "roller")
    table.menu("+2")
    table.type("1 2 3 4 5 6 7 8\n")
    assert [total for _, _, total, _ in rolled(table)] == [7, 6, 5, 7, 7, 8, 9, 10]
    assert answer(table).scroller.verticalScrollBar().maximum() == 0
    table.check("Ann", "Disable Device")
    assert boxes_in_view() == 1
    start(table, StartFight())
    assert boxes_in_view() == 14
    table.type("25 -1\n")
    fight = table.campaign.scene.fight
    assert [fight.fighter(table.who(name).id).initiative for name in ("Ann", "Bo")] == [25, -1]


def test_a_graded_answer_gives_the_three_thresholds(gm):
    assert "Click a check in the room’s text" in gm.text("log")
    gm.enter("Target", "1\n", "roller")
    gm.type("10\n")
    assert "10 on the die + Perception 4, against 8/12/19" in gm.text("log")


def test_a_hiders_answer_is_a_sentence(gm):
    gm.given("hide dara 15")
    assert "23 | Dara is hidden | 15 on the die + Stealth 8" in gm.text("log")


def test_a_number_typed_for_an_attack_is_the_armour_class(gm):
    start(gm, Attack(gm.who("Ash").id, "axe", 5, at=gm.who("Mastiff").id))
    gm.enter("Target", "14\n", "roller")
    gm.type("9\n")
    assert [(roll.target, roll.succeeded) for roll in gm.last.rollers] == [("AC 14", True)]


def test_a_death_save_takes_a_saves_options(gm):
    gm.begin("Fifth", "pc Ann hp 5", "pc Bo", "hurt ann 5")
    start(gm, DeathSave(gm.who("Ann").id))
    gm.click("Advantage", "roller")
    gm.panel_menu("roller", "Extra dice", "+1d4")
    gm.type("3 7 4\n")
    assert rolled(gm) == [("Ann", "Death save", 11, True)]


def test_an_empty_campaign_says_what_comes_next(gm):
    gm.begin("Classic")
    assert "add a PC" in gm.text("log")
    gm.given("pc Ann")
    assert "write the scene" in gm.text("log")


def test_the_log_is_searched_and_a_new_roll_brings_the_answer_back(table):
    table.given("ann climb 12", "bo swim 3", "cy spot 9")
    entries = table.window.docks["log"].panel.entries
    table.click("Search and filter", "log")
    table.type("rolls swim")
    assert [row.text for row in entries.rows] == ["Bo rolls Swim · Failure · 9"]
    table.click("Roll", "roller")
    assert answer(table).isVisible() and len(entries.rows) > 3


def open_the_targets(gm):
    gm.press(gm.named("Usual targets", "roller"))


def test_the_targets_list_makes_a_task_harder_or_a_contest(table):
    table.check("Ann", "Climb")
    open_the_targets(table)
    table.menu("Harder task")
    table.type("12\n")
    assert rolled(table) == [("Ann", "Climb", 16, False)]
    open_the_targets(table)
    table.menu("Against an opponent")
    table.click("Guard")
    table.pick("Their skill", "Spot")
    table.click("Set")
    table.click("vs Spot +3", "roller")
    assert table.side.windowTitle() == "Opposed roll"


def test_the_skills_list_marks_training_and_holds_still(table):
    def listed():
        skills = table.named("Skill", "roller")
        table.press(skills)
        model = skills.model()
        found = {
            skills.itemText(row): (skills.view().visualRect(model.index(row, 0)), model.item(row).font())
            for row in range(skills.count())
        }
        table.keys("Escape")
        return found

    table.given("pc Eve tumble 5")
    table.select("Eve")
    before = listed()
    assert before["Tumble +5"][1].bold() and not before["Tumble +5"][1].italic()
    assert before["Open Lock +0"][1].italic() and not before["Climb +0"][1].italic()
    table.given("eve climb 3", "eve swim 3", "eve jump 3")
    assert listed()["Tumble +5"] == before["Tumble +5"]


def test_options_that_do_not_fit_are_one_click_away_and_secret_stays(table):
    oppose_with_the_guard(table)
    table.panel_menu("roller", "The task", "Practically impossible")
    table.click("Overrule", "roller")
    table.click("Secret", "roller")
    assert table.window.session.roll.approach.secret
    table.panel_menu("roller", "Extra dice", "+1d4")
    table.panel_menu("roller", "Options", "Against Guard")
    table.panel_menu("roller", "Options", "Practically impossible")
    table.panel_menu("roller", "The task", "Roll it with Charisma")
    table.click("Options", "roller")
    table.menu("−2")
    assert [part.value for part in table.window.session.roll.approach.circumstances] == [-2]


def test_a_forbidden_take_20_goes_back_to_the_die(table):
    table.check("Ann", "Climb")
    table.click("Take 20", "roller")
    table.click("Throw the die instead", "roller")
    table.type("11\n")
    assert rolled(table) == [("Ann", "Climb", 15, True)]


def test_scores_are_compared_whatever_is_loaded(table):
    table.given("pc Ox str 18")
    table.select("Ann")
    table.panel_menu("roller", "Compare scores")
    table.click("Ox")
    table.click("Compare")
    assert "Ox wins" in table.text("log")


@pytest.mark.parametrize("line", ["hide ann 20", "look ann coin 20"])
def test_what_has_been_achieved_does_not_stay_loaded(table, line):
    table.given("conceal Coin dc15")
    table.command(line)
    assert table.last.rollers[0].succeeded
    assert isinstance(table.window.session.roll, RollCheck)


def test_an_attack_with_no_stat_block_deals_its_damage(table):
    table.given("set ann hp 20", "set ann ac 12")
    table.select("Guard")
    table.keys("Ctrl+Shift+B")
    table.enter("Attack bonus", "4", "statblock")
    table.enter("Damage of the attack", "1d6+2\n", "statblock")
    table.type("8 5\n")
    assert "13 of 20" in table.text("log")


def test_a_prepared_check_takes_its_skills_from_a_list(table):
    table.panel_menu("room", "Add a prepared check")
    for skill in ("Swim", "Climb", "Jump"):
        table.pick("Add a skill", skill)
    table.click("Swim")
    table.click("Add the check")
    assert table.campaign.scene.prepared[0].skills == ("Climb", "Jump")


def test_a_contest_gives_way_to_a_plain_check(table):
    table.check("Ann", "Climb")
    oppose_with_the_guard(table)
    table.type("12 5\n")
    table.type("11\n")
    assert [roll.who.name for roll in table.last.rolls] == ["Ann"]


def test_aid_and_comparing_scores_are_in_the_row_of_options(table):
    table.given("pc Ox str 18")
    table.check("Ann", "Strength")
    table.click("Compare…", "roller")
    table.click("Ox")
    table.click("Compare")
    assert "Ox wins" in table.text("log")
    table.check("Ann", "Swim")
    table.click("Aid…", "roller")
    table.click("Ox")
    table.click("Set")
    assert "Aided by Ox" in table.text("roller")


def test_the_menu_is_short(table):
    assert len(list(filter(None, table.window.docks["roller"].panel.menu()))) <= 10


def test_no_likely_skill_is_cut_short(table):
    table.given("pc Pim use-rope 5 climb 4 heal 4 search 5")
    table.select("Pim")
    likely = table.visible(Button, table.window.docks["roller"].panel.likely_skills)
    assert likely and all(button.width() >= button.sizeHint().width() for button in likely)


def test_a_racial_bonus_that_holds_only_sometimes_is_in_sight(table):
    table.given("pc Dorn", 'set dorn race "ironforge dwarf"')
    table.check("Dorn", "Appraise")
    table.click("+2 stone", "roller")
    table.type("10\n")
    assert rolled(table)[0][2] == 12


def test_a_hint_is_never_elided(qtbot):
    box = DiceBox()
    qtbot.addWidget(box)
    hint = "d20, needs 6"
    box.resize(box.fontMetrics().horizontalAdvance(hint) + 10, 40)  # A labelled box spends 9 on its frame.
    box.ask(WantedDice(hints=(hint, "d20"), label="Orc"))
    assert box.placeholderText() == "d20"


def test_a_face_that_cannot_be_the_total_waits_for_the_other_faces(qtbot):
    box = DiceBox()
    qtbot.addWidget(box)
    box.ask(WantedDice(number=2, sides=6, label="Damage", takes_one=True, least_total=9))  # 2d6+7
    for typed, is_full in (("3", False), ("3 4", True), ("3,4", True), ("9", True), ("=3", True)):
        box.setText(typed)
        assert box.is_full == is_full, typed


def test_a_refused_die_stays_for_its_own_roll_only(table):
    table.select("Ann")
    roller(table).roll(["77"])
    table.click("+2", "roller")
    assert roller(table).boxes.text == "77"
    table.select("Bo")
    assert roller(table).boxes.text == ""
