"""A die must never land in a cell, and what is typed in a cell must never be lost."""

FIGHT = ("pc Al sta 12 hp 5", "pc Bo hp 20", "npc Orc hp 30", "fight")


def test_a_click_hands_in_a_half_typed_cell_and_the_next_die_goes_to_the_roller(gm):
    gm.begin("Classic", *FIGHT)
    gm.fighter("Orc", "wounds")
    gm.type("3")
    gm.click("Next turn", "fight")
    gm.type("12")
    assert "27 of 30" in gm.text("fight")
    assert gm.focus().text() == "12" and gm.area("roller").isAncestorOf(gm.focus())


def test_a_cell_that_was_filled_in_leaves_digits_to_the_roller_until_it_is_moved_to(gm):
    gm.begin("Classic", *FIGHT[:-1], "fight al:1 bo:10 orc:5")
    gm.fighter("Orc", "wounds")
    gm.type("5\n")
    gm.type("12")
    assert ("25 of 30" in gm.text("fight"), gm.focus().text()) == (True, "12")
    gm.fighter("Orc", "wounds")
    gm.keys("Up", "Down")
    gm.type("5\n")
    assert "20 of 30" in gm.text("fight")


def test_escape_goes_back_to_empty_dice_boxes(gm):
    gm.type("30\n")
    assert gm.window.tray.notice.isVisible()
    for way_out in ("Ctrl+4", "Ctrl+K"):
        gm.keys(way_out, "Escape")
        assert gm.window.tray.isAncestorOf(gm.focus())
    assert (gm.window.tray.boxes.text, gm.window.tray.notice.isVisible()) == ("", False)


def test_a_newcomer_joins_the_order_and_the_keys_end_the_fight(gm):
    gm.begin("Classic", *FIGHT, "npc Wolf hp 13")
    gm.click("Join…", "fight")
    gm.menu("Wolf")
    gm.type("\n")
    assert "13 of 13" in gm.text("fight")
    gm.keys("Ctrl+Shift+O")
    assert gm.game.card.acts
    gm.keys("Ctrl+Shift+D")
    assert gm.campaign.scene.fight is None


def test_choosing_who_in_the_roller_keeps_the_hiding_in_the_tray(gm):
    gm.keys("F3")
    gm.click("Party", "roller")
    assert "hide" in gm.window.tray.title.text()
    assert len(gm.window.tray.preview.plan.rollers) == len(gm.campaign.party)


def test_the_roll_button_and_the_layouts_buttons_never_move(gm):
    def places():
        buttons = (gm.window.tray.button, gm.named("Sneak", gm.window.top), gm.named("Undo", gm.window.top))
        return [button.mapToGlobal(button.rect().center()) for button in buttons]

    before = places()
    gm.given("scene A-room-with-a-very-long-name-indeed", "wait 100h")
    gm.command("nonsense")
    gm.keys("F12")
    assert gm.window.bar.notice.isVisible()
    assert places() == before


def test_the_room_is_in_view(gm):
    for key in ("F2", "F3", "F4", "F5"):
        gm.keys(key)
        assert gm.window.docks["room"].in_front


def test_only_the_panels_in_sight_are_built(gm):
    gm.keys("F5")
    built = {name for name, dock in gm.window.docks.items() if dock.widget().layout().count()}
    assert built == {"cast", "room", "roller", "odds", "log", "stealth", "attitude", "travel"}


def test_a_layout_can_be_chosen_before_the_docks_are_there(gm):
    gm.launcher.library.sample("fifth")
    gm.press(gm.named("Talk", gm.window.top))
    assert gm.window.docks["attitude"].in_front and not gm.window.docks["stealth"].in_front


def test_down_hands_a_cell_in_and_goes_to_the_next(gm):
    gm.cell("Guard 1", 1, "stealth")
    gm.type("30")
    gm.keys("Down")
    gm.type("40\n")
    assert [gm.campaign.distance(gm.who(name), gm.who("Ash")) for name in ("Guard 1", "Guard 2")] == [30, 40]


def test_a_forms_lists_pass_tab_on_and_a_click_selects_a_number(gm):
    gm.begin("Classic", "pc Al")
    gm.click("+", gm.window.docks["room"].titleBarWidget())
    assert gm.app.activePopupWidget().y() < 200
    gm.menu("Trap")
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
        gm.follow(view, "Animal Handling")
        return len(gm.window.tray.preview.plan.rollers)

    gm.click("Party", "roller")
    assert follow_link() == 4
    gm.keys("Return")
    assert follow_link() == 1


def test_a_key_sets_an_hours_march_up_for_real_dice(gm):
    gm.given("weather bad")
    gm.keys("Shift+F5")
    gm.type("20 19 18 17\n")
    assert [roll.faces for roll in gm.last.rolls] == [(20,), (19,), (18,), (17,)]
