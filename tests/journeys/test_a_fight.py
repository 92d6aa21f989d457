"""A fight, by mouse and keys."""

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.cast.fields import Word
from gmscreen.features.cast.roster import Edit
from ui.panels.fight.rows import parts_of


def order(gm):
    return gm.named("The order", "fight")


def said(gm):
    return " | ".join(map(order(gm).words, order(gm).rows))


def click_row(gm, name, part):
    """Clicks a part of a fighter's row, or the badge with this text."""
    view = order(gm)
    place = [row.name for row in view.rows].index(name)
    parts = parts_of(view.rows[place], view.box_of(place))
    boxes = parts._asdict() | {badge.text: badge.box for badge in parts.badges}
    gm.press(view.viewport(), boxes[part].center())


def test_a_sneak_turns_into_a_fight_with_one_dying(gm):
    gm.begin("Classic", "pc Al sta 12 hp 5 armor 12", "pc Bo heal +9", "npc Orc hp 9", "hide al =0")
    gm.click("Start a fight", "log")
    gm.type("15 10 20\n")
    assert "Round 1" in gm.text("fight") and "then Al" in gm.text("fight") and "Orc, acts" in said(gm)
    click_row(gm, "Al", "wounds")
    gm.type("-8\n")
    assert "Al is dying" in gm.text("log")
    gm.restart()
    gm.keys("F10")
    gm.type("90\n")
    assert "−4 of 5" in said(gm)
    gm.click("if Bo tends", "fight")
    gm.type("5\n")
    assert gm.who("Al").health.life == "stable"
    gm.click("Show the order", "fight")
    gm.click("Next turn", "fight")
    assert gm.game.card.acts == "Bo"
    gm.click("Condition…", "fight")
    gm.pick("Condition", "Shaken")
    gm.fill(Rounds="2")
    assert "Shaken · 2 rounds" in said(gm)
    gm.click("End the fight", "fight")
    assert gm.campaign.scene.fight is None


def test_a_save_for_half_takes_one_enter(gm):
    gm.begin("Classic", "pc Al hp 20")
    gm.unfold("fight")
    gm.click("Save for half…", "fight")
    gm.fill(Damage="9")
    gm.type("15\n")
    assert "16 of 20" in said(gm)


def test_the_bright_button_starts_the_fight_and_a_row_takes_a_maximum(gm):
    gm.begin("Classic", "pc Al", "hurt al 9")
    gm.keys("Shift+F6")
    gm.type("15")
    gm.click("Start the fight", "fight")
    assert gm.campaign.scene.fight.order[0].initiative == 15
    click_row(gm, "Al", "hit_points")
    gm.type("24\n")
    assert "15 of 24" in said(gm)
    click_row(gm, "Al", "wounds")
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
    click_row(gm, "Orc", "Waiting")
    gm.menu("Act now")
    assert "Orc, acts" in said(gm)
    click_row(gm, "Bo", "initiative")
    gm.type("25\n")
    assert order(gm).rows[0].name == "Bo"
    click_row(gm, "Al", "name")
    gm.click("Condition…", "fight")
    gm.pick("Condition", "Grappled")
    gm.pick("Caused by", "Orc")
    gm.click("Add")
    assert gm.who("Al").sources_of("grappled") == {gm.who("Orc").id}
    click_row(gm, "Al", "Grappled")
    gm.menu("End")
    assert not gm.who("Al").effects
    gm.given("hurt bo 9")
    click_row(gm, "Bo", "wounds")
    gm.type("1d4 fire crit\n")
    assert "fire (critical)" in gm.last.subject and "2 failed saves" in said(gm)


def test_an_npcs_stat_block_takes_the_place_of_the_room_and_not_of_the_rules(gm):
    gm.begin("Classic", "pc Al", "npc Orc")
    gm.game.apply(Edit((gm.who("Orc").id,), (Word("block", "club +2 (1d6)"),)))
    docks = gm.window.docks
    gm.given("fight al:20 orc:1")
    gm.keys("Ctrl+0", "F10")
    assert docks["reference"].is_open
    gm.keys("F10", "Ctrl+7", "F10")
    assert docks["statblock"].is_open
