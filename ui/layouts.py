"""The built-in layouts, each a tree of rows and columns whose leaves are docks."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QLayout, QMainWindow, QToolBar

from .catalog import TRACKERS, PanelName


class DockSplit(NamedTuple):
    """Each part has its share. A leaf names a dock, or several that are tabbed, the first in front."""

    way: Qt.Orientation
    parts: tuple[tuple[float, "DockSplit | str"], ...]


def _across(*parts: tuple[float, DockSplit | str]) -> DockSplit:
    return DockSplit(Qt.Orientation.Horizontal, parts)


def _down(*parts: tuple[float, DockSplit | str]) -> DockSplit:
    return DockSplit(Qt.Orientation.Vertical, parts)


# The roller always takes its least height, and the others share the rest. `folding` sees to the trackers' heights.
LAYOUTS = {
    "Play": _across(
        (14, "cast"),
        (30.5, "room map statblock reference"),
        (28.5, _down((25, "stealth"), (25, "attitude"), (25, "travel"), (25, "fight"))),
        (27, _down((0, "roller"), (53, "odds"), (47, "log"))),
    ),
    "Prep": _across((100, "scenes")),
}


def expanded(name: PanelName) -> DockSplit:
    """The arrangement in which one panel has the window. The roller keeps its place, so that play goes on."""
    return _across((73, name), (27, _down((0, "roller"), (100, "log"))))


def _first(node: DockSplit | str) -> str:
    return node.split()[0] if isinstance(node, str) else _first(node.parts[0][1])


class _Leaf(NamedTuple):
    docks: list[str]  # the first is in front
    width: float
    height: float


def _leaves(node: DockSplit | str, width: float = 1, height: float = 1) -> Iterator[_Leaf]:
    if isinstance(node, str):
        yield _Leaf(node.split(), width, height)
        return
    for share, part in node.parts:
        if node.way == Qt.Orientation.Horizontal:
            yield from _leaves(part, width * share / 100, height)
        else:
            yield from _leaves(part, width, height * share / 100)


def _split(window: QMainWindow, docks: Mapping[str, QDockWidget], node: DockSplit | str) -> None:
    if isinstance(node, str):
        return
    for (_, before), (_, after) in pairwise(node.parts):
        window.splitDockWidget(docks[_first(before)], docks[_first(after)], node.way)
        docks[_first(after)].show()
    for _, part in node.parts:
        _split(window, docks, part)


def arrange(window: QMainWindow, docks: Mapping[str, QDockWidget], tree: DockSplit) -> None:
    """Put the docks in the places of a tree, and close the others."""
    layout = cast("QLayout", window.layout())
    layout.setEnabled(False)  # Qt would lay the window out for each dock that is shown.
    _place(window, docks, tree)
    layout.setEnabled(True)
    share_out(window, docks, tree)


def _place(window: QMainWindow, docks: Mapping[str, QDockWidget], tree: DockSplit) -> None:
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


def restore(window: QMainWindow, docks: Mapping[str, QDockWidget], state: bytes, version: int) -> bool:
    """Brings back a saved arrangement. If it returns False, the docks are still to be arranged."""
    # Qt would squeeze in any dock that is in the window and not in the arrangement.
    for dock in docks.values():
        window.removeDockWidget(dock)
    if not window.restoreState(state, version):
        return False
    _place_newcomers(window, docks)
    return True


def is_earlier_prep(docks: Mapping[str, QDockWidget], state: bytes) -> bool:
    """Whether a restored arrangement is a Prep from when Scenes was a narrow panel. Now it needs the whole window."""
    knows_map = "map".encode("utf-16-be") in state  # The Map dock came with the wide Scenes.
    scenes = docks["scenes"]
    return not knows_map and docks["roller"].isHidden() and not (scenes.isHidden() or scenes.isFloating())


def _place_newcomers(window: QMainWindow, docks: Mapping[str, QDockWidget]) -> None:
    """Make each dock that a restored arrangement does not know a closed tab of the biggest. Map joins Room."""
    nowhere = Qt.DockWidgetArea.NoDockWidgetArea
    newcomers = [dock for dock in docks.values() if window.dockWidgetArea(dock) == nowhere]
    shown = [dock for dock in docks.values() if not (dock in newcomers or dock.isFloating() or dock.isHidden())]
    for dock in newcomers:
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
        if dock is docks["map"] and docks["room"] in shown:
            _join(window, docks["room"], dock)
            continue
        if shown:
            window.tabifyDockWidget(max(shown, key=lambda other: other.width() * other.height()), dock)
        dock.hide()


def _join(window: QMainWindow, host: QDockWidget, dock: QDockWidget) -> None:
    """Open a dock as a tab behind another."""
    window.tabifyDockWidget(host, dock)
    dock.show()
    host.raise_()


def share_out(window: QMainWindow, docks: Mapping[str, QDockWidget], tree: DockSplit) -> None:
    """Give each dock its share of what the bars leave. The trackers' heights are left to `folding`."""
    tool_bars = window.findChildren(QToolBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
    bars = sum(bar.height() for bar in (window.menuBar(), *tool_bars))
    roller_height = docks["roller"].minimumSizeHint().height()
    leaves = list(_leaves(tree, window.width(), window.height() - bars - roller_height))
    widths = [round(leaf.width) for leaf in leaves]
    window.resizeDocks([docks[leaf.docks[0]] for leaf in leaves], widths, Qt.Orientation.Horizontal)
    leaves = [leaf for leaf in leaves if leaf.docks[0] not in TRACKERS]
    heights = [round(leaf.height) or roller_height for leaf in leaves]
    window.resizeDocks([docks[leaf.docks[0]] for leaf in leaves], heights, Qt.Orientation.Vertical)
