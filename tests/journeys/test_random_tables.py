"""Rolling on a table in a room's text, and meeting something on a journey."""

import pytest

from gmscreen.features.scenes.editing import EditScene
from gmscreen.model.changes.tables import RowRolled

WILDS = "## Wilds\n\n| d6 | Met |\n|-|-|\n| 1-2 | 1d4+1 wolves |\n| 3 | A cairn |\n| 4+ | Rain |"


def begin(gm, rules):
    gm.begin(rules, "pc Ash", "journey Far 90mi")
    gm.game.apply(EditScene(notes=WILDS))
    gm.settle()


def test_a_table_is_rolled_with_a_real_die_and_its_creatures_join_the_scene(gm):
    begin(gm, "Fifth")
    view = gm.window.docks["room"].panel.view
    assert "4+ · 50%" in [link.words for link in view.links]
    gm.follow(view, "d6")
    gm.type("2")
    gm.keys("Return")
    assert "1d4+1 wolves" in gm.text("log")
    assert [link.text for link in view.links if link.loaded] == ["1-2"]
    gm.click("Add 1d4+1 × Wolf", "log")
    assert 2 <= len(gm.campaign.npcs_here) <= 5
    gm.keys("Ctrl+Z")
    gm.follow(view, "1d4+1 wolves")
    gm.type("3")
    gm.keys("Return")
    assert [npc.name for npc in gm.campaign.npcs_here] == ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]


@pytest.mark.parametrize("rules", ["Classic", "Graded"])
def test_a_journey_is_given_a_table_and_the_march_stops_for_it(gm, rules):
    begin(gm, rules)
    gm.unfold("travel")
    if rules == "Classic":
        gm.panel_menu("travel", "Random encounters…")
    else:
        gm.panel_menu("travel", "Begin a journey…")
    gm.pick("Encounters", f"Wilds ({gm.campaign.scene.name})")
    gm.click("Set")
    gm.click("March the day", "travel")
    gm.type("1 3")
    gm.keys("Return")
    assert gm.game.last_step().event.first_of(RowRolled).texts == ("A cairn",)
    assert gm.campaign.road.hours == 4
    assert "Halted for an encounter." in gm.text("travel")
    gm.click("Show this row", "log")
    assert gm.game.card.text == "A cairn"
