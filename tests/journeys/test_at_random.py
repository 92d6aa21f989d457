"""Seeded clicks and keys all over the window. GMSCREEN_ACTIONS sets a longer run."""

import gc
import os
from itertools import cycle
from random import Random

import pytest
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QMenu

from gmscreen.storage.document import decode
from ui.catalog import PANELS
from ui.widgets.arranging import tab_stops
from ui.widgets.fields import Field, Prose
from ui.widgets.grid import Grid

ACTIONS = int(os.environ.get("GMSCREEN_ACTIONS", "720"))
ACTIONS_A_PANEL = min(35, ACTIONS // 4 // len(PANELS))  # Each panel is brought forward in each half of the run.
TEXTS = (
    "",
    "14",
    "3 17",
    "=19",
    "21",
    "-2",
    "2",
    "Ash",
    "Rat x2",
    "<b>&",
    "0.5",
    "2d6",
    "undo",
    "hide party",
    "march x3",
)
KEYS = [f"F{number}" for number in (*range(1, 11), 12)]
KEYS += ["Shift+F2", "Shift+F4", "Shift+F6", "Shift+F8", "Tab", "Esc"]
KEYS += [f"Ctrl+{key}" for key in "ZZYEFGUBRJ780"]
# These leave the campaign, or wait for a printer.
AVOIDED = ("Print", "Present")


def act(gm, dice, favourite):
    """One random gesture, which is likelier to be in the `favourite` dock than in another."""
    popup = gm.app.activePopupWidget()
    on_top = popup or gm.side
    if isinstance(popup, QMenu):
        gm.press(popup, popup.actionGeometry(dice.choice(popup.actions())).center())
        if still_open := gm.app.activePopupWidget():
            still_open.close()
    elif on_top and dice.random() < 0.15:
        on_top.close()
    elif not popup and dice.random() < 0.12:
        gm.keys(dice.choice(KEYS))
    else:
        docks = [dock for dock in gm.window.docks.values() if dock.in_front]
        docks += [dock for dock in docks if dock.name == favourite] * 4
        area = on_top or dice.choice([*docks, gm.window.top])
        stops = tab_stops(area.widget(), area.titleBarWidget()) if area in docks else tab_stops(area)
        if stops:
            use(gm, dice.choice(stops), dice)
        else:
            area.close()


def use(gm, widget, dice):
    if isinstance(widget, QAbstractButton):
        if not any(word in widget.text() for word in AVOIDED):
            gm.press(widget)
    elif isinstance(widget, QComboBox):
        QTest.keyClick(widget, dice.choice((Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Home)))
    elif isinstance(widget, Field | Prose):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, dice.choice(TEXTS))
        QTest.keyClick(widget, Qt.Key.Key_Return)
    else:
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        gm.press(target, QPoint(dice.randrange(max(1, target.width())), dice.randrange(max(1, target.height()))))
        if isinstance(widget, Grid) and widget.isVisible() and (editor := widget.indexWidget(widget.currentIndex())):
            use(gm, editor, dice)
    gm.settle()


def close_all(gm):
    while closing := gm.app.activePopupWidget() or gm.side:
        closing.close()
    gm.settle()


def weight(gm):
    """How many Qt objects the window holds once all that is over it is closed."""
    close_all(gm)
    gc.collect()
    return len(gm.window.findChildren(QObject))


@pytest.mark.usefixtures("rough_forecasts")
@pytest.mark.parametrize("rules", ["Graded", "Classic", "Fifth"])
def test_random_actions_raise_nothing_and_leak_nothing(gm, rules, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 0)
    gm.open_sample(rules.lower())
    dice = Random(f"{rules}{os.environ.get('GMSCREEN_SEED', '')}")
    weights = []
    panels = cycle(PANELS)
    for _ in range(2):
        for number in range(ACTIONS // 4):
            try:
                if number % ACTIONS_A_PANEL == 0:
                    favourite = next(panels)
                    close_all(gm)
                    gm.keys(PANELS[favourite].keys.split(", ")[0])
                    assert gm.window.docks[favourite].in_front
                act(gm, dice, favourite)
            except RuntimeError as error:
                if "already deleted" not in str(error):  # the click closed the window that it was in
                    raise
            gm.settle()
        weights.append(weight(gm))
    assert gm.game.entries > ACTIONS / 50
    assert weights[1] < weights[0] + 300
    assert decode((gm.game.store.folder / "campaign.json").read_bytes()).campaign == gm.game.store.campaign
