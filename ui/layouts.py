"""The built-in layouts, each a tree of rows and columns whose leaves are docks."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolBar

from .catalog import PanelName


class Split(NamedTuple):
    """Each part has its share. A leaf names a dock, or several that are tabbed, the first in front."""

    way: Qt.Orientation
    parts: tuple[tuple[int, "Split | str"], ...]


def _across(*parts: tuple[int, Split | str]) -> Split:
    return Split(Qt.Orientation.Horizontal, parts)


def _down(*parts: tuple[int, Split | str]) -> Split:
    return Split(Qt.Orientation.Vertical, parts)


class Layout(NamedTuple):
    leader: PanelName  # the panel whose usual roll goes into the tray
    docks: Split


def _beside_cast(*columns: tuple[int, Split | str]) -> Split:
    return _across((13, "cast"), (87, _across(*columns)))


_ROLLER_AND_ODDS = _down((42, "roller"), (58, "odds"))
LAYOUTS = {
    "Play": Layout(
        "roller",
        _beside_cast(
            (35, "room tasks"),
            (32, _down((38, "roller"), (41, "odds"), (21, "log reference"))),
            (33, _down((33, "stealth"), (43, "attitude"), (24, "travel"))),
        ),
    ),
    "Sneak": Layout(
        "stealth",
        _beside_cast((29, "room tasks"), (40, _down((76, "stealth"), (24, "log reference"))), (31, _ROLLER_AND_ODDS)),
    ),
    "Talk": Layout(
        "attitude",
        _beside_cast(
            (58, _down((76, "attitude"), (24, "log reference"))), (42, _down((45, "room tasks roller"), (55, "odds")))
        ),
    ),
    "Travel": Layout(
        "travel",
        _beside_cast(
            (64, _down((82, "travel"), (18, "log reference"))), (36, _down((50, "odds roller"), (50, "room tasks")))
        ),
    ),
    "Fight": Layout(
        "fight",
        _across(
            (42, _down((80, "fight"), (20, "log reference"))),
            (28, "statblock room cast tasks"),
            (30, _down((29, "stealth"), (32, "roller"), (39, "odds"))),
        ),
    ),
    "Prep": Layout("scenes", _beside_cast((100, _down((84, "scenes"), (16, "log reference"))))),
}


KEYS = {"Play": "F2", "Sneak": "F3", "Talk": "F4", "Travel": "F5", "Prep": "F6", "Fight": "Shift+F6"}


def _first(node: Split | str) -> str:
    return node.split()[0] if isinstance(node, str) else _first(node.parts[0][1])


class _Leaf(NamedTuple):
    docks: list[str]  # the first is in front
    width: float
    height: float


def _leaves(node: Split | str, width: float = 1, height: float = 1) -> Iterator[_Leaf]:
    if isinstance(node, str):
        yield _Leaf(node.split(), width, height)
        return
    for share, part in node.parts:
        if node.way == Qt.Orientation.Horizontal:
            yield from _leaves(part, width * share / 100, height)
        else:
            yield from _leaves(part, width, height * share / 100)


def _split(window: QMainWindow, docks: Mapping[str, QDockWidget], node: Split | str) -> None:
    if isinstance(node, str):
        return
    for (_, before), (_, after) in pairwise(node.parts):
        window.splitDockWidget(docks[_first(before)], docks[_first(after)], node.way)
        docks[_first(after)].show()
    for _, part in node.parts:
        _split(window, docks, part)


def arrange(window: QMainWindow, docks: Mapping[str, QDockWidget], name: str) -> None:
    tree = LAYOUTS[name].docks
    for dock in docks.values():
        dock.hide()
        dock.setFloating(False)
        window.removeDockWidget(dock)
    window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks[_first(tree)])
    docks[_first(tree)].show()
    _split(window, docks, tree)
    leaves = list(_leaves(tree))
    for leaf in leaves:
        front, *behind = leaf.docks
        for other in behind:
            window.tabifyDockWidget(docks[front], docks[other])
            docks[other].show()
    # One that is opened later comes up as a tab of the biggest, and disturbs nothing.
    biggest = max(leaves, key=lambda leaf: leaf.width * leaf.height).docks[0]
    placed = {each for leaf in leaves for each in leaf.docks}
    for other in docks:
        if other not in placed:
            window.tabifyDockWidget(docks[biggest], docks[other])
            docks[other].hide()
    for leaf in leaves:
        docks[leaf.docks[0]].raise_()
    share_out(window, docks, name)


def restore(window: QMainWindow, docks: Mapping[str, QDockWidget], state: bytes, version: int) -> bool:
    """Brings back a saved arrangement. If it returns False, the docks are still to be arranged."""
    # Qt would squeeze in any dock that is in the window and not in the arrangement.
    for dock in docks.values():
        window.removeDockWidget(dock)
    if not window.restoreState(state, version):
        return False
    _place_newcomers(window, docks)
    return True


def _place_newcomers(window: QMainWindow, docks: Mapping[str, QDockWidget]) -> None:
    """Finds a place for each dock that a restored arrangement does not know, having been saved before there was one.

    The room joins Tasks, which used to show the scene's notes. Any other waits, closed, beside the biggest.
    """
    nowhere = Qt.DockWidgetArea.NoDockWidgetArea
    newcomers = [name for name, dock in docks.items() if window.dockWidgetArea(dock) == nowhere]
    docked = [dock for name, dock in docks.items() if name not in newcomers and not dock.isFloating()]
    shown = [dock for dock in docked if not dock.isHidden()]
    for name in newcomers:
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks[name])
        follows_tasks = name == "room" and docks["tasks"] in shown
        tasks_stood_alone = all(dock.isHidden() for dock in window.tabifiedDockWidgets(docks["tasks"]))
        if follows_tasks:
            window.tabifyDockWidget(docks["tasks"], docks[name])
        elif shown:
            window.tabifyDockWidget(max(shown, key=lambda dock: dock.width() * dock.height()), docks[name])
        docks[name].setVisible(follows_tasks)
        if follows_tasks and tasks_stood_alone:
            # Until the window is shown, it is the first tab that is in front.
            window.tabifyDockWidget(docks[name], docks["tasks"])
            docks[name].raise_()


def share_out(window: QMainWindow, docks: Mapping[str, QDockWidget], name: str) -> None:
    """Gives each dock its share of what the bars leave."""
    bars = sum(bar.height() for bar in (window.menuBar(), *window.findChildren(QToolBar)))
    leaves = list(_leaves(LAYOUTS[name].docks, window.width(), window.height() - bars))
    fronts = [docks[leaf.docks[0]] for leaf in leaves]
    window.resizeDocks(fronts, [round(leaf.width) for leaf in leaves], Qt.Orientation.Horizontal)
    window.resizeDocks(fronts, [round(leaf.height) for leaf in leaves], Qt.Orientation.Vertical)
