"""Wherever the GM has clicked, a die that is typed goes to the roll that the roller shows."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
)

from gmscreen import samples
from gmscreen.rules.sets import RULE_SETS
from ui.widgets.dice import DiceBox
from ui.widgets.link_view import LinkView
from ui.widgets.room_editor.text_box import TextBox

ROLLS = int(os.environ.get("GMSCREEN_ROLLS", "24"))
AVOIDED = (
    "Print",
    "Present",
    "Players see",
    "Float",
    "Close this panel",
    "Expand",
)  # These take the window or a panel away.


def clickable(gm, area):
    """Buttons, chips and tabs, and the tables and lists with their cells and rows, and the room with its links."""
    found = [*gm.visible(QAbstractButton, area), *gm.visible(QTabBar, area)]
    found += [view.viewport() for view in gm.visible(QAbstractItemView, area) if not isinstance(view, QHeaderView)]
    found += gm.visible(LinkView, area)
    return [
        widget
        for widget in found
        if widget.isEnabled()
        and not widget.visibleRegion().isEmpty()
        and not any(word in widget.accessibleName() for word in AVOIDED)
    ]


def click_a_link(gm, view, chance):
    if view.links:
        number = chance.randrange(len(view.links))
        view.reveal(number)
        gm.press(view.viewport(), next(view.boxes(number)).center().toPoint())


def click_somewhere(gm, chance):
    window = gm.window
    docks = [dock for dock in window.docks.values() if dock.in_front]
    widgets = clickable(gm, chance.choice([*docks, *docks, window.top, window.docks["roller"], window.docks["log"]]))
    if not widgets:
        return
    widget = chance.choice(widgets)
    if isinstance(widget, LinkView):
        click_a_link(gm, widget, chance)
    else:
        gm.press(widget, QPoint(chance.randrange(1, widget.width() + 1) - 1, chance.randrange(widget.height())))
    menu = gm.app.activePopupWidget()
    if isinstance(menu, QMenu) and menu.actions():
        item = chance.choice(menu.actions())
        if not any(word in item.text() for word in (*AVOIDED, "Type totals")):
            gm.press(menu, menu.actionGeometry(item).center())
    while opened := gm.app.activePopupWidget() or gm.side:
        opened.close()
        gm.settle()


def is_typing_elsewhere(gm, box):
    """A text field keeps the digits that are typed in it, and so does another roller's box that was clicked."""
    return isinstance(gm.focus(), QLineEdit | QPlainTextEdit | TextBox) and gm.focus() is not box


def see_a_face_refused(gm):
    """Where the roller asks for no die, as for a day's march, one that is typed is not swallowed."""
    entries = gm.game.entries
    gm.type("14\n")
    panel = gm.window.docks["roller"].panel
    assert gm.game.entries == entries and panel.notice.isVisible(), panel.preview.title
    gm.keys("Ctrl+A", "Backspace")


def roll_and_compare(gm, chance):
    """Types faces for the first box. Gives the roll's title if a roll was made."""
    panel = gm.window.docks["roller"].panel
    if not gm.window.docks["roller"].is_open:
        gm.keys("F2")
    box = gm.visible(DiceBox, panel)[0]
    if is_typing_elsewhere(gm, box) or box.wanted.is_total or (box.wanted.number and not panel.preview.takes_faces):
        return None
    if not panel.preview.takes_faces:
        return see_a_face_refused(gm)
    title = panel.preview.title
    heading = f"{title} {panel.choosers.skill.currentText()}"
    target = panel.choosers.target
    shown_target = f"{target.word} {target.text()}" if target.isVisible() and target.text() else ""
    roller = box.accessibleName().removeprefix("Dice of ")
    checks = [each.check for each in panel.preview.plan.rollers if each.who.name == roller and each.check.dice]
    faces = [chance.randint(1, 20) for check in checks for _ in range(check.dice)]
    was_forbidden = bool(panel.preview.forbidden)
    entries = gm.game.entries
    gm.type(" ".join(map(str, faces)) + "\n")
    if was_forbidden and gm.game.entries == entries:
        gm.click("Overrule", panel.notice)
    assert gm.game.entries == entries + 1, f"{heading}: {panel.notice.reason.text()}"
    made = [roll for roll in gm.last.rolls if roll.real]
    assert [(roll.who.name, roll.skill, roll.target) for roll in made] == [
        (roller, check.skill, check.target) for check in checks
    ], heading
    assert [face for roll in made for face in roll.faces] == faces, heading
    assert all(roll.skill in heading for roll in made), heading
    if len(gm.last.rollers) == 1:
        assert made[0].target.startswith(shown_target), heading
    return title


@pytest.mark.usefixtures("rough_forecasts")
@pytest.mark.parametrize("rules", [name for name in RULE_SETS if name in samples.NAMES])
def test_the_roll_made_is_the_one_that_the_roller_showed(gm, rules, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 0)
    gm.open_sample(rules)
    chance = Random(f"{rules}{os.environ.get('GMSCREEN_SEED', '')}")
    titles = []
    for _ in range(ROLLS * 5):
        for _ in range(chance.randint(1, 4)):
            click_somewhere(gm, chance)
        if title := roll_and_compare(gm, chance):
            titles.append(title)
        if len(titles) >= ROLLS and len(set(titles)) >= 8:
            break
    assert len(titles) >= ROLLS
    assert len(set(titles)) >= 8
