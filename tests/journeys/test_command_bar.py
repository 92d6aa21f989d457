"""Actions in the search box: half a word opens a window, and never plays anything."""

import pytest

from gmscreen.features.scenes.editing import AddScene
from ui import theme


@pytest.fixture
def gm(gm):
    gm.keys("Ctrl+K")
    return gm


def listed(gm):
    view = gm.window.bar.line.list
    if not view.isVisible():
        return []
    return [view.model().index(row, 0).data() for row in range(view.model().rowCount())]


def test_a_refused_line_plays_no_menu_action(gm):
    before = gm.campaign
    for typed in ("mar", "res", "lon", "long", "hour", "qui", "dark", "snea", "rehearsal"):
        gm.keys("Ctrl+K", "Ctrl+A", "Backspace")
        gm.type(typed)
        assert any("›" in label for label in listed(gm))
        gm.keys("Return")
        assert gm.window.isVisible()
        assert gm.campaign == before
        assert gm.game.entries == 0
        assert not gm.game.rehearsing
        assert gm.window.campaigns.settings.layout == "Play"
        assert theme.look() == ("dark", 13)
        assert gm.window.bar.line.text() == typed
        assert gm.window.bar.notice.isVisible() or gm.window.bar.line.list.currentIndex().isValid()


def test_a_character_named_like_an_action_does_not_play_it(gm):
    gm.given('npc "Larger text"')
    gm.type("larger text\n")
    assert theme.em(1) == 13
    assert gm.window.bar.notice.isVisible()
    gm.keys("Ctrl+A")
    gm.type("dara casts fireball\n")
    assert gm.text().count("cast dara fireball on …") == 1


def test_an_action_is_chosen_from_the_list_and_a_window_opens_on_enter(gm):
    gm.type("play hour")
    assert listed(gm) == ["Play › March an hour   Ctrl+J", "Search every text for “play hour”"]
    gm.keys("Down", "Return")
    assert gm.campaign.road.hours == 1
    assert gm.window.bar.line.text() == ""
    gm.command("recap")
    assert type(gm.side).__name__ == "RecapWindow"


def test_enter_marks_the_first_action_found_and_a_second_enter_plays_it(gm):
    gm.type("play hour\n")
    assert (gm.game.entries, gm.window.bar.notice.isVisible()) == (0, False)
    gm.keys("Return")
    assert gm.campaign.road.hours == 1


def test_tab_only_writes_an_actions_name_and_enter_plays_it(gm):
    gm.type("play hour")
    gm.keys("Tab")
    assert gm.window.bar.line.text() == "March an hour"
    assert gm.campaign.road.hours == 0
    gm.keys("Return")
    assert gm.campaign.road.hours == 1


def test_a_click_takes_a_completion_and_escape_closes_the_list_first(gm):
    line = gm.window.bar.line
    gm.type("dar")
    gm.press(line.list.viewport(), line.list.visualRect(line.list.model().index(0, 0)).center())
    assert line.text() == "dara "
    assert "stealth" in listed(gm)
    gm.keys("Esc")
    assert line.text() == "dara "
    assert listed(gm) == []
    gm.keys("Esc")
    assert line.text() == ""


def test_a_menus_key_works_while_the_list_is_open(gm):
    gm.type("dar")
    gm.keys("Ctrl+Shift+P")
    gm.type("Zed\n")
    assert gm.who("Zed").pc
    assert gm.window.bar.line.text() == "dar"


def test_a_rooms_name_without_its_number_goes_there(gm):
    for name in ("2. Crypt stairs", "3. Crypt"):
        gm.game.apply(AddScene(name))
    gm.type("crypt\n")
    assert gm.campaign.scene.name == "3. Crypt"
    for name in ("4a. Stair to 4b", "4b. Well", "5. Yard"):
        gm.game.apply(AddScene(name))
    gm.keys("Ctrl+K")
    gm.type("4b\n\n")
    assert gm.campaign.scene.name == "4b. Well"
