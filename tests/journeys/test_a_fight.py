"""A fight, by mouse and keys."""


def test_a_sneak_turns_into_a_fight_with_one_dying(gm):
    gm.begin("Classic", "pc Al sta 12 hp 5 armor 12", "pc Bo heal +9", "npc Orc hp 9", "hide al =0")
    gm.click("Start a fight", "answer")
    gm.type("15 10 20\n")
    assert "Round 1" in gm.text("fight") and "Orc acts, then Al" in gm.text("fight")
    gm.cell("Al", 4, "fight")
    gm.type("-8\n")
    assert "Al is dying" in gm.text("answer")
    gm.restart()
    gm.keys("F10")
    gm.type("90\n")
    assert "−4 of 5" in gm.text("fight")
    gm.cell("Al’s chance to live", 2, "fight")
    gm.type("5\n")
    assert gm.who("Al").health.life == "stable"
    gm.click("Show the order", "fight")
    gm.click("Next turn", "fight")
    assert gm.game.card.acts == "Bo"
    gm.click("Condition…", "fight")
    gm.pick("Condition", "Shaken")
    gm.fill(Rounds="2")
    assert "Shaken · 2 rounds" in gm.text("fight")
    gm.click("End fight", "fight")
    assert gm.campaign.scene.fight is None


def test_a_save_for_half_takes_one_enter(gm):
    gm.begin("Classic", "pc Al hp 20")
    gm.click("Fight", gm.window.top)
    gm.click("Save for half…", "fight")
    gm.fill(Damage="9")
    gm.type("15\n")
    assert "16 of 20" in gm.text("fight")


def test_the_bright_button_starts_the_fight_and_a_row_takes_a_maximum(gm):
    gm.begin("Classic", "pc Al", "hurt al 9")
    gm.click("Fight", gm.window.top)
    gm.type("15")
    gm.click("Start the fight", "fight")
    assert gm.campaign.scene.fight.order[0].initiative == 15
    gm.cell("Al", 3, "fight")
    gm.type("24\n")
    assert "15 of 24" in gm.text("fight")
    gm.cell("Al", 4, "fight")
    gm.type("ac 16\n")
    assert gm.campaign.defence(gm.who("Al")) == 16


def test_nobody_retries_a_save_and_a_death_save_is_made_once_a_turn(gm):
    gm.begin("Classic", "pc Al hp 5", "pc Bo fortitude +9", "npc Orc hp 9", "al fortitude dc15 2")
    assert "Bo tries" not in gm.text("answer")
    gm.given("fight orc:20 al:10 bo:1", "hurt al 7")
    gm.keys("F10")
    assert "life" in gm.window.tray.title.text()
    gm.type("90\n")
    assert "life" not in gm.window.tray.title.text()
