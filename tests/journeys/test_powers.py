"""Powers, spells and their uses, played from the stat block."""

import re

import pytest

from gmscreen.features.fight import uses
from gmscreen.reports.recent_spells import recent_spells

PARTY = ("pc Ash hp 40 armor 15 spell-dc 15", "pc Bree hp 40 armor 12 evasion")
DRAKE = (
    "npc Drake hp 60 armor 14 legendary 2 resist fire",
    "power drake Claw +5 1d6+3 slashing x2",
    "power drake Breath dex-save dc13 half 6d6 fire recharge5",
    "power drake Tail +5 1d8 bludgeoning legendary",
)


def follow(gm, text):
    gm.follow(gm.window.docks["statblock"].panel.view, text)


def hit_points(gm, *names):
    return [gm.who(name).body.hit_points for name in names]


@pytest.fixture
def gm(gm):
    gm.begin("Fifth", *PARTY, *DRAKE, "npc Imp x3 hp 30 armor 10", "power imp-1,imp-2,imp-3 Sting +4 1d4 piercing")
    gm.keys("Ctrl+Shift+B")
    gm.given("fight drake=20 bree=15 ash=10 imp-1=5")
    return gm


def test_a_drakes_round(gm):
    assert "Claw on Ash · 1 of 2" in gm.text("roller")
    damage = gm.named("Dice of 1d6+3 slashing", "roller")
    gm.type("20 ")
    assert damage.wanted.label == "Critical · Slashing" and damage.placeholderText().startswith("2d6+3")
    gm.type("1 3\n")
    assert damage.wanted.label == "Slashing"
    gm.fighter("Bree", "name")
    assert "Claw on Bree · 2 of 2" in gm.text("roller")
    gm.type("7 1\n")
    assert hit_points(gm, "Ash", "Bree") == [40 - 7, 40 - 4]

    follow(gm, "Breath")
    for name in ("Ash", "Imp 1", "Bree", "Imp 1"):
        gm.fighter(name, "name")
    assert gm.window.docks["odds"].panel.headline.gist.event == "that Ash drops"
    gm.type("15 3 21\n")  # Bree is above Ash in the order.
    assert hit_points(gm, "Ash", "Bree", "Imp 1") == [33 - 21, 36, 30]
    follow(gm, "Breath: Spent")
    follow(gm, "Legendary actions: use 2")
    assert [each.left for each in uses.tallies(gm.campaign, gm.who("Drake"))] == [1, 1]

    gm.keys("F10")
    gm.click("Tail", "fight")
    gm.type("10 6\n")
    assert hit_points(gm, "Bree") == [36 - 6] and "Legendary" not in gm.text("fight")

    gm.fighter("Ash", "wounds")
    gm.type("t5\n")
    gm.given("hurt ash 6")
    assert hit_points(gm, "Ash") == [12 - 1]


def test_save_for_half_knows_the_breath_that_was_clicked(gm):
    follow(gm, "Breath")
    gm.click("Save for half…", "fight")
    for button in ("Ash", "Imp 1", "Set up the saves"):
        gm.click(button)
    gm.type("15 3 21\n")
    assert hit_points(gm, "Ash", "Imp 1", "Drake") == [40 - 10, 30 - 21, 60]
    follow(gm, "Breath: Spent")


def test_a_pcs_spells_and_concentration(gm):
    gm.select("Ash")
    follow(gm, "Cast a spell")
    gm.type("fireball\n")
    for name in ("Imp 3", "Drake", "Imp 1", "Imp 2"):
        gm.fighter(name, "name")
    gm.type("2 20 2 20 28\n")
    assert hit_points(gm, "Drake", "Imp 1", "Imp 2", "Imp 3") == [60 - 14, 30 - 14, 30 - 28, 30 - 14]
    assert "\nImp 2 takes 28 fire (8d6) · 2 of 30\n" in gm.text("log")

    follow(gm, "Cast a spell")
    gm.type("hold person\n")
    assert "Hold Person on Imp 3" in gm.text("roller")  # the last that was aimed at
    gm.fighter("Imp 1", "name")
    assert "Hold Person on Imp 1" in gm.text("roller")

    follow(gm, "Cast a spell")
    gm.type("bless\n")
    gm.fighter("Bree", "name")
    gm.type("\n")
    assert gm.who("Bree").effects and "Concentrating: Bless" in gm.text("fight")
    gm.fighter("Ash", "wounds")
    gm.type("4\n")
    gm.type("3\n")
    assert not gm.who("Bree").effects and "Concentrating" not in gm.text("fight")
    lately = recent_spells(gm.campaign, gm.game.newest_first())  # What a stat block starts with after a restart.
    assert [each.spell.name for each in lately[gm.who("Ash").id]] == ["Bless", "Fireball"]


def test_copies_attack_together_with_a_switch_and_a_power_is_added_and_removed(gm):
    gm.given("set ash resist piercing except:silver")
    gm.select("Imp 1")
    follow(gm, "Sting")
    gm.click("Silver", "roller")
    gm.click("All 3 attack", "roller")
    gm.type("11 10 11 4 4 3\n")
    assert hit_points(gm, "Ash") == [40 - 4 - 3]

    gm.select("Bree")
    follow(gm, "Add a power")
    gm.fill(Name="Bow", Attack_bonus="+6", Damage="2d6+2 piercing, 1d4 fire")
    follow(gm, "Bow")
    gm.type("8 5 4\n")
    assert hit_points(gm, "Drake") == [60 - 5 - 2]
    gm.panel_menu("statblock", "Remove a power", "Bow")
    assert not gm.who("Bree").own.powers


def test_a_click_on_a_badge_aims_a_single_attack(gm):
    gm.given("condition bree prone", "effect drake Rage +2 attacks")
    gm.fighter("Bree", "Prone")
    assert "Claw on Bree" in gm.text("roller")
    assert "Drake · +7 · advantage" in gm.text("roller")


def test_the_box_for_a_save_after_a_hit_names_the_save(gm):
    gm.given("add ghoul")
    gm.select("Ghoul")
    follow(gm, "Claw")
    boxes = {box.wanted.label: box.placeholderText() for box in gm.window.workspace.roller.boxes.in_use}
    assert boxes["Ash"].startswith("Con")


def test_a_spells_results_come_before_its_text_and_a_total_shows_what_is_added(gm):
    gm.given("cast ash web on drake 1")
    told = gm.text("log")
    assert told.index("Drake: Restrained") < told.index("yours to apply")
    gm.given("fight end", "set ash exhaustion 1")
    gm.click("Roll initiative", "fight")
    boxes = {box.wanted.label: box.placeholderText() for box in gm.window.workspace.roller.boxes.in_use}
    assert boxes["Ash"].endswith("−2") and boxes["Bree"] == "total"


def test_a_counted_spell_shows_its_dice(gm):
    gm.given("add mage")
    gm.select("Mage")
    assert re.search(r"Fireball\s+(DC 14 · )?9d6 fire", gm.window.docks["statblock"].panel.view.toPlainText())


def test_a_campaign_in_mid_fight_opens_on_the_fight(gm):
    gm.keys("F10")
    gm.unfold("attitude")
    gm.restart()
    assert gm.window.docks["fight"].is_open
    assert gm.window.session.ids == (gm.who("Bree").id,)
    gm.given("fight end", "pc Zed armor 5", "npc Hag", "power hag Glare +5 blinded save-ends", "fight hag=99 zed=98")
    gm.given("use hag glare on zed 19", "turn", "turn")
    gm.restart()
    assert "To end Blinded" in gm.text("roller")


def test_what_is_worked_out_ahead_is_shown_only_if_the_turn_begins_so(gm, qtbot):
    session = gm.window.session
    headline = gm.window.docks["odds"].panel.headline
    with qtbot.waitSignal(session.turn_foreseen):
        gm.given("turn", "turn")
    gm.keys("F10")
    assert headline.gist[:2] == ("50%", "to hit Ash")  # +4 against AC 15 needs an 11.
    with qtbot.waitSignal(session.turn_foreseen):
        gm.given("undo")
    gm.given("set ash armor 17", "turn")
    assert headline.gist[:2] == ("40%", "to hit Ash")
