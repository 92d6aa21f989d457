"""The Map tab, by real drags, and what reaches the TV."""

from math import hypot

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest

from gmscreen.model import fog
from gmscreen.players import cards
from ui import layouts

LEFT = Qt.MouseButton.LeftButton
NONE = Qt.KeyboardModifier.NoModifier
RED = QColor("#ff0000")
BLUE = QColor("#0000ff")


def view_of(gm):
    return gm.named("The map", "map")


def the_map(gm):
    return gm.window.docks["map"].panel.game_map


def is_seen(gm, x, y):
    cell = fog.FogGrid.over(the_map(gm).picture).cell
    return bool(fog.uncovered_rows(the_map(gm))[y // cell] >> x // cell & 1)


def drag(gm, *places):
    """Drags through these places of the map. With one place it is a click."""
    view = view_of(gm)
    first, *rest = [view.in_view(QPointF(*place)).toPoint() for place in places]
    QTest.mousePress(view.viewport(), LEFT, NONE, first)
    for point in rest:
        QTest.mouseMove(view.viewport(), point)
    QTest.mouseRelease(view.viewport(), LEFT, NONE, rest[-1] if rest else first)
    gm.settle()


def drop_a_map(gm, path):
    """Its left half is red, and its right half blue."""
    image = QImage(800, 600, QImage.Format.Format_RGB32)
    image.fill(RED)
    for y in range(600):
        image.scanLine(y)[1600:3200] = b"\xff\x00\x00\xff" * 400
    image.save(str(path))
    place = next(gm.window.docks[name] for name in ("room", "map") if gm.window.docks[name].is_open).geometry().center()
    gm.drop_files(gm.window.windowHandle(), place, path)


def colours_on_the_tv(gm):
    shot = gm.window.projector.players.grab().toImage().scaled(64, 36)
    found = [shot.pixelColor(x, y) for x in range(64) for y in range(36)]
    return {"red" for each in found if each.red()} | {"blue" for each in found if each.blue()}


@pytest.mark.parametrize("rules", ["Classic", "Graded", "Fifth"])
def test_from_a_dropped_picture_to_the_tv(gm, tmp_path, rules):
    gm.begin(rules, "pc Ash", "scene Vault", "scene Hall", "ash stealth")
    roll = gm.window.session.roll
    gm.click("Map", "room")
    assert "Drop a picture" in gm.text("map")
    drop_a_map(gm, tmp_path / "Cellars.png")
    gm.keys("Ctrl+Z", "Ctrl+Shift+Z")
    gm.click("Show this map", "map")
    assert colours_on_the_tv(gm) == set()
    answer = gm.text("log")
    drag(gm, (100, 100), (200, 300), (300, 100))
    assert [is_seen(gm, *place) for place in ((150, 200), (250, 200), (200, 100))] == [True, True, False]
    assert colours_on_the_tv(gm) == {"red"}
    gm.click("Rectangle", "map")
    drag(gm, (700, 500), (500, 300))
    assert colours_on_the_tv(gm) == {"red", "blue"}
    gm.click("Cover", "map")
    drag(gm, (-20, -20), (390, 590))
    assert colours_on_the_tv(gm) == {"blue"}
    gm.click("Room", "map")
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert gm.window.docks["map"].is_open
    assert colours_on_the_tv(gm) == {"red"}
    assert (gm.text("log"), gm.window.session.roll) == (answer, roll)

    gm.click("Pin", "map")
    drag(gm, (600, 100))
    gm.menu("Vault")
    gm.click("Move", "map")
    drag(gm, (600, 90), (620, 200), (600, 390))
    (pin,) = the_map(gm).pins
    assert (pin.x, pin.y) == pytest.approx((600, 400), abs=5)
    assert gm.campaign.scene.name == "Hall"
    drag(gm, (600, 390))
    assert gm.campaign.scene.name == "Vault"
    gm.click("Mark this room", "map")
    drag(gm, (500, 300), (700, 500))
    assert colours_on_the_tv(gm) == {"red"}
    gm.click("Uncover this room", "map")
    assert colours_on_the_tv(gm) == {"red", "blue"}
    gm.panel_menu("map", "Pins", "Vault", "Remove its pin")
    assert the_map(gm).pins == ()


def test_panning_zooming_and_the_keyboard(gm):
    gm.keys("Ctrl+Shift+V")
    view = view_of(gm)
    fitted = view.zoom
    under = QPointF(300, 900)
    at = view.in_view(under)
    phase = Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, NONE, phase, False)
    gm.app.sendEvent(view.viewport(), wheel)
    assert view.zoom == pytest.approx(fitted * 1.25**4)
    assert (view.in_view(under) - at).manhattanLength() < 4
    drag(gm, (300, 900), (400, 900))
    assert view.in_view(under).x() == pytest.approx(at.x() + 100 * view.zoom, abs=3)
    before = view.in_view(under)
    phase = Qt.ScrollPhase.ScrollUpdate
    fingers = QWheelEvent(at, at, QPoint(0, 30), QPoint(0, 60), Qt.MouseButton.NoButton, NONE, phase, False)
    gm.app.sendEvent(view.viewport(), fingers)
    assert view.in_view(under).y() == pytest.approx(before.y() + 30, abs=2)
    zoom = Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(zoom, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.25, QPointF())
    gm.app.sendEvent(view.viewport(), pinch)
    assert view.zoom == pytest.approx(fitted * 1.25**5)
    gm.keys("Home")
    assert view.zoom == fitted
    gm.type("r")
    gm.keys("Return", "Right", "Down", "Return")
    assert is_seen(gm, 800, 650)
    assert not is_seen(gm, 700, 550)
    gm.type("14\n")
    assert gm.last.rolls
    gm.click("Expand", "map")
    assert view.width() > gm.window.width() / 2
    gm.keys("Esc")
    assert gm.window.docks["map"].is_open
    assert not gm.window.docks["cast"].isHidden()


def test_pointing_and_one_inch_squares(gm):
    gm.keys("Ctrl+Shift+V")
    gm.click("Uncover this room", "map")
    gm.click("Point", "map")
    drag(gm, (300, 900))
    assert (gm.game.card.marker.x, gm.game.card.marker.y) == pytest.approx((300, 900), abs=5)
    gm.panel_menu("map", "Measure the grid")
    drag(gm, (120, 600), (720, 610))
    gm.enter("Squares dragged across", "20")
    gm.enter("Screen’s diagonal, inches", "50\n")
    frame = gm.game.card.frame
    assert hypot(frame.width, frame.height) == pytest.approx(50 * 30, rel=0.02)
    gm.panel_menu("map", "Choose which part")
    drag(gm, (900, 300))
    frame = gm.game.card.frame
    assert (frame.x + frame.width / 2, frame.y + frame.height / 2) == pytest.approx((900, 300), abs=5)
    gm.keys("F9")
    assert gm.game.card == cards.BlankCard()


def test_the_dock_shows_the_map_with_the_live_pin(gm, tmp_path):
    gm.keys("Ctrl+Shift+V")
    drop_a_map(gm, tmp_path / "Cellars.png")
    assert the_map(gm).name == "Cellars"
    gm.given("next")
    assert the_map(gm).name == "The salt coast"
    gm.click("The salt coast", "map")
    gm.menu("Cellars")
    gm.given("scene Nowhere")
    assert the_map(gm).name == "Cellars"


def test_a_room_s_picture_is_picked_and_a_lost_file_comes_back(gm, tmp_path):
    gm.begin("Fifth")
    drop_a_map(gm, tmp_path / "Cellars.png")  # on Room
    gm.click("Map", "room")
    pictures = gm.named("The campaign’s pictures", "map")
    gm.press(pictures.viewport(), pictures.visualRect(pictures.model().index(0)).center())
    drag(gm, (100, 100))
    gm.game.attachments.path(the_map(gm).picture.file).unlink()
    gm.restart()
    gm.keys("Ctrl+Shift+V")
    assert "Cellars is missing" in gm.text("map")
    drop_a_map(gm, tmp_path / "Cellars.png")
    gm.click("Show this map", "map")
    assert colours_on_the_tv(gm) == {"red"}


def test_the_tab_joins_a_layout_from_before_it(gm):
    window = gm.window
    window.docks["map"].setObjectName("gone")
    state = window.workspace.state()
    window.docks["map"].setObjectName("map")
    assert layouts.restore(window, window.docks, state, 1)
    gm.settle()
    assert window.docks["room"].is_open
    gm.click("Map", "room")
    assert window.docks["map"].is_open


def test_the_tv_draws_each_part_in_its_place(gm, tmp_path):
    gm.keys("Ctrl+Shift+V")
    drop_a_map(gm, tmp_path / "Cellars.png")
    gm.click("Show this map", "map")
    gm.click("Rectangle", "map")
    players = gm.window.projector.players
    for corners in (((400, 300), (700, 500)), ((100, 300), (410, 500))):
        drag(gm, *corners)
        shot = players.grab().toImage()
    across = [shot.pixelColor(round(shot.width() * share), shot.height() // 2) for share in (0.01, 0.47, 0.53, 0.99)]
    assert across == [QColor("black"), RED, BLUE, QColor("black")]
