"""Playing an enemy's turn from its stat block. Korga has AC 16 and Fortitude +4, and Pim has AC 14."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent

from gmscreen.features.care.wounds import Hurt
from gmscreen.features.cast.fields import Number, Train, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.model.turns import acting

BLOCK = "Melee rapier +7/+2 (1d6+1 plus poison, Fortitude DC 13)\nSkills Spot +4 <b>keen</b>"


@pytest.fixture
def gm(gm):
    gm.begin("Classic", "pc Korga", "pc Pim", "npc Crane", "set crane spot +4")
    korga = (Number("armor", 16), Number("hp", 20), Train("Fortitude", "printed", 4))
    gm.game.apply(Edit((gm.who("Korga").id,), korga))
    gm.game.apply(Edit((gm.who("Pim").id,), (Number("armor", 14), Number("hp", 14))))
    gm.keys("Ctrl+Shift+B")
    gm.select("Crane")
    return gm


def view(gm):
    return gm.window.docks["statblock"].panel.view


def words(gm):
    return [link.words for link in view(gm).links]


def follow(gm, text):
    gm.follow(view(gm), text)


def chance(gm):
    return gm.window.docks["odds"].panel.headline.gist.figure


def aim(gm, target):
    follow(gm, "at ")
    gm.menu(target)


def test_attacks_damage_and_dcs_go_to_the_chosen_target(gm):
    gm.game.apply(Edit((gm.who("Crane").id,), (Word("block", BLOCK),)))
    gm.settle()
    assert "+7/+2 · 1d6+1" in view(gm).toPlainText()
    follow(gm, "The whole text")
    assert words(gm)[-5:] == ["rapier +7 60%", "+2 35%", "1d6+1", "Fortitude DC 13 60%", "Spot +4"]
    assert [link.tone for link in view(gm).links[-5:-3]] == ["moderate", "weak"]
    assert "<b>keen</b>" in view(gm).toPlainText()
    follow(gm, "Rapier")
    aim(gm, "Pim · AC 14")
    attack = gm.window.session.roll
    assert (attack.power.attack, attack.victims) == (7, (gm.who("Pim").id,))
    assert "rapier +7 70%" in words(gm)
    gm.type("7 4\n")
    assert gm.who("Pim").body.hit_points == 14 - 5
    assert gm.window.session.roll == attack
    follow(gm, "1d6+1")
    gm.type("=3\n")
    assert gm.who("Pim").body.hit_points == 14 - 5 - 3
    follow(gm, "DC 13")
    assert (gm.window.session.roll.who, gm.window.session.roll.skill) == ((gm.who("Pim").id,), "Fortitude")
    follow(gm, "Spot")
    assert (gm.window.session.roll.who, gm.window.session.roll.skill) == ((gm.who("Crane").id,), "Spot")


def test_on_its_turn_the_roller_holds_the_first_attack_at_someone_who_is_up(gm):
    block = "Stench. Fortitude DC 10 or be shaken.\nBite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3)"
    gm.game.apply(Edit((gm.who("Crane").id,), (Word("block", block),)))
    gm.given("fight")

    def comes_to_act():
        gm.keys("F10")
        while acting(gm.campaign).name != "Crane":
            gm.keys("F10")
        roll = gm.window.session.roll
        return roll.power.name, roll.power.attack, gm.campaign.cast[roll.victims[0]].name

    assert comes_to_act() == ("Bite", 5, "Korga")
    aim(gm, "Pim · AC 14")
    follow(gm, "Stench")
    gm.type("2\n")
    assert [effect.name for effect in gm.who("Pim").effects] == ["Shaken"]
    assert comes_to_act() == ("Bite", 5, "Pim")
    gm.game.apply(Hurt((gm.who("Pim").id,), "15"))
    assert comes_to_act() == ("Bite", 5, "Korga")


def test_without_a_block_there_is_a_plain_attack_and_one_can_be_typed(gm):
    assert "No stat block yet" in view(gm).toPlainText()
    gm.click("Attack", "statblock")
    assert "An attack bonus needs a number" in gm.text("statblock")
    gm.enter("Attack bonus", "+3\n", "statblock")
    assert gm.window.session.roll.power.attack == 3
    assert "Attack on Korga" in gm.text("roller")
    gm.select("Pim")
    gm.click("Attack", "statblock")
    assert "An attack bonus needs a number" in gm.text("statblock")
    gm.select("Crane")
    gm.click("Attack", "statblock")
    assert gm.window.session.roll.power.attack == 3
    gm.click("Edit", "statblock")
    gm.type("club +5 (1d6)")
    gm.click("Done", "statblock")
    assert gm.who("Crane").block == "club +5 (1d6)"
    assert "Club" in words(gm)
    gm.keys("Ctrl+Z")
    assert gm.who("Crane").block == ""


def test_a_total_that_the_sheet_lacks_is_marked_and_a_right_click_takes_it(gm):
    gm.game.apply(Edit((gm.who("Crane").id,), (Word("block", "Bluff +9"),)))
    gm.settle()
    follow(gm, "The whole text")
    assert words(gm)[-1] == "Bluff +9 rolls +0"
    place = next(view(gm).boxes(len(words(gm)) - 1)).center().toPoint()
    gm.app.sendEvent(view(gm).viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    gm.settle()
    assert words(gm)[-1] == "Bluff +9"


def test_a_touch_attack_meets_the_touch_ac_where_the_target_has_one(gm):
    gm.game.apply(Edit((gm.who("Crane").id,), (Word("block", "Shock +5 melee touch (1d6)"),)))
    gm.game.apply(Edit((gm.who("Korga").id,), (Word("block", "AC 16, touch 11, flat-footed 15"),)))
    gm.settle()
    follow(gm, "Shock")
    assert chance(gm) == "75%"  # 6 or more
    aim(gm, "Pim · AC 14")
    assert chance(gm) == "80%"  # 5 or more, against 10 + Agility and size


def test_healing_dice_are_rolled_and_hurt_nobody(gm):
    gm.game.apply(Edit((gm.who("Crane").id,), (Word("block", "Crane regains 2d8+3 hit points."),)))
    gm.settle()
    follow(gm, "The whole text")
    follow(gm, "2d8+3")
    gm.type("\n")
    assert gm.last.action == "dice.roll"
    assert gm.who("Korga").body.hit_points == 20


def test_an_ac_that_is_not_known_is_typed_under_the_targets(gm):
    gm.given("pc Zed")
    gm.game.apply(Edit((gm.who("Crane").id,), (Word("block", BLOCK),)))
    gm.select("Crane")
    aim(gm, "Zed")
    follow(gm, "Rapier")
    gm.enter("The target’s defence", "18\n", "statblock")
    assert chance(gm) == "50%"
    gm.type("11 2\n")
    assert "3 damage" in gm.text("log")


def test_the_key_for_the_fight_goes_to_the_damage_of_whoever_acts(gm):
    gm.given("fight 5 20 1")
    gm.keys("Ctrl+Shift+F")
    gm.type("-4\n")
    assert gm.who("Pim").body.hit_points == 14 - 4


def test_a_counted_spell_is_a_row_with_its_dc_and_opens_in_place(gm):
    gm.given("add mage")
    gm.select("Mage")
    assert "DC 16" in view(gm).toPlainText()
    name = gm.place_of(view(gm), "Fireball")
    gm.press(view(gm).viewport(), name + QPoint(120, 0))
    assert gm.window.session.roll.spell.name == "Fireball"
    assert words(gm).count("Fireball") == 1


def test_a_spent_spell_says_so_before_its_targets_are_clicked(gm):
    gm.given("add mage", "cast mage fireball on korga 20 damage 5")
    gm.select("Mage")
    follow(gm, "Fireball")
    assert "nothing left of Fireball" in gm.text("roller")
