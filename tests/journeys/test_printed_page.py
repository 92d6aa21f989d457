"""A room's printed page: turning it, and cutting a picture or a map out of it."""

import hashlib

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.model.adventure import Adventure, Room
from gmscreen.model.pictures import PrintedPage
from tests.importers.made_pdfs import Page, write_pdf
from ui.widgets.buttons import Button

RED = "#ff0000"


@pytest.fixture
def book(gm, tmp_path):
    """The live room is on the second of three pages, whose top left quarter is red."""
    pages = [Page(600, 400) for _ in range(3)]
    pages[1].shade(0, 0, 300, 200, (1, 0, 0))
    data = write_pdf(tmp_path / "book.pdf", pages).read_bytes()
    name = f"{hashlib.sha256(data).hexdigest()}.pdf"
    assert not [button for button in gm.visible(Button, "room") if button.text().startswith("Page")]
    gm.game.attachments.keep({name: data})
    cellar = Room("1. Cellar", notes="It is damp.", page=PrintedPage(name, 2))
    gm.window.session.play(ImportAdventure(Adventure((cellar,)), start=True))
    gm.settle()
    return gm.game.attachments.path(name)


def open_page(gm, qtbot):
    gm.click("Page 2")
    sheet = gm.side.sheet
    qtbot.waitUntil(lambda: abs(sheet.image.width() - sheet.sharp_width) <= 1)
    return sheet


def test_a_dragged_rectangle_becomes_a_picture_of_the_room(gm, qtbot, book):
    sheet = open_page(gm, qtbot)
    corner = sheet.page_rect().topLeft().toPoint()
    QTest.mousePress(sheet.viewport(), Qt.MouseButton.LeftButton, pos=corner + QPoint(210, 30))
    QTest.mouseRelease(sheet.viewport(), Qt.MouseButton.LeftButton, pos=corner + QPoint(10, 10))
    gm.click("Add as a picture", gm.side)
    (picture,) = gm.campaign.scene.pictures
    assert (picture.width, picture.height) == pytest.approx((3840, 384), abs=3)
    assert QImage(str(gm.game.attachments.path(picture.file))).pixelColor(9, 9).name() == RED
    gm.game.undo()
    assert not gm.campaign.scene.pictures


def test_the_keyboard_turns_zooms_and_marks_a_map(gm, qtbot, book):
    sheet = open_page(gm, qtbot)
    gm.keys("PgDown", "PgDown")
    assert (gm.side.number.text(), sheet.image.pixelColor(9, 9).name()) == ("3", "#ffffff")
    gm.keys("Left", "+")
    assert (gm.side.number.text(), sheet.image.pixelColor(9, 9).name(), sheet.zoom) == ("2", RED, 1.4)
    gm.keys("Shift+Right", "Left")
    maps = set(gm.campaign.maps)
    gm.click("Make it a map", gm.side)
    (new,) = set(gm.campaign.maps) - maps
    assert gm.campaign.maps[new].pin_of(gm.campaign.live)


def test_a_missing_pdf_is_named(gm, qtbot, book):
    book.unlink()
    gm.click("Page 2")
    qtbot.waitUntil(gm.side.gap.isVisible)
    assert f"page 2, for {gm.campaign.scene.name}, is missing" in gm.side.gap.text()
