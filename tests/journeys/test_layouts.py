"""The four columns: trackers that fold, Expand, and arrangements that are kept."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow

from ui import theme
from ui.catalog import TRACKERS

FORMATS = Path(__file__).parents[1] / "formats"


def in_sight(gm):
    return {name for name, dock in gm.window.docks.items() if dock.is_open}


def open_trackers(gm):
    return [name for name in TRACKERS if gm.window.docks[name].is_open]


def places(gm):
    return {name: dock.geometry() for name, dock in gm.window.docks.items() if dock.in_front}


def assert_usable(gm):
    """It fits the laptop, no panel is a sliver, and a die that is typed is rolled and answered."""
    window = gm.window
    assert (window.width() <= 1366, window.height() <= 768) == (True, True)
    assert window.top.visibleRegion().boundingRect() == window.top.rect()
    for name in in_sight(gm):
        assert window.docks[name].width() >= theme.em(12)
        assert window.docks[name].height() >= theme.em(4)
    gm.check("Ash", "Athletics")
    gm.type("12\n")
    assert gm.last.rolls[0].total == 20  # Ash has +8.
    assert "Moderate" in gm.text("log")


def test_one_tracker_is_open_and_the_others_say_how_things_stand(gm):
    assert open_trackers(gm) == ["attitude"]
    gm.command("hide dara 20")
    assert open_trackers(gm) == ["stealth"]
    assert "Mara Voss is uncooperative" in gm.text(gm.window.docks["attitude"].title_bar)
    gm.command("march")
    assert open_trackers(gm) == ["travel"]
    gm.command("hide dara 20", "talk bree mara appeal 10 10")
    assert open_trackers(gm) == ["attitude"]
    assert "Dara is hidden from all 4" in gm.text(gm.window.docks["stealth"].title_bar)
    gm.command("hurt ash 1")
    assert open_trackers(gm) == ["attitude"]
    gm.command("fight")
    assert open_trackers(gm) == ["fight"]


def test_a_click_or_a_key_opens_a_tracker_and_moves_no_other_column(gm):
    def others():
        return {name: place for name, place in places(gm).items() if name not in TRACKERS}

    before = others()
    gm.unfold("travel")
    assert open_trackers(gm) == ["travel"]
    for key, name in (("F3", "stealth"), ("F4", "attitude"), ("F5", "travel"), ("Shift+F6", "fight")):
        gm.keys(key)
        assert (open_trackers(gm), others()) == ([name], before)


def test_a_pinned_tracker_stays_open_after_a_restart_too(gm):
    gm.panel_menu("attitude", "Keep this open")
    gm.keys("F3")
    gm.restart()
    assert open_trackers(gm) == ["stealth", "attitude"]
    gm.keys("F5")
    assert open_trackers(gm) == ["attitude", "travel"]
    gm.panel_menu("attitude", "Keep this open")
    assert open_trackers(gm) == ["travel"]


def test_a_taller_window_keeps_more_open(gm):
    gm.window.showNormal()
    gm.window.resize(1920, 1080)
    gm.keys("F5", "F3")
    assert open_trackers(gm) == ["stealth", "travel"]
    gm.window.resize(1366, 740)
    gm.settle()
    assert (open_trackers(gm), gm.window.height()) == (["stealth"], 740)


def test_expand_gives_the_charts_the_window_and_leaves_the_roller_where_it_is(gm):
    before = places(gm)
    gm.keys("Shift+F2")
    assert in_sight(gm) == {"odds", "roller", "log"}
    assert gm.window.docks["odds"].width() > 950
    assert (gm.window.docks["roller"].pos() - before["roller"].topLeft()).manhattanLength() <= 2
    gm.keys("Esc")
    # The shares are worked out afresh, and with some fonts an edge rounds to the next pixel.
    edges = {name: pytest.approx(place.getCoords(), abs=1) for name, place in before.items()}
    assert {name: place.getCoords() for name, place in places(gm).items()} == edges


def test_loading_a_roll_brings_a_closed_roller_back(gm):
    gm.panel_menu("roller", "Close this panel")
    assert "roller" not in in_sight(gm)
    gm.keys("F3")
    assert "roller" in in_sight(gm)


def test_a_floated_panel_is_where_it_was_left_after_prep_and_a_restart(gm):
    gm.panel_menu("log", "Float")
    gm.window.docks["log"].move(300, 200)
    place = gm.window.docks["log"].geometry()
    hers = in_sight(gm)
    gm.click("Prep", gm.window.top)
    assert in_sight(gm) == {"scenes"}
    gm.click("Play", gm.window.top)
    assert (gm.window.docks["log"].isFloating(), gm.window.docks["log"].geometry(), in_sight(gm)) == (True, place, hers)
    gm.click("Prep", gm.window.top)
    gm.restart()
    gm.click("Play", gm.window.top)
    assert gm.window.docks["log"].isFloating()
    gm.keys("Ctrl+Shift+L")
    assert not gm.window.docks["log"].isFloating()


def test_a_floated_tracker_is_open_and_leaves_one_open_in_its_column(gm):
    gm.panel_menu("attitude", "Float")
    assert open_trackers(gm) == ["stealth", "attitude"]


@pytest.mark.parametrize("way", [Qt.Orientation.Horizontal, Qt.Orientation.Vertical])
def test_a_panel_cannot_dock_as_a_sliver(gm, way):
    """The offscreen platform drops nothing, so the panel is docked by hand, with a pixel of room."""
    window = gm.window
    log = window.docks["log"]
    gm.panel_menu("log", "Float")
    window.splitDockWidget(window.docks["cast"], log, way)
    log.setFloating(False)
    window.resizeDocks([log], [1], way)
    gm.settle()
    assert "log" in in_sight(gm)
    assert_usable(gm)


@pytest.mark.parametrize("name", ["Mine", "Play (earlier)"])
def test_layouts_saved_before_the_trackers_folded_give_a_usable_window(idle_gm, name):
    """It was left in Play with Travel closed. “Mine” has the log floating."""
    idle_gm.home.mkdir()
    shutil.copy(FORMATS / "1-exports" / "settings.json", idle_gm.home)
    gm = idle_gm.launch()
    assert in_sight(gm) == {"cast", "room", "attitude", "roller", "odds", "log"}
    gm.keys("Ctrl+L")
    gm.cell(name, "Use")
    if gm.side:
        gm.side.close()
    assert in_sight(gm) >= {"cast", "roller", "odds", "log"}
    assert gm.window.docks["log"].isFloating() == (name == "Mine")
    assert_usable(gm)
    for keys, dock in (("Shift+F6", "fight"), ("Ctrl+7", "room")):
        gm.keys(keys)
        assert dock in in_sight(gm)


def test_each_documented_key_keeps_its_meaning(gm):
    documented = json.loads(Path(__file__).with_name("documented_keys.json").read_text(encoding="utf-8"))
    today = {keys.toString(): action.text() for action in gm.window.actions() for keys in action.shortcuts()}
    assert {keys: today.get(keys) for keys in documented} == documented


def test_each_panels_key_brings_it_forward(gm):
    names = ("cast", "roller", "odds", "stealth", "attitude", "travel", "room", "log", "reference", "scenes")
    for digit, name in zip("1234567908", names, strict=True):
        gm.keys(f"Ctrl+{digit}")
        assert name in in_sight(gm)
    assert gm.window.docks["scenes"].width() > 1000
    gm.keys("F2")
    assert_usable(gm)


def test_a_layout_saved_from_the_earlier_prep_opens_as_prep(gm):
    earlier = QMainWindow()
    for name in ("cast", "scenes", "log"):
        earlier.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, QDockWidget(objectName=name))
    earlier.show()
    gm.window.campaigns.settings.layouts["Mine"] = bytes(earlier.saveState(1).data())
    earlier.close()
    gm.window.activateWindow()
    gm.settle()
    gm.keys("Ctrl+L")
    gm.cell("Mine", "Use")
    assert in_sight(gm) == {"scenes"}
    assert gm.window.campaigns.settings.layout == "Prep"
    gm.keys("F2")
    assert_usable(gm)
