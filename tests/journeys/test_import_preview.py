"""The preview of an import shows its source and its doubts, and changes nothing."""

import json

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


def test_several_files_add_up_and_a_players_export_is_a_pc(gm, qtbot, tmp_path):
    actor = {"name": "Wren", "type": "character", "system": {"abilities": {"str": {"total": 12}}, "skills": {}}}
    (tmp_path / "wren.json").write_text(json.dumps({**actor, "_stats": {"systemId": "D35E"}}))
    (tmp_path / "eel.txt").write_text(BLOCK.format("Eel", 2))
    (tmp_path / "other.txt").write_text(BLOCK.format("Eel", 3))
    (tmp_path / "empty.txt").write_text("")
    gm.keys("Ctrl+I")
    gm.when_asked(tmp_path / "eel.txt")
    gm.click("Open files…")
    qtbot.waitUntil(lambda: "Found 1" in gm.text())
    gm.cell("Eel", "Eel")
    gm.type("Pike\n")
    gm.when_asked('"wren.json" "other.txt" "empty.txt"')  # in the folder of the first
    gm.click("Open files…")
    qtbot.waitUntil(lambda: "Found 3" in gm.text())
    assert "empty.txt is left out" in gm.text()
    gm.click("Import 3")
    assert [gm.who(name).pc for name in ("Pike", "Wren", "Eel 2")] == [False, True, False]


def test_the_window_names_what_it_reads_and_shows_no_json(gm, qtbot):
    actor = {"name": "Wren", "type": "character", "system": {"abilities": {"str": {"total": 12}}, "skills": {}}}
    gm.app.clipboard().setText(json.dumps({**actor, "_stats": {"systemId": "D35E"}}))
    gm.keys("Ctrl+I")
    assert "D&D Beyond" in gm.text()
    assert "Foundry" in gm.text()
    gm.keys("Ctrl+V")
    qtbot.waitUntil(lambda: "Found 1" in gm.text())
    assert "{" not in gm.named("Source").toPlainText() + gm.named("Text to import").toPlainText()
