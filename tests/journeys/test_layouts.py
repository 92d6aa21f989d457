"""Arrangements are kept, and the first release's keys and saved layouts still work."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from ui import theme

FORMATS = Path(__file__).parents[1] / "formats"


def in_front(gm):
    return {name for name, dock in gm.window.docks.items() if dock.in_front}


def assert_whole(gm):
    """It fits the laptop, no panel is a sliver, and a die that is typed is rolled and answered."""
    window = gm.window
    assert window.width() <= 1366
    assert window.height() <= 768
    for part in (window.top, window.tray, window.answer, window.bar):
        assert part.visibleRegion().boundingRect() == part.rect()
    for name in in_front(gm):
        assert window.docks[name].width() >= theme.em(12)
        assert window.docks[name].height() >= theme.em(5)
    gm.click("Ash", "roller")
    gm.click("Athletics", "roller")
    gm.type("12\n")
    assert "20 | Moderate success" in gm.text("answer")  # Ash has +8, against 10, 15 and 22.


def test_a_floated_panel_is_where_she_left_it_after_another_layout_and_a_restart(gm):
    gm.click("⋮", "log")
    gm.menu("Float")
    gm.window.docks["log"].move(300, 200)
    place = gm.window.docks["log"].geometry()
    hers = in_front(gm)
    gm.click("Sneak", gm.window.top)
    assert not gm.window.docks["log"].isFloating()
    gm.click("Play", gm.window.top)
    assert gm.window.docks["log"].isFloating()
    assert gm.window.docks["log"].geometry() == place
    assert in_front(gm) == hers
    gm.click("Sneak", gm.window.top)
    gm.restart()
    gm.click("Play", gm.window.top)
    assert gm.window.docks["log"].isFloating()
    gm.keys("Ctrl+Shift+L")
    assert not gm.window.docks["log"].isFloating()


@pytest.mark.parametrize("way", [Qt.Orientation.Horizontal, Qt.Orientation.Vertical])
def test_a_panel_cannot_dock_as_a_sliver(gm, way):
    """The offscreen platform drops nothing, so the panel is docked by hand, with a pixel of room."""
    window = gm.window
    log = window.docks["log"]
    gm.click("⋮", "log")
    gm.menu("Float")
    window.splitDockWidget(window.docks["stealth"], log, way)
    log.setFloating(False)
    window.resizeDocks([log], [1], way)
    gm.settle()
    assert "log" in in_front(gm)
    assert_whole(gm)


def test_layouts_saved_by_the_release_give_a_whole_window(idle_gm):
    """It was left in Play with Travel closed. “Mine” is Sneak with the log floating."""
    idle_gm.home.mkdir()
    shutil.copy(FORMATS / "1-exports" / "settings.json", idle_gm.home)
    gm = idle_gm.launch()
    assert in_front(gm) == {"cast", "roller", "odds", "stealth", "attitude", "room", "log"}
    assert_whole(gm)
    gm.keys("Ctrl+L")
    gm.cell("Mine", "Use")
    if gm.side:
        gm.side.close()
    assert in_front(gm) == {"cast", "roller", "odds", "stealth", "room", "log", "reference"}
    assert gm.window.docks["log"].isFloating()
    assert_whole(gm)


def test_each_released_key_has_the_same_action(gm):
    released = json.loads(Path(__file__).with_name("documented_keys.json").read_text(encoding="utf-8"))
    today = {keys.toString(): action.text() for action in gm.window.actions() for keys in action.shortcuts()}
    assert {keys: today.get(keys) for keys in released} == released


def test_each_panels_key_brings_it_forward(gm):
    names = ("cast", "roller", "odds", "stealth", "attitude", "travel", "tasks", "scenes", "log", "reference")
    for digit, name in zip("1234567890", names, strict=True):
        gm.keys(f"Ctrl+{digit}")
        assert name in in_front(gm)
    assert gm.window.docks["scenes"].width() > 1000
    gm.keys("F2")
    assert_whole(gm)
