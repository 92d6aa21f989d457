"""The built-in layouts, each a tree of rows and columns whose leaves are docks."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow


class Split(NamedTuple):
    """Each part has its share. A leaf names a dock, or several that are tabbed, the first in front."""

    way: Qt.Orientation
    parts: tuple[tuple[int, "Split | str"], ...]


def _across(*parts: tuple[int, Split | str]) -> Split:
    return Split(Qt.Orientation.Horizontal, parts)


def _down(*parts: tuple[int, Split | str]) -> Split:
    return Split(Qt.Orientation.Vertical, parts)


def _beside_cast(rest: Split) -> Split:
    return _across((15, "cast"), (85, rest))


_ROLLER_AND_ODDS = _down((52, "roller"), (48, "odds"))
# Each with the panel that the odds follow at first.
LAYOUTS: dict[str, tuple[str, Split]] = {
    "Play": (
        "roller",
        _beside_cast(
            _down(
                (48, _across((37, "roller"), (33, "odds"), (30, "stealth"))),
                (34, _across((37, "attitude"), (63, "travel tasks"))),
                (18, "log reference"),
            )
        ),
    ),
    "Sneak": (
        "stealth",
        _beside_cast(
            _across((60, _down((48, "stealth"), (32, "tasks"), (20, "log reference"))), (40, _ROLLER_AND_ODDS))
        ),
    ),
    "Talk": (
        "attitude",
        _beside_cast(
            _across(
                (60, _down((50, "attitude"), (32, "tasks"), (18, "log reference"))),
                (40, _ROLLER_AND_ODDS),
            )
        ),
    ),
    "Travel": (
        "travel",
        _beside_cast(
            _across((64, _down((82, "travel"), (18, "log reference"))), (36, _down((55, "roller odds"), (45, "tasks"))))
        ),
    ),
    "Prep": ("scenes", _beside_cast(_down((82, "scenes"), (18, "log reference")))),
}


def _first(node: Split | str) -> str:
    return node.split()[0] if isinstance(node, str) else _first(node.parts[0][1])


def _leaves(node: Split | str, width: float, height: float) -> Iterator[tuple[str, int, int]]:
    if isinstance(node, str):
        yield node, round(width), round(height)
        return
    for share, part in node.parts:
        wide = node.way == Qt.Orientation.Horizontal
        yield from _leaves(part, width * share / 100 if wide else width, height if wide else height * share / 100)


def _split(window: QMainWindow, docks: Mapping[str, QDockWidget], node: Split | str) -> None:
    if isinstance(node, Split):
        for (_, before), (_, after) in zip(node.parts, node.parts[1:], strict=False):
            window.splitDockWidget(docks[_first(before)], docks[_first(after)], node.way)
            docks[_first(after)].show()
        for _, part in node.parts:
            _split(window, docks, part)


def arrange(window: QMainWindow, docks: Mapping[str, QDockWidget], name: str) -> None:
    tree, area = LAYOUTS[name][1], Qt.DockWidgetArea.LeftDockWidgetArea
    for dock in docks.values():
        dock.hide()
        dock.setFloating(False)
        window.removeDockWidget(dock)
    window.addDockWidget(area, docks[_first(tree)])
    docks[_first(tree)].show()
    _split(window, docks, tree)
    leaves = [leaf.split() for leaf, _, _ in _leaves(tree, 0, 0)]
    for front, *behind in leaves:
        for other in behind:
            window.tabifyDockWidget(docks[front], docks[other])
            docks[other].show()
    # One that is opened later comes up as a tab of the biggest, and disturbs nothing.
    biggest = max(_leaves(tree, 1000, 1000), key=lambda leaf: leaf[1] * leaf[2])[0].split()[0]
    for other in docks.keys() - {each for leaf in leaves for each in leaf}:
        window.tabifyDockWidget(docks[biggest], docks[other])
        docks[other].hide()
    for front, *_ in leaves:
        docks[front].raise_()
    share_out(window, docks, name)


def share_out(window: QMainWindow, docks: Mapping[str, QDockWidget], name: str) -> None:
    leaves = list(_leaves(LAYOUTS[name][1], window.width(), window.height() - 100))
    fronts = [docks[leaf.split()[0]] for leaf, _, _ in leaves]
    window.resizeDocks(fronts, [width for _, width, _ in leaves], Qt.Orientation.Horizontal)
    window.resizeDocks(fronts, [height for _, _, height in leaves], Qt.Orientation.Vertical)
