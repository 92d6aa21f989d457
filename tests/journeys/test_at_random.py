"""Seeded clicks and keys all over the window. GMSCREEN_ACTIONS sets a longer run."""

import gc
import os
from random import Random

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog, QMenu

from gmscreen.storage.document import decode
from ui.widgets.arranging import tab_stops
from ui.widgets.buttons import Button
from ui.widgets.fields import Field, Prose
from ui.widgets.grid import Grid

ACTIONS = int(os.environ.get("GMSCREEN_ACTIONS", "2000"))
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
KEYS = "F1 F2 F3 F4 F5 F6 F7 F8 F9 F12 Shift+F8 Tab " + " ".join(f"Ctrl+{key}" for key in "ZZYEGUBRJ78")
# These leave the campaign, or wait for a printer.
AVOIDED = ("Print", "Present")


def act(gm, dice):
    popup, side = gm.app.activePopupWidget(), gm.side
    if isinstance(popup, QMenu):
        gm.press(popup, popup.actionGeometry(dice.choice(popup.actions())).center())
        return gm.app.activePopupWidget() and gm.app.activePopupWidget().close()
    if (popup or side) and dice.random() < 0.15:
        return (popup or side).close()
    if not popup and dice.random() < 0.12:
        return gm.keys(dice.choice(KEYS.split()))
    docks = [dock for dock in gm.window.docks.values() if dock.in_front]
    area = popup or side or dice.choice([*docks, gm.window.top, gm.window.bar])
    stops = tab_stops(*((area.widget(), area.titleBarWidget()) if area in docks else (area,)))
    return use(gm, dice.choice(stops), dice) if stops else area.close()


def use(gm, widget, dice):
    if isinstance(widget, Button):
        return any(word in widget.text() for word in AVOIDED) or gm.press(widget)
    if isinstance(widget, QComboBox):
        QTest.keyClick(widget, dice.choice((Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Home)))
    elif isinstance(widget, Field | Prose):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, dice.choice(TEXTS))
        QTest.keyClick(widget, Qt.Key.Key_Return)
    else:
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        spot = target.rect().topLeft()
        spot.setX(dice.randrange(max(1, target.width()))), spot.setY(dice.randrange(max(1, target.height())))
        gm.press(target, spot)
        if isinstance(widget, Grid) and widget.isVisible() and (editor := widget.indexWidget(widget.currentIndex())):
            use(gm, editor, dice)
    return gm.settle()


def weight(gm):
    while closing := gm.app.activePopupWidget() or gm.side:
        closing.close()
    gm.settle()
    gc.collect()
    return len(gm.window.findChildren(QObject))


@pytest.mark.parametrize("rules", ["Graded", "Classic"])
def test_random_actions_raise_nothing_and_leak_nothing(gm, rules, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 0)
    gm.keys("Ctrl+N")
    gm.click(f"{rules} adventure")
    dice, weights = Random(f"{rules}{os.environ.get('GMSCREEN_SEED', '')}"), []
    for _ in range(2):
        for _ in range(ACTIONS // 4):
            try:
                act(gm, dice)
            except RuntimeError as error:
                if "already deleted" not in str(error):  # the click closed the window that it was in
                    raise
            gm.settle()
        weights.append(weight(gm))
    assert gm.game.entries > ACTIONS / 50
    assert weights[1] < weights[0] + 300
    assert decode((gm.game.store.folder / "campaign.json").read_bytes()).campaign == gm.game.store.campaign
