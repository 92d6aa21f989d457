"""A crowded evening on a small laptop. What scrolls, with a bar to say so, is not cut."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QComboBox, QLabel, QLineEdit, QScrollArea, QWidget

from gmscreen import samples
from gmscreen.rules.sets import RULE_SETS
from ui.catalog import TRACKERS
from ui.panels.map.panning import PanningView
from ui.widgets.text import Text

WIDTH = 1366
HEIGHT = 768 - 30  # under a title bar
CONTROLS = (QAbstractButton, QComboBox, QLabel, QLineEdit, QAbstractScrollArea)
PCS = (
    "Brother Anselm of the Weir",
    "Shyla Thistledown-Marsh",
    "Maximiliana von Hohenberg",
    "Sir Peregrine the Unready",
    "Oluwaseun Brightwater",
    "Grandmother Nettlewick",
    "Bartholomew Quickfingers",
    "Ysolde of the Nine Lanterns",
)


def crowd(campaign):
    """The lines that bring a sample's scene up to 8 PCs and 12 NPCs."""
    yield from (f'pc "{name}"' for name in PCS[len(campaign.party) :])
    yield 'npc "High Inquisitor Valdemar Crowe" attitude hostile'
    yield f'npc "Cult guard of the inner door" x{11 - len(campaign.npcs_here)}'
    yield 'rename-scene "The long gallery under the drowned cathedral"'
    yield f'route "The observatory beyond the pass" 60mi {campaign.rules.travel.terrains[1]} bad'
    yield "march force"
    yield "hide party force"


def controls_in(widget):
    """The outermost controls. A page that scrolls is looked into."""
    for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if child.isWindow() or not child.isVisible():
            continue
        if isinstance(child, QScrollArea) or not isinstance(child, CONTROLS):
            yield from controls_in(child)
        elif not isinstance(child, QLabel) or child.text():
            yield child


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def called(widget):
    words = widget.text() if isinstance(widget, QLabel | QAbstractButton) else widget.accessibleName()
    return f"{type(widget).__name__} “{words}”"


def is_squeezed(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    if isinstance(widget, QAbstractButton):  # One that holds a name may elide it, down to its least size.
        least = widget.minimumWidth() or widget.minimumSizeHint().width()
        return widget.width() < least or widget.height() < widget.fontMetrics().height()
    if isinstance(widget, PanningView):  # It is dragged, and has no bars.
        return min(widget.width(), widget.height()) < 10 * widget.fontMetrics().height()
    if isinstance(widget, QAbstractScrollArea):
        return any(bar.maximum() and not bar.isVisible() for bar in bars(widget))
    metrics = widget.fontMetrics()
    is_figure = isinstance(widget, QLabel) and not any(letter.isalpha() for letter in widget.text())
    needed = metrics.ascent() if is_figure else metrics.height()  # Digits have no tails.
    return widget.height() < needed or widget.width() < metrics.averageCharWidth()


def bars(area):
    return area.horizontalScrollBar(), area.verticalScrollBar()


def sticks_out(widget):
    """Whether any of it is outside something that holds it, and cannot be scrolled to."""
    box = place(widget)
    while holder := widget.parentWidget():
        room = place(holder)
        area = holder.parentWidget()
        if isinstance(area, QScrollArea) and holder is area.viewport():
            if area.horizontalScrollBar().isVisible():
                box = QRect(room.left(), box.top(), room.width(), box.height())
            if area.verticalScrollBar().isVisible():
                box = QRect(box.left(), room.top(), box.width(), room.height())
        if not room.contains(box):
            return True
        widget = holder
    return False


def part_in_sight(widget):
    box = place(widget)
    while widget := widget.parentWidget():
        box = box.intersected(place(widget))
    return box


def flaws(gm):
    gm.settle()
    window = gm.window
    if window.width() > WIDTH or window.height() > HEIGHT:
        yield f"the window has grown to {window.width()}x{window.height()}"
    docks = [dock for dock in window.docks.values() if dock.in_front]
    areas = (gm.side,) if gm.side else (window.top, *docks)
    controls = {control: area for area in areas for control in controls_in(area)}
    for control, area in controls.items():
        if is_squeezed(control) or sticks_out(control):
            yield f"{called(control)} is cut in {area.objectName() or type(area).__name__}"
    in_sight = {control: part_in_sight(control) for control in controls}
    for one, other in combinations(controls, 2):
        if in_sight[one].intersects(in_sight[other]):
            yield f"{called(one)} overlaps {called(other)}"


@pytest.mark.parametrize("larger", [0, 3])
@pytest.mark.parametrize("rules", [name for name in RULE_SETS if name in samples.NAMES])
def test_no_control_is_cut_or_overlaps_another(gm, rules, larger):
    gm.open_sample(rules)
    gm.given(*crowd(gm.campaign))
    assert (len(gm.campaign.party), len(gm.campaign.npcs_here)) == (8, 12)
    if larger:
        gm.launcher.campaigns.settings.text_size += larger - 1  # Each step restyles the whole window, which is slow.
        gm.keys("Ctrl+=")
    gm.window.showNormal()
    gm.window.resize(WIDTH, HEIGHT)
    found = {}
    for tracker in TRACKERS:
        gm.unfold(tracker)
        found[tracker] = list(flaws(gm))
    gm.click("Prep", gm.window.top)
    found["Prep"] = list(flaws(gm))
    gm.click("Play", gm.window.top)
    gm.panel_menu("roller", "Set up", "A plain skill check")
    gm.check("Party", gm.campaign.rules.passives[0])
    gm.panel_menu("roller", "Against an opponent")
    found["choosing opponents"] = list(flaws(gm))
    gm.click("All the NPCs")
    gm.click("Set")
    found["eight against twelve"] = list(flaws(gm))
    gm.type("\n")
    assert (len(gm.last.rollers), len(gm.last.rolls)) == (8, 20)
    found["their answer"] = list(flaws(gm))
    tiles = [tile for tile in gm.window.docks["log"].panel.answer.tiles.views if tile.isVisible()]
    assert [part_in_sight(tile) == place(tile) for tile in tiles] == [True] * 8
    gm.given("fight")
    gm.keys("Ctrl+Shift+B")
    found["a fight of twenty"] = list(flaws(gm))
    gm.keys("Ctrl+Shift+V")
    gm.click("Brush", "map")
    found["the map"] = list(flaws(gm))
    gm.keys("Shift+F2")
    found["the charts expanded"] = list(flaws(gm))
    assert not any(found.values()), "\n".join(f"{when}: {flaw}" for when in found for flaw in found[when])


def test_a_cut_button_and_an_overlap_would_be_found(gm):
    roller = gm.window.docks["roller"].panel
    roller.button.move(roller.button.x() + roller.button.width() // 2, roller.button.y())
    assert "Button “Roll” is cut in roller" in flaws(gm)
    roller.button.move(roller.boxes.pos())
    assert any("overlaps" in flaw and "Roll" in flaw for flaw in flaws(gm))


def test_a_shortened_label_paints_nothing_in_its_margin(qtbot):
    """A new text repaints only what is inside the margins, so anything outside them would stay."""
    label = Text("Click a row to make it the target.")
    qtbot.addWidget(label)
    label.setContentsMargins(20, 0, 0, 0)
    label.resize(80, 24)
    margin = QRect(0, 0, 18, 24)
    before = label.grab(margin).toImage()
    label.put("")
    assert label.grab(margin).toImage() == before
