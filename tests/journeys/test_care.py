"""Wounds, states and the rolls about a character, from badges and rows in Cast. The sample's targets are 10/15/22."""

import pytest

from gmscreen.narration.events import consequences


def click_badge(gm, name, text, *path):
    roster, index = gm.cast_row(name)
    (pill,) = (pill for pill in roster.row_layout(index).pills if text in pill.text)
    gm.press(roster.viewport(), pill.box.center())
    for item in path:
        gm.menu(item)


def test_an_ailment_is_treated_and_shaken_off_from_its_badge(gm):
    gm.row_menu("Ash", "disease")
    gm.fill(Name="Fever")
    click_badge(gm, "Ash", "Fever", "Choose the healer", "Eli")
    gm.throw("Eli", "9")
    assert gm.who("Ash").health.ailments[0].treated
    gm.keys("Ctrl+Shift+J")
    click_badge(gm, "Ash", "Fever", "Recovery check, due now")
    gm.type("1 8\n")
    assert consequences(gm.last) == ["Fever is cured"]


def test_an_ailment_is_named_and_staged_from_its_badge(gm):
    gm.given("afflict ash disease Fever")
    click_badge(gm, "Ash", "Fever", "Name and symptoms")
    gm.fill(Name="Ague", Stage_2_effect="-2")
    click_badge(gm, "Ash", "Ague", "Set the stage", "Stage 2")
    assert gm.campaign.passive(gm.who("Ash"), "Perception") == 14 - 2


def test_the_dying_are_stabilised_and_a_vehicle_is_mended(gm):
    gm.row_menu("Bree", "Health", "Dying")
    click_badge(gm, "Bree", "Dying", "Stabilise, by Eli")
    gm.throw("Eli", "9")
    assert "Bree may use Second Wind" in consequences(gm.last)
    gm.given("npc Cart vehicle", "afflict cart damage Axle")
    gm.row_menu("Cart", "Mend")
    gm.type("16\n")
    assert consequences(gm.last) == ["Axle is repaired"]


def test_the_dying_are_offered_each_roll_with_its_odds(gm):
    gm.begin("Fifth", "pc Ash hp 10", "pc Bo", "hurt ash 10")
    click_badge(gm, "Ash", "Dying")
    items = [action.text() for action in gm.app.activePopupWidget().actions()]
    assert {"Death save · 60% to live", "Stabilise, by Bo · 55%"} <= set(items)
    gm.menu("to the end")
    assert not gm.who("Ash").health.dying


@pytest.mark.parametrize("rules", ["Classic", "Graded", "Fifth"])
def test_wounds_conditions_and_a_lasting_die(gm, rules):
    gm.begin(rules, "pc Ash hp 20")
    gm.row_menu("Ash", "Hurt or heal")
    gm.fill(Amount="7")
    gm.row_menu("Ash", "Hurt or heal")
    gm.enter("Amount", "2")
    gm.click("Heal")
    assert gm.who("Ash").body.hit_points == 15
    gm.row_menu("Ash", "Condition", "Prone")
    click_badge(gm, "Ash", "Prone", "End Prone")
    gm.row_menu("Ash", "lasting effect")
    gm.click("Skill checks")
    gm.fill(Name="Bless", Bonus_or_die="+1d4")
    (bless,) = gm.who("Ash").effects
    assert (bless.dice.sides, bless.skills) == (4, ("saves", "attacks"))
    click_badge(gm, "Ash", "Bless", "End Bless")
    assert not gm.who("Ash").effects


def test_an_effect_on_single_skills(gm):
    gm.row_menu("Ash", "lasting effect")
    gm.click("Choose single skills")
    gm.click("Perception")
    gm.click("Add")
    assert gm.who("Ash").effects[0].skills == ("Perception",)


def test_a_pocket_is_picked_from_its_owners_row(gm):
    gm.row_menu("Mara Voss", "Pick this pocket", "unaware")
    gm.throw("Dara", "4")
    assert gm.last.rolls[0].outcome.key == "lose"
    gm.row_menu("Mara Voss", "Pick this pocket", " aware")
    gm.throw("Dara", "4 9")
    assert gm.last.rolls[0].outcome.key == "win"


def test_magic(gm):
    gm.row_menu("Eli", "Detect magic")
    gm.throw("Eli", "7")
    assert "and its sources" in " ".join(consequences(gm.last))
    gm.row_menu("Ash", "Cast a ritual · not allowed")
    assert "must be trained in Arcana" in gm.text("roller")
