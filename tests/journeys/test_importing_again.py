"""The previews say which of the GM's edits an import keeps, and a click overrules that."""

from gmscreen.features.scenes.editing import RemoveScene

EEL = "Eel\nHit Dice: 2d8\nAbilities: Str 12, Dex {}, Con 10, Int 8, Wis 10, Cha 6\nSkills: Swim +2"
CAVE = "## 1. Mouth\n\nBats roost overhead.\n\n## 2. Pool\n\nBlind fish circle.\n"


def paste(gm, qtbot, keys, text):
    gm.app.clipboard().setText(text)
    gm.keys(keys, "Ctrl+V")
    qtbot.waitUntil(lambda: "Found " in gm.text())


def test_a_score_set_by_hand_is_kept_until_the_gm_says_otherwise(gm, qtbot):
    paste(gm, qtbot, "Ctrl+I", EEL.format(14))
    gm.click("Import 1")
    gm.given("set eel str 18")
    paste(gm, qtbot, "Ctrl+I", EEL.format(15))
    gm.click("Import 1")
    assert [gm.who("Eel").sheet.score(ability) for ability in ("str", "dex")] == [18, 15]
    paste(gm, qtbot, "Ctrl+I", EEL.format(15))
    gm.cell("Eel", "Edits kept")
    gm.click("Import 1")
    assert gm.who("Eel").sheet.score("str") == 12


def test_a_removed_room_comes_back_on_a_click(gm, qtbot):
    paste(gm, qtbot, "Ctrl+Shift+I", CAVE)
    gm.click("Import 2 rooms")
    gm.window.session.game.apply(RemoveScene(list(gm.campaign.scenes)[-1]))
    paste(gm, qtbot, "Ctrl+Shift+I", CAVE)
    assert "Stays removed" in gm.text()
    gm.press(gm.named("Rooms").viewport(), gm.named("Rooms").box_of(2).center())
    gm.click("Bring it back")
    gm.click("Import 2 rooms")
    assert [scene.name for scene in gm.campaign.scenes.values()][-2:] == ["1. Mouth", "2. Pool"]
