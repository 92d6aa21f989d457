"""Pictures in the window: dropped, pasted or chosen, and put on the TV."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage

from gmscreen.players import cards
from tests.made_pictures import picture_file
from ui.widgets.images import images


def drop(gm, widget, point, *paths):
    """Drops files as the desktop does: on the window, which finds the widget under the mouse."""
    gm.drop_files(gm.window.windowHandle(), widget.mapTo(gm.window, point), *paths)


def click_picture(gm, strip, row=0, *, on_menu=False):
    box = strip.thumbnail_box(strip.visualRect(strip.model().index(row)))
    gm.press(strip.viewport(), box.topRight() + QPoint(-10, 10) if on_menu else box.center())


def colour_on_tv(gm, x, y):
    image = gm.window.projector.players.grab().toImage()
    return image.pixelColor(int(image.width() * x), int(image.height() * y)).name()


def test_a_picture_is_dropped_shown_captioned_and_moved(gm, qtbot, tmp_path):
    gm.given("scene Hall", "npc Witch")
    room = gm.window.docks["room"].panel
    drop(gm, room.view, QPoint(20, 20), picture_file(tmp_path, "red", (30, 40)), picture_file(tmp_path, "blue"))
    assert gm.game.card == cards.BlankCard()
    gm.keys("F12")
    click_picture(gm, room.pictures)
    qtbot.waitUntil(lambda: colour_on_tv(gm, 0.5, 0.02) == "#ff0000")
    assert (colour_on_tv(gm, 0.5, 0.98), colour_on_tv(gm, 0.1, 0.5)) == ("#ff0000", "#000000")
    click_picture(gm, room.pictures)
    assert gm.game.card == cards.BlankCard()

    click_picture(gm, room.pictures, 1, on_menu=True)
    gm.menu("Caption…")
    gm.fill(Caption="<b>Face")
    gm.panel_menu("room", "<b>Face", "Make it the portrait of", "Witch")
    assert (gm.who("Witch").portrait.caption, len(room.pictures.tiles)) == ("<b>Face", 1)
    gm.panel_menu("room", "red", "Use as a map")
    assert gm.window.docks["map"].is_open
    gm.window.workspace.reveal("room")
    click_picture(gm, room.pictures)
    assert isinstance(gm.game.card, cards.MapCard)
    assert colour_on_tv(gm, 0.5, 0.5) != "#ff0000"


def test_a_picture_goes_to_the_row_or_the_block_that_it_is_dropped_or_pasted_on(gm, tmp_path):
    gm.given("scene Hall", "npc Witch", "npc Toad")
    roster, index = gm.cast_row("Witch")
    drop(gm, roster.viewport(), roster.row_box(index).center(), picture_file(tmp_path))
    drop(gm, gm.window.bar.line, QPoint(50, 10), picture_file(tmp_path, "blue"))
    assert (gm.who("Witch").portrait.caption, gm.campaign.scene.pictures[0].caption) == ("red", "blue")
    image = QImage(8, 6, QImage.Format.Format_RGB32)
    image.fill(QColor("green"))
    gm.app.clipboard().setImage(image)
    gm.keys("Ctrl+V")
    assert [picture.width for picture in gm.campaign.scene.pictures] == [40, 8]
    gm.select("Toad")
    gm.window.workspace.reveal("statblock")
    gm.keys("Ctrl+V")
    gm.app.clipboard().clear()
    block = gm.window.docks["statblock"].panel
    click_picture(gm, block.portrait)
    assert gm.game.card == cards.PictureCard(gm.who("Toad").portrait.file, 8, 6)
    (tmp_path / "cut.jpg").write_bytes(b"\xff\xd8\xff")
    drop(gm, block.view, QPoint(20, 20), tmp_path / "cut.jpg")
    assert "cut.jpg: That is not a PNG" in gm.text("statblock")


def test_a_damaged_picture_is_a_named_gap_until_it_is_chosen_again(gm, qtbot, tmp_path):
    path = picture_file(tmp_path, "orange")
    gm.window.workspace.reveal("statblock")
    gm.given("scene Hall", f"picture add {path}")
    file = gm.campaign.scene.pictures[0].file
    gm.game.attachments.path(file).write_bytes(b"Spoiled")
    gm.window.workspace.reveal("room")
    qtbot.waitUntil(lambda: images().gap(file) == "damaged")
    strip = gm.window.docks["room"].panel.pictures
    click_picture(gm, strip)
    assert "“orange” is damaged" in gm.text("room")
    gm.when_asked(path)
    gm.panel_menu("room", "Add a picture…")
    click_picture(gm, strip)
    assert gm.game.card == cards.PictureCard(file, 40, 30)
