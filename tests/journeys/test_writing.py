"""Writing a room in Prep, as it will look."""

import random

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage, QInputMethodEvent
from PySide6.QtTest import QTest

from gmscreen.features.scenes.editing import EditScene
from gmscreen.prose.blocks.reading import read_blocks
from gmscreen.prose.formatted import formatted
from tests.prose.test_blocks import some_texts
from ui.panels.prep.text_pictures import TextPicture
from ui.widgets.room_editor.document import blocks_of
from ui.widgets.room_editor.text_box import TextBox

ODD = (
    "__Old__ words with [[The well|a link]].\n\n"
    "> [!read]\n> A door. %%a mimic%%\n> > [!secret] It bites\n\n"
    "* one\n* two\n\nd4|Who\n:-:|--\n1-4|Rats\n\n<!-- for me -->\n\nLast."
)


@pytest.fixture
def box(gm, qtbot):
    gm.begin("Fifth", "pc Ash athletics +5")
    gm.keys("F6")
    qtbot.waitUntil(lambda: gm.window.docks["scenes"].panel.is_up_to_date)
    box = gm.named("The room’s text", "scenes")
    gm.press(box.viewport())
    return box


def texts(gm):
    return gm.campaign.scene.read_aloud, gm.campaign.scene.notes


def paste(gm, text, html=""):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    gm.app.clipboard().setMimeData(data)
    gm.keys("Ctrl+V")
    gm.app.clipboard().clear()


def test_a_room_is_written_by_keys_and_clicks_as_one_step(gm, box, qtbot):
    entries = gm.game.entries
    gm.click("Read aloud", "scenes")
    gm.type("A door. %%a mimic%% Shut.\n\n# Ways in\n- Athletics DC 15\n\n2 * 3 is ")
    gm.keys("Ctrl+B")
    gm.type("six")
    gm.click("Bold", "scenes")
    gm.type(" <b> 5%%\n> not a quote")
    gm.click("More for the text", "scenes")
    gm.menu("with a die")
    gm.menu("d4")
    gm.type("Rats\nBats\tCats")
    item = box.document().find("Athletics").block()
    caret = box.textCursor().position()
    qtbot.waitUntil(lambda: [mark.badge for mark in box.highlighter.marks(item)] == ["55%"])
    assert box.textCursor().position() == caret
    gm.click("Play", gm.window)
    assert texts(gm) == (
        "A door. %% a mimic %% Shut.",
        "# Ways in\n\n- Athletics DC 15\n\n2 \\* 3 is **six** <b> 5%\\%\n\n\\> not a quote\n\n"
        "| d4 | What happens |\n| --- | --- |\n| 1 | Rats |\n| 2 | Bats |\n| 3 | Cats |\n| 4 |  |",
    )
    assert formatted(*texts(gm)).passages == ("A door. Shut.",)
    assert gm.game.entries == entries + 1


def test_an_edit_leaves_the_rest_as_it_was_and_undo_works_in_and_out_of_the_box(gm, box, qtbot):
    gm.window.session.play(EditScene(notes=ODD))
    qtbot.waitUntil(lambda: box.toPlainText().startswith("Old words with a link."))
    steps = gm.game.history.undoable
    gm.keys("Ctrl+End")
    gm.type("x")
    gm.keys("Backspace", "Esc")
    assert gm.game.history.undoable == steps

    gm.press(box.viewport())
    gm.keys("Ctrl+End")
    gm.type(" More")
    gm.keys("Esc")
    assert texts(gm) == ("", ODD + " More")
    gm.press(box.viewport())
    gm.keys("Ctrl+Z", "Esc")
    assert (texts(gm), gm.game.history.undoable) == (("", ODD), steps)

    gm.press(box.viewport())
    gm.keys("Ctrl+End")
    gm.type("!")
    gm.command("read-aloud Typed")
    qtbot.waitUntil(lambda: "Typed" in box.toPlainText())
    gm.press(box.viewport())
    gm.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: box.toPlainText().endswith("Last.!"))


def test_a_paste_keeps_what_can_be_saved_and_its_secrets(gm, box):
    paste(gm, "Hall Red", "<h2>Hall</h2><p style='color:red;font-size:40px'><b>Red</b><img src='x.png'> room</p>")
    gm.type("\n")
    gm.click("Read aloud", "scenes")
    paste(gm, "Dust *lies* here. %%a ghost%%\n\nIt is cold.")
    gm.keys("Esc")
    assert texts(gm)[1] == "## Hall\n\n**Red** room\n\n> [!read]\n> Dust *lies* here. %% a ghost %%\n>\n> It is cold."

    gm.press(box.viewport())
    gm.keys("Ctrl+A", "Ctrl+X", "Ctrl+V", "Esc")
    gm.app.clipboard().clear()
    assert formatted(*texts(gm)).passages == ("Dust lies here.\n\nIt is cold.",)
    assert "a ghost" in texts(gm)[1]

    gm.press(box.viewport())
    gm.keys("Ctrl+A")
    paste(gm, "A hall.\n\n> [!secret] A pit\n\nA door.")
    gm.keys("Ctrl+A", "Ctrl+'", "Esc")
    assert formatted(*texts(gm)).passages == ("A hall.", "A door.")


def test_composed_letters_and_typing_are_saved_on_closing(gm, box, qtbot):
    gm.type("Athletics DC 15 ")
    gm.app.sendEvent(box, QInputMethodEvent("ka", []))
    qtbot.waitUntil(lambda: bool(box.highlighter.marks(box.textCursor().block())))
    assert box.textCursor().block().layout().preeditAreaText() == "ka"
    commit = QInputMethodEvent()
    commit.setCommitString("か")
    gm.app.sendEvent(box, commit)
    gm.restart()
    assert texts(gm) == ("", "Athletics DC 15 か")


def test_typing_is_saved_in_its_own_scene_and_too_much_of_it_in_a_note(gm, box, qtbot):
    first = gm.campaign.live
    gm.given("scene Cellar")
    (cellar,) = set(gm.campaign.scenes) - {first}
    session = gm.window.session
    panel = gm.window.docks["scenes"].panel
    session.prepare(first)
    qtbot.waitUntil(lambda: panel.is_up_to_date)
    gm.press(box.viewport())
    paste(gm, f"{'word ' * 500}%%hush%%\n\n" * 9)
    session.prepare(cellar)
    qtbot.waitUntil(lambda: not box.toPlainText())
    kept = [scene.notes for scene in gm.campaign.scenes.values()]
    assert [(notes.count("word"), notes.count("%% hush %%")) for notes in kept] == [(3500, 7), (0, 0), (1000, 2)]


def test_any_text_comes_out_of_the_box_as_it_went_in(qapp):
    box = TextBox(lambda text: [], 1)
    dice = random.Random(1)
    for _ in range(30):
        reading = read_blocks(some_texts(dice))
        box.fill(reading.blocks, keeps_place=False)
        assert [block for block in blocks_of(box.document()) if not block.is_blank] == reading.blocks


def follow(gm, box, words):
    cursor = box.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    box.setTextCursor(cursor)
    gm.press(box.viewport(), box.cursorRect(cursor).center(), Qt.KeyboardModifier.ControlModifier)


def test_links_are_followed_with_ctrl_and_nothing_is_played(gm, box, qtbot):
    hall = gm.campaign.live
    gm.given('scene "The well"')
    well = gm.campaign.live
    walls = "\n\n".join(f"Wall {number}: Athletics DC 15." for number in range(14))
    gm.window.session.play(EditScene(hall, notes=f"{walls}\n\nRoof: DC 15 Athletics. 1d1+6 rats, [[The well|below]]."))
    gm.window.session.prepare(hall)
    gm.settle()
    qtbot.waitUntil(lambda: len(box.highlighter.marks(box.document().lastBlock())) == 2)
    entries = gm.game.entries
    follow(gm, box, "1d1+6")
    assert "1d1+6 came to 7" in gm.text("scenes") and gm.game.entries == entries
    assert "3 more" in gm.text("scenes")
    follow(gm, box, "DC 15 Athletics")
    gm.click("Easier", "scenes")
    assert gm.campaign.scenes[hall].notes.startswith(f"{walls}\n\nRoof: DC 14 Athletics")
    follow(gm, box, "below")
    assert gm.window.session.prepared == well


def test_a_picture_stands_whole_under_the_text_and_a_click_shows_the_players_nothing(gm, box, tmp_path):
    paste(gm, "\n\n".join(["A line."] * 40))
    path = tmp_path / "wide.png"
    QImage(2000, 500, QImage.Format.Format_Mono).save(str(path))
    gm.drop_files(gm.window.windowHandle(), box.mapTo(gm.window, box.rect().center()), path)
    (picture,) = gm.visible(TextPicture, box)
    assert picture.width() > 0.9 * box.width() and picture.visibleRegion().boundingRect() == picture.rect()
    assert picture.mapTo(box.viewport(), picture.rect().topLeft()).y() > box.cursorRect().bottom()
    gm.press(picture)
    gm.menu("Remove the picture")
    assert not gm.visible(TextPicture, box) and texts(gm)[1].count("A line.") == 40


def test_a_very_long_table_is_edited_and_saved_as_one(gm, box):
    rows = [f"| {face} | Wolves and bears |" for face in range(1, 221)]
    gm.keys("F2")
    gm.window.session.play(EditScene(notes="\n".join(["| d220 | Who |", "| --- | --- |", *rows]) + "\n\nEnd."))
    gm.window.docks["scenes"].panel.columns[0].show_scene(gm.campaign.live)
    gm.keys("F6")
    gm.press(box.viewport())
    box.setTextCursor(box.document().find("49"))  # the last row of Qt's first table
    gm.keys("End", "Down")
    gm.type("0")
    gm.keys("Up", "Tab", "Tab", "End")
    gm.type("!")
    gm.keys("Esc")
    rows[49] = "| 500 | Wolves and bears! |"
    assert texts(gm)[1].split("\n") == ["| d220 | Who |", "| --- | --- |", *rows, "", "End."]
    gm.click("More for the text", "scenes")
    gm.menu("Remove this column")
    gm.keys("Esc")
    assert texts(gm)[1].count("|") == 2 * 222 and "Wolves" not in texts(gm)[1]


def test_a_key_that_comes_while_a_long_text_is_still_opening_loses_none_of_it(gm, box):
    long = "\n\n".join(f"Paragraph {number} of a very long room." for number in range(150))
    box.clearFocus()
    gm.window.session.play(EditScene(notes=long))
    gm.window.docks["scenes"].panel.catch_up()
    QTest.keyClick(box, "A")
    gm.keys("F2")
    assert texts(gm)[1] == f"A{long}"
