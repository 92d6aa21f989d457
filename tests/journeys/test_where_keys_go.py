"""A die must never land in another box, and what is typed in another box must never be lost."""

from gmscreen.features.stealth.sneaking import Hide
from ui.panels.fight.rows import parts_of

FIGHT = ("pc Al sta 12 hp 5", "pc Bo hp 20", "npc Orc hp 30", "fight")


def roller(gm):
    return gm.window.docks["roller"].panel


def click_wounds_of_the_orc(gm):
    view = gm.named("The order", "fight")
    place = [row.name for row in view.rows].index("Orc")
    gm.press(view.viewport(), parts_of(view.rows[place], view.box_of(place)).wounds.center())


def test_a_click_hands_in_half_typed_damage_and_the_next_die_goes_to_the_roller(gm):
    gm.begin("Classic", *FIGHT)
    click_wounds_of_the_orc(gm)
    gm.type("3")
    gm.click("Next turn", "fight")
    gm.type("12")
    assert (gm.who("Orc").body.hit_points, roller(gm).boxes.text) == (27, "12")


def test_after_damage_is_typed_digits_go_to_the_roller(gm):
    gm.begin("Classic", *FIGHT)
    click_wounds_of_the_orc(gm)
    gm.type("5\n")
    gm.type("12")
    assert (gm.who("Orc").body.hit_points, roller(gm).boxes.text) == (25, "12")


def test_a_digit_typed_in_the_log_goes_to_the_roller(gm):
    gm.given("ash athletics 3", "bree athletics 4")
    gm.named("Log entries", "log").setFocus()
    gm.type("12")
    assert roller(gm).boxes.text == "12"


def test_escape_goes_back_to_empty_dice_boxes(gm):
    gm.type("30\n")
    assert roller(gm).notice.isVisible()
    for way_out in ("Ctrl+4", "Ctrl+K"):
        gm.keys(way_out, "Escape")
        assert roller(gm).boxes.isAncestorOf(gm.focus())
    assert (roller(gm).boxes.text, roller(gm).notice.isVisible()) == ("", False)


def test_who_and_skill_are_chosen_by_keys_alone(gm):
    gm.named("Who", "roller").setFocus()
    gm.type("d")
    gm.keys("Tab")
    gm.type("ste\n14\n")
    assert [(roll.who.name, roll.skill, roll.faces) for roll in gm.last.rollers] == [("Dara", "Stealth", (14,))]


def test_keys_show_the_order_and_end_the_fight(gm):
    gm.begin("Classic", *FIGHT)
    gm.keys("Ctrl+Shift+O")
    assert gm.game.card.acts
    gm.keys("Ctrl+Shift+D")
    assert gm.campaign.scene.fight is None


def test_choosing_who_in_the_roller_keeps_the_hiding_loaded(gm):
    gm.keys("F3")
    gm.pick("Who", "Party", "roller")
    assert isinstance(gm.window.session.roll, Hide)
    assert len(roller(gm).preview.plan.rollers) == len(gm.campaign.party)


def test_roll_and_undo_never_move(gm):
    def places():
        buttons = (roller(gm).button, gm.named("Undo", gm.window.top))
        return [button.mapToGlobal(button.rect().center()) for button in buttons]

    before = places()
    gm.given("scene A-room-with-a-very-long-name-indeed", "wait 100h")
    gm.keys("F12")
    gm.window.activateWindow()
    gm.command("nonsense")
    assert gm.window.bar.notice.isVisible()
    assert places() == before


def test_the_room_stays_in_view_and_only_the_panels_that_were_seen_are_built(gm):
    for key in ("F2", "F3", "F4", "F5"):
        gm.keys(key)
        assert gm.window.docks["room"].in_front
    built = {name for name, dock in gm.window.docks.items() if dock.is_built}
    assert built == {"cast", "room", "roller", "odds", "log", "stealth", "attitude", "travel"}


def test_a_layout_can_be_chosen_before_the_docks_are_there(gm):
    gm.launcher.campaigns.sample("fifth")
    gm.press(gm.named("Prep", gm.window.top))
    assert gm.window.docks["scenes"].in_front and not gm.window.docks["stealth"].in_front


def test_a_forms_lists_pass_tab_on_and_a_click_selects_a_number(gm):
    gm.begin("Classic", "pc Al")
    gm.panel_menu("room", "Add a trap")
    gm.press(gm.named("DC to disarm"))
    gm.type("15")
    assert gm.named("DC to disarm").text() == "15"
    save = gm.named("Save")
    save.setFocus()
    gm.type("r")
    gm.keys("Tab")
    gm.type("11")
    assert (save.currentText(), gm.focus().text()) == ("Reflex", "11")


def test_keys_cut_between_groups_and_pass_over_them_in_cast(gm):
    gm.given("split dara Yard")
    gm.keys("Ctrl+1", "Down", "Down", "Down", "Down")
    assert gm.window.session.selected == [gm.who("Guard 1")]
    gm.keys("Shift+F3")
    assert gm.campaign.scene.name == "Yard"
    gm.keys("Shift+F3")
    assert gm.campaign.scene.name == "Harbour warehouse"


def test_a_link_is_rolled_by_a_party_that_was_just_picked(gm):
    view = gm.window.docks["room"].panel.view

    def follow_link():
        gm.follow(view, "Animal")
        return len(roller(gm).preview.plan.rollers)

    gm.pick("Who", "Party", "roller")
    assert follow_link() == 4
    gm.keys("Return")
    assert follow_link() == 1


def test_a_key_sets_an_hours_march_up_for_real_dice(gm):
    gm.given("weather bad")
    gm.keys("Shift+F5")
    gm.type("20 19 18 17\n")
    assert [roll.faces for roll in gm.last.rolls] == [(20,), (19,), (18,), (17,)]


def test_a_form_gives_the_keys_back_to_the_side_window_that_opened_it(gm):
    gm.begin("Fifth", "pc Ash", "add wolf")
    gm.select("Wolf")
    gm.click("Stat block")
    gm.click("Edit")
    editor = gm.side
    gm.click("A resistance")
    gm.fill(Damage_type="fire")
    assert gm.app.activeWindow() is editor
    gm.keys("Escape")
    assert "Done keeps your changes" in gm.text(editor)
    gm.click("Close")
    gm.click("Edit")
    gm.keys("Escape")
    assert gm.app.activeWindow() is gm.window
