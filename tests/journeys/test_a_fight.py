"""A fight, by mouse and keys."""

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.cast.fields import Word
from gmscreen.features.cast.roster import Edit
from gmscreen.wording.verdicts import Tile, Verdict


def test_a_sneak_turns_into_a_fight_with_one_dying(gm):
    gm.begin("Classic", "pc Al sta 12 hp 5 armor 12", "pc Bo heal +9", "npc Orc hp 9", "hide al =0")
    gm.click("Start a fight", "log")
    gm.type("15 10 20\n")
    assert "Round 1" in gm.text("fight") and "then Al" in gm.text("fight") and "Orc, acts" in gm.text("fight")
    gm.fighter("Al", "wounds")
    gm.type("-8 slashing")
    box = gm.named("Damage or healing")
    assert box.width() > box.fontMetrics().horizontalAdvance(box.text())
    gm.type("\n")
    assert "Al is dying" in gm.text("log")
    gm.restart()
    gm.keys("F10")
    gm.type("90\n")
    assert "−4 of 5" in gm.text("fight")
    gm.click("if Bo tends", "fight")
    gm.type("5\n")
    assert gm.who("Al").health.life == "stable"
    gm.click("Show the order", "fight")
    button = gm.named("Next turn", "fight")
    place = button.mapToGlobal(button.rect().center())
    button.parentWidget().notice.tell("A refusal takes a row.")
    gm.click("Next turn", "fight")
    assert gm.game.card.acts == "Bo" and button.mapToGlobal(button.rect().center()) == place
    gm.click("Condition…", "fight")
    gm.pick("Condition", "Shaken")
    gm.fill(Rounds="2")
    assert "Shaken · 2 rounds" in gm.text("fight")
    gm.click("End the fight", "fight")
    assert gm.campaign.scene.fight is None


def test_a_save_for_half_takes_one_enter(gm):
    gm.begin("Classic", "pc Al hp 20 reflex 5")
    gm.unfold("fight")
    gm.click("Save for half…", "fight")
    gm.fill(Damage="9")
    gm.type("10\n")
    assert "16 of 20" in gm.text("fight")


def test_the_bright_button_starts_the_fight_and_a_row_takes_a_maximum(gm):
    gm.begin("Classic", "pc Al", "hurt al 9")
    gm.keys("Shift+F6")
    gm.type("15")
    gm.click("Start the fight", "fight")
    assert gm.campaign.scene.fight.order[0].initiative == 15
    gm.fighter("Al", "hit_points")
    gm.type("24\n")
    assert "15 of 24" in gm.text("fight")
    gm.fighter("Al", "wounds")
    gm.type("ac 16\n")
    assert gm.campaign.defence(gm.who("Al")) == 16


def test_nobody_retries_a_save_and_a_death_save_is_made_once_a_turn(gm):
    gm.begin("Classic", "pc Al hp 5", "pc Bo fortitude +9", "npc Orc hp 9", "al fortitude dc15 2")
    assert "Bo tries" not in gm.text("log")
    gm.given("fight orc:20 al:10 bo:1", "hurt al 7")
    gm.keys("F10")
    assert isinstance(gm.window.session.roll, DeathSave)
    gm.type("90\n")
    assert not isinstance(gm.window.session.roll, DeathSave)


def test_a_row_delays_acts_now_and_takes_an_initiative_a_critical_and_a_condition(gm):
    gm.begin("Fifth", "pc Al hp 9", "pc Bo hp 9", "npc Orc hp 9", "fight orc:20 al:10 bo:1")
    gm.click("Delay", "fight")
    gm.fighter("Orc", "Waiting")
    gm.menu("Act now")
    assert "Orc, acts" in gm.text("fight")
    gm.fighter("Bo", "initiative")
    gm.type("25\n")
    assert gm.named("The order", "fight").rows[0].name == "Bo"
    gm.fighter("Al", "name")
    gm.click("Condition…", "fight")
    gm.pick("Condition", "Grappled")
    gm.pick("Caused by", "Orc")
    gm.click("Add")
    assert gm.who("Al").sources_of("grappled") == {gm.who("Orc").id}
    gm.fighter("Al", "Grappled")
    gm.menu("End")
    assert not gm.who("Al").effects
    gm.given("hurt bo 9")
    gm.fighter("Bo", "wounds")
    gm.type("1d4 fire crit\n")
    assert "fire (critical)" in gm.last.subject and "2 failed saves" in gm.text("fight")


def test_an_npcs_stat_block_takes_the_place_of_the_room_and_not_of_the_rules(gm):
    gm.begin("Classic", "pc Al", "npc Orc")
    gm.game.apply(Edit((gm.who("Orc").id,), (Word("block", "club +2 (1d6)"),)))
    docks = gm.window.docks
    gm.given("fight al:20 orc:1")
    gm.keys("Ctrl+0", "F10")
    assert docks["reference"].is_open
    gm.keys("F10", "Ctrl+7", "F10")
    assert docks["statblock"].is_open


def test_a_first_scene_tells_the_partys_level_and_a_blast_its_damage_first(gm):
    gm.begin("Graded", "pc Al hp 90 level 5", "pc Bo hp 90 level 5", "pc Cy hp 90 level 5", "npc Mage hp 9")
    assert "Level 1 · party is 5" in gm.text()
    verdict = Verdict(
        "0 of 3 save", sum="Fireball", told=("Al takes 9", "Bo takes 9"), tiles=(Tile("Al", "1", "", "failure"),) * 3
    )
    answer = gm.named("Answer")
    answer.put(verdict, (), None, None)
    assert answer.told.text().splitlines() == ["Al takes 9", "Bo takes 9", "Fireball"]
