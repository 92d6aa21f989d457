"""From an adventure's file to playing its first room."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent

# The newer constructor is not in every Qt that we allow.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")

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
    given = QMimeData()
    given.setUrls([QUrl.fromLocalFile(path)])
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    gm.app.sendEvent(gm.window, QDragEnterEvent(gm.window.rect().center(), Qt.DropAction.CopyAction, given, *keys))
    gm.app.sendEvent(gm.window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, given, *keys))
    gm.settle()


def scene_names(gm):
    return [scene.name for scene in gm.campaign.scenes.values()]


def test_the_first_roll_is_under_ten_actions_from_the_file(gm, qtbot, tmp_path):
    gm.begin("Classic", "pc Ash")
    gm.keys("F6")
    before = gm.campaign
    (tmp_path / "mill.md").write_text(MILL, encoding="utf-8")
    drop(gm, tmp_path / "mill.md")  # 1
    qtbot.waitUntil(lambda: "Found 4 rooms" in gm.text())
    gm.click("Start the new NPCs as Hostile")  # 2
    assert gm.campaign == before
    gm.click("Import 4 rooms")  # 3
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
    qtbot.waitUntil(lambda: "Found 4 rooms" in gm.text())
    gm.click("Orc Warrior ×3")
    gm.enter("Room name", "Mud\n")
    gm.cell("The Drowned Mill", 0)
    gm.cell("2. Loft", 1)
    gm.click("Split at the cursor")
    gm.click("Join to the room above")
    gm.cell("3. Sluice", 1)
    gm.click("Join to the room above")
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


def test_a_file_that_is_no_text_is_refused_with_the_reason(gm, qtbot, tmp_path):
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.4")
    gm.keys("Ctrl+Shift+I")
    gm.when_asked(tmp_path / "book.pdf")
    gm.click("Open a file…")
    qtbot.waitUntil(lambda: "PDF" in gm.side.notice.reason.text())


def test_a_scene_is_found_among_many(gm):
    gm.begin("Classic", *(f'scene "{number}. Cave"' for number in range(1, 12)), 'scene "12. Stone Forest"')
    gm.keys("F6")
    gm.enter("Find a scene", "forest\n", "scenes")
    assert [row[0].text for row in gm.window.docks["scenes"].panel.order.cells.rows] == ["12. Stone Forest (live)"]
    assert gm.named("Scene name", "scenes").text() == "12. Stone Forest"


def test_the_preview_tells_of_an_edited_room_and_lets_its_text_be_replaced(gm, qtbot, tmp_path):
    def bring():
        drop(gm, tmp_path / "mill.md")
        qtbot.waitUntil(lambda: "Found 4 rooms" in gm.text())

    gm.begin("Classic", "pc Ash")
    (tmp_path / "mill.md").write_text(MILL, encoding="utf-8")
    bring()
    gm.click("Import 4 rooms")
    gm.given("read-aloud My own words.")
    bring()
    assert "You have edited 1 room" in gm.text()
    gm.cell("1. Yard", "Edits kept")
    gm.click("Import 4 rooms")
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
