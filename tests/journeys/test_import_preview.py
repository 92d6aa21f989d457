"""The preview of an import shows its source and its doubts, and changes nothing."""

BLOCK = "{}\nHit Dice: 2d8\nAbilities: Str 12, Dex 14, Con 10, Int 8, Wis 10, Cha 6\nSkills: Swim +{}"


def test_doubts_are_marked_beside_the_source_and_closing_changes_nothing(gm, qtbot):
    before = gm.campaign
    blocks = [BLOCK.format("Ash", 1), BLOCK.format("Eel", 2), BLOCK.format("Eel", 3)]
    gm.app.clipboard().setText("\n\n".join(blocks))
    gm.keys("Ctrl+I", "Ctrl+V")
    qtbot.waitUntil(lambda: "Found 3" in gm.text())
    assert "Ash: the update removes" in gm.text()
    assert "Eel 2: another in this import has the same name." in gm.text()
    assert "save the file as UTF-8" in gm.text()
    assert gm.named("Source").toPlainText() == blocks[0]
    gm.cell("Eel 2", "Eel 2")
    gm.type("Pike\n")
    assert "Pike: another" not in gm.text()
    assert gm.named("Source").toPlainText() == blocks[2]
    gm.click("Close")
    assert gm.campaign == before
