"""From an adventure's file to playing its first room."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gmscreen.players import cards
from tests.importers.made_modules import write_module
from tests.importers.made_pdfs import Page, write_pdf
from ui.topbar import TopBar

# The newer constructor is not in every Qt that we allow.

MILL = """# The Drowned Mill

The miller has not been seen since the flood.

## 1. Yard

> Mud covers the yard, and the wheel stands still.

A DC 15 Search check finds a key in the trough.

**Creatures:** 3 Orc Warriors wait behind the cart.

## 2. Loft

> Sacks hang from the beams.

The ladder is rotten (Climb DC 10).

Cellar

Water stands knee deep. A DC 12 Listen check hears a drip.

## 3. Sluice

> The gate groans.

It takes a DC 18 Strength check to lift.
"""


def drop(gm, path):
    gm.drop_files(gm.window, gm.window.rect().center(), path)


def click_row(gm, name, tick=False):
    rooms = gm.named("Rooms")
    place = next(place for place, row in enumerate(rooms.rows) if row.key and row.name == name)
    rooms.scrollTo(rooms.model().index(place, 0))
    box = rooms.box_of(place)
    gm.press(rooms.viewport(), QPoint(12, box.center().y()) if tick else box.center())


def scene_names(gm):
    return [scene.name for scene in gm.campaign.scenes.values()]


def test_the_first_roll_is_under_ten_actions_from_the_file(gm, qtbot, tmp_path):
    gm.begin("Classic", "pc Ash")
    gm.keys("F6")
    before = gm.campaign
    (tmp_path / "mill.md").write_text(MILL, encoding="utf-8")
    drop(gm, tmp_path / "mill.md")  # 1
    qtbot.waitUntil(lambda: "Found 3 rooms, 1 note" in gm.text())
    gm.click("Start all new NPCs as Hostile")  # 2
    assert gm.campaign == before
    gm.click("Import 3 rooms and 1 note")  # 3
    assert gm.window.campaigns.settings.layout == "Play"
    assert "1. Yard" in gm.text("room")
    assert [(npc.name, gm.campaign.attitude(npc)) for npc in gm.campaign.npcs_here] == [
        (f"Orc Warrior {number}", "Hostile") for number in (1, 2, 3)
    ]
    gm.command("Ash search dc15 =16")  # 4, 5 and 6: the key, the line and Enter
    assert "Search" in gm.text("log")
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign == before


def test_pasted_rooms_are_split_joined_renamed_and_left_out(gm, qtbot):
    gm.begin("Classic", "pc Ash")
    gm.app.clipboard().setText(MILL)
    gm.keys("Ctrl+Shift+I", "Ctrl+V")
    qtbot.waitUntil(lambda: "Found 3 rooms, 1 note" in gm.text())
    gm.click("Orc Warrior ×3")
    gm.enter("Room name", "Mud\n")
    click_row(gm, "The Drowned Mill", tick=True)
    click_row(gm, "2. Loft")
    gm.click("Split…")
    gm.click("Split at the cursor")
    gm.click("Join to the one before")
    click_row(gm, "3. Sluice")
    gm.click("Join to the one before")
    gm.click("Split…")
    gm.press(gm.named("GM notes").viewport())
    gm.keys("Ctrl+Home")
    assert gm.named("GM notes").find("Cellar")
    gm.click("Split at the cursor")
    gm.click("Import 3 rooms")
    assert scene_names(gm) == ["Mud", "2. Loft", "Cellar"]
    assert not gm.campaign.npcs_here
    _, loft, cellar = gm.campaign.scenes.values()
    assert loft.notes.endswith("The ladder is rotten (Climb DC 10).")
    for words in ("knee deep", "3. Sluice", "The gate groans.", "to lift"):
        assert words in cellar.read_aloud + cellar.notes


def test_a_file_that_is_damaged_is_refused_with_the_reason(gm, qtbot, tmp_path):
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.4")
    gm.keys("Ctrl+Shift+I")
    gm.when_asked(tmp_path / "book.pdf")
    gm.click("Open a file…")
    qtbot.waitUntil(lambda: "book.pdf is damaged" in gm.side.notice.reason.text())


def test_a_scene_is_found_among_many(gm):
    gm.begin("Classic", *(f'scene "{number}. Cave"' for number in range(1, 12)), 'scene "12. Stone Forest"')
    gm.given('scene "13. Pit"')
    gm.keys("F6")
    gm.enter("Find a scene", "forest\n", "scenes")
    assert [row.label for row in gm.named("Scenes", "scenes").rows] == ["12. Stone Forest"]
    assert gm.campaign.scenes[gm.window.session.prepared].name == "12. Stone Forest"


def test_the_preview_tells_of_an_edited_room_and_lets_its_text_be_replaced(gm, qtbot, tmp_path):
    def bring():
        drop(gm, tmp_path / "mill.md")
        qtbot.waitUntil(lambda: "Found 3 rooms, 1 note" in gm.text())

    gm.begin("Classic", "pc Ash")
    (tmp_path / "mill.md").write_text(MILL, encoding="utf-8")
    bring()
    gm.click("Import 3 rooms and 1 note")
    gm.given("read-aloud My own words.")
    bring()
    assert "You have edited 1 room" in gm.text()
    assert "Edits kept" in gm.text()
    gm.click("Take the file’s text and traps")
    gm.click("Import 3 rooms and 1 note")
    assert gm.campaign.scene.read_aloud.startswith("Mud covers")


def test_the_preview_shows_each_creatures_numbers_and_takes_another_choice(gm, qtbot, tmp_path):
    gm.begin("Fifth", "pc Ash")
    text = "# Den\n\n## 1. Gate\n\n> Dark.\n\nThree goblins lurk.\n\n## 2. Pit\n\n**Creatures:** 2 Snarks\n"
    (tmp_path / "den.md").write_text(text, encoding="utf-8")
    drop(gm, tmp_path / "den.md")
    qtbot.waitUntil(lambda: "Goblin Warrior, 10 hp" in gm.text(), timeout=20_000)
    assert "No numbers for Snark" in gm.text()
    gm.cell("Not found", 0)
    gm.press(gm.named("Find a kind"))
    gm.type("ogre cr 2")
    gm.click("Ogre, 68 hp")
    assert "No numbers for" not in gm.text()
    gm.click("Import ")
    assert [gm.who(name).sheet.number("hp") for name in ("Goblin 3", "Snark 2")] == [10, 68]


def test_from_a_pdf_to_a_roll_with_the_map_on_show_is_under_twelve_actions(gm, qtbot, tmp_path):
    gm.begin("Classic", "pc Ash")
    before = gm.campaign
    drop(gm, write_module(tmp_path / "mill.pdf"))  # 1
    qtbot.waitUntil(lambda: "Use as a map: 1 of 1 picture" in gm.text(), timeout=20_000)
    assert gm.game.attachments.names() == []
    gm.click("Import 3 rooms")  # 2
    qtbot.waitUntil(lambda: gm.side is None)
    assert (gm.campaign.scene.name, gm.campaign.scene.page.number) == ("1. Yard", 2)
    assert len(gm.game.attachments.names()) == 2
    gm.click("Map", "room")  # 3
    view = gm.window.docks["map"].panel.view
    qtbot.waitUntil(lambda: "Opening" not in gm.text("map"))
    gm.press(view.viewport())  # 4: a dab of the brush
    gm.click("Show this map", "map")  # 5
    gm.click("Room", "map")  # 6
    gm.follow(gm.named("The room", "room"), "Search")  # 7
    gm.type("16\n")  # 8 and 9
    assert "Search" in gm.text("log")
    (game_map,) = gm.campaign.maps.values()
    assert game_map.uncovered and isinstance(gm.game.card, cards.MapCard)
    gm.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert gm.campaign == before


def test_a_style_and_the_pages_are_chosen_and_the_other_corrections_stay(gm, qtbot, tmp_path):
    def after_reading():
        qtbot.waitUntil(lambda: "Found" in gm.text(), timeout=20_000)
        return {each.name: each for each in gm.side.preview.draft.rooms}

    gm.begin("Classic", "pc Ash")
    drop(gm, write_module(tmp_path / "mill.pdf"))
    assert not after_reading()["2. Loft"].passages
    click_row(gm, "2. Loft")
    gm.enter("Room name", "Attic\n")
    gm.click("Note")
    gm.click("Read all of these aloud")
    assert after_reading()["Attic"].passages == 1
    gm.enter("Pages", "9\n")
    qtbot.waitUntil(gm.side.notice.isVisible)
    gm.enter("Pages", "2\n")
    rooms = after_reading()
    assert list(rooms) == ["1. Yard", "Attic"]
    assert rooms["Attic"].is_note and rooms["Attic"].passages == 1
    gm.click("All are read aloud")
    assert not after_reading()["Attic"].passages


def test_closing_the_window_while_the_files_are_copied_finishes_the_import(gm, qtbot, tmp_path):
    gm.begin("Classic")
    drop(gm, write_module(tmp_path / "mill.pdf"))
    qtbot.waitUntil(lambda: "Found" in gm.text(), timeout=20_000)
    window = gm.side
    QTest.keyClick(gm.focus(), Qt.Key.Key_Return)
    assert window.saving.is_reading
    QTest.keyClick(window, Qt.Key.Key_Escape)
    assert gm.campaign.scene.name == "1. Yard"


def test_a_cancelled_reading_changes_nothing(gm, qtbot, tmp_path, monkeypatch):
    def endless(asked, campaign, library, progress):
        while True:
            progress(1, 300)

    monkeypatch.setattr("ui.windows.adventure.read_preview", endless)
    before = gm.campaign, gm.game.attachments.names()
    drop(gm, tmp_path / "book.pdf")
    gm.click("Cancel")
    assert "Reading" not in gm.text()
    assert (gm.campaign, gm.game.attachments.names()) == before


def test_a_note_is_read_without_going_there_and_chapters_are_set_by_mouse(gm):
    gm.begin("Classic", "rename-scene Gate", "scene Rumours", "scene-notes The miller lies.", "scene Hall")
    gm.given("scene Rumours", "read-aloud Hear ye.", "scene Hall", "make-note Rumours")
    gm.panel_menu("room", "Set the chapter…")
    gm.fill(Its_name="The keep")
    assert gm.campaign.scene.chapter == "The keep"
    gm.click("Previous scene")
    assert gm.campaign.scene.name == "Gate"
    gm.press(gm.window.findChild(TopBar).scene)
    gm.menu("Rumours")
    assert "The miller lies." in gm.named("The note").toPlainText()
    gm.follow(gm.named("The note"), "Show")
    assert (gm.campaign.scene.name, gm.game.card.text) == ("Gate", "Hear ye.")
    gm.click("Make it a room")
    gm.keys("F7")
    assert gm.campaign.scene.name == "Rumours"


def test_a_dropped_bestiary_opens_among_the_characters(gm, qtbot, tmp_path):
    page = Page()
    for place, name in enumerate(("Bog Imp", "Reed Hag")):
        top = 60 + 200 * place
        page.text(60, top, name, 14, "bold")
        lines = ("Small fey, neutral evil", "Armor Class 12", "Hit Points 7 (2d6)", "Speed 30 ft.")
        scores = ("STR DEX CON INT WIS CHA", "8 (-1) 14 (+2) 10 (+0) 10 (+0) 8 (-1) 8 (-1)", "Challenge 1/4 (50 XP)")
        for number, text in enumerate((*lines, *scores), 1):
            page.text(60, top + 18 * number, text)
    drop(gm, write_pdf(tmp_path / "beasts.pdf", [page]))
    qtbot.waitUntil(lambda: "Found 2 characters" in gm.text(), timeout=20_000)
