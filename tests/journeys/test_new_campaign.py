"""The page for a new campaign."""

from pathlib import Path

from ui.windows.adventure import AdventureWindow

ADVENTURE = Path(__file__).parents[1] / "importers" / "adventures" / "obsidian.md"


def test_no_game_is_chosen_for_her(gm):
    gm.keys("Ctrl+N")
    gm.type("Ashes\n")
    assert gm.campaign.name == "The Salt Road"
    gm.click("Start a Fifth campaign")
    assert (gm.campaign.name, gm.campaign.rule_set, gm.campaign.cast) == ("Ashes", "fifth", {})


def test_a_sample_is_one_click(gm):
    gm.keys("Ctrl+N")
    gm.click("Try the Classic sample")
    assert (gm.campaign.rule_set, len(gm.campaign.party)) == ("classic", 4)


def test_an_adventure_names_the_campaign_and_opens_its_preview(gm):
    gm.keys("Ctrl+N")
    kinds = []
    gm.when_asked(lambda dialog: (kinds.extend(dialog.nameFilters()), dialog.reject()))
    gm.click("Drop in an adventure")
    assert "*.pdf *.docx" in kinds[0]
    gm.when_asked(ADVENTURE)
    gm.click("Drop in an adventure")
    gm.click("Start a Classic campaign")
    assert (gm.campaign.name, type(gm.side)) == ("obsidian", AdventureWindow)


def test_a_new_campaign_opens_on_its_guide_wherever_the_last_was_left(gm):
    gm.panel_menu("log", "Close this panel")
    gm.keys("Ctrl+Shift+B", "F6")
    gm.begin("Classic")
    assert "Step 1 of 3" in gm.text("room")
