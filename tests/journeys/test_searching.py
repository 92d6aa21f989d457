"""Finding a word in the campaign."""

from gmscreen.features.scenes.editing import EditScene


def test_a_hit_is_read_in_place_and_its_button_goes_there(gm):
    gm.keys("Ctrl+F")
    gm.type("PUNT")
    assert "2 hits" in gm.text()
    gm.cell("Across the salt marsh", 1)
    assert "it floats again" in gm.named("Whole text").toPlainText()
    assert gm.campaign.scene.name == "Harbour warehouse"
    gm.click("Go to Across")
    assert gm.campaign.scene.name == "Across the salt marsh"


def test_an_npc_is_found_by_her_notes_and_her_sheet_opens(gm):
    gm.keys("Ctrl+F")
    gm.type("safe passage")
    gm.click("Open the sheet")
    assert gm.side.windowTitle() == "Sheet"
    assert gm.named("Name").text() == "Mara Voss"


def test_the_whole_text_is_in_plain_words(gm):
    gm.game.apply(EditScene(notes="A **zinc** [door](b2.md)."))
    gm.keys("Ctrl+F")
    gm.type("zinc door")
    assert "A zinc door." in gm.named("Whole text").toPlainText()
    assert gm.named("Whole text").textCursor().selectedText() == "zinc door"


def test_enter_goes_to_the_chosen_hit_and_all_that_was_typed_is_marked(gm):
    gm.game.apply(EditScene(notes="A temple. Zoë’s punt floats again."))
    gm.keys("Ctrl+F")
    gm.type("zoes pu")
    assert gm.named("Whole text").textCursor().selectedText() == "Zoë’s punt"
    gm.keys("Ctrl+A")
    gm.type("floats again")
    gm.keys("Down", "Return")
    assert gm.campaign.scene.name == "Across the salt marsh"
