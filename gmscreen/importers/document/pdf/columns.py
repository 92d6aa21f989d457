"""The reading order of a page or a box: down each column, and band by band where something spans the columns."""

from bisect import bisect

import numpy as np

from gmscreen.importers.document.pdf.boxes import Item
from gmscreen.importers.document.pdf.geometry import around
from gmscreen.importers.document.pdf.lines import TextLine

_DEEPEST = 12
_MOST_GUTTERS = 40  # that are tried


def columns_of(items: list[Item], depth: int = 0) -> list[list[Item]]:
    """The items as stacks that are each read from top to bottom, in the order of reading."""
    items = sorted(items, key=lambda item: (round(item.top), item.left))
    gutter = _gutter(items) if depth < _DEEPEST else None
    if gutter is None:
        return [items] if items else []
    columns: list[list[Item]] = []
    stack: list[Item] = []  # what spans the columns, and what stands alone between such things
    for band in _bands(items, gutter):
        left = [item for item in band if item.left < gutter]
        right = [item for item in band if item.left >= gutter]
        if left and right and _are_columns(left, right):
            columns += columns_of(stack, depth + 1) + columns_of(left, depth + 1) + columns_of(right, depth + 1)
            stack = []
        else:
            stack += band
    if not columns:
        return [items]
    return columns + columns_of(stack, depth + 1)


def _are_columns(left: list[Item], right: list[Item]) -> bool:
    """Whether they stand side by side, or the right is drawn after the left though a picture sets it higher."""
    if around(left).is_level_with(around(right)):
        return True
    return right[0].top < left[0].top and right[0].drawn > left[-1].drawn


def _gutter(items: list[Item]) -> float | None:
    """The upright line that the fewest items cross, of those that have items side by side."""
    if len(items) < 2 or max(item.left for item in items) < min(item.right for item in items):
        return None
    lefts, tops, rights, bottoms = np.array([item.edges for item in items]).T
    drawn = np.array([item.drawn for item in items])
    places = np.unique(np.floor(lefts[lefts > rights.min()]))[:, None]
    crossings = ((lefts < places) & (rights > places)).sum(axis=1)
    for place in places[crossings.argsort(kind="stable")[:_MOST_GUTTERS], 0].tolist():
        before = rights <= place
        after = lefts >= place
        is_lower_or_later = (tops[before, None] < bottoms[after]) | (drawn[before, None] < drawn[after])
        if (is_lower_or_later & (bottoms[before, None] > tops[after])).any():
            return float(place)
    return None


def _bands(items: list[Item], gutter: float) -> list[list[Item]]:
    """From the top: the items between those that cross the gutter, and each of those alone."""
    crossing = [item for item in items if item.left < gutter < item.right]
    tops = [item.top for item in crossing]
    between: list[list[Item]] = [[] for _ in range(len(crossing) + 1)]
    for item in items:
        if not item.left < gutter < item.right:
            between[bisect(tops, item.top)].append(item)
    bands = _sections(between[0], gutter)
    for item, band in zip(crossing, between[1:], strict=True):
        bands += [[item], *_sections(band, gutter)]
    return bands


def _sections(band: list[Item], gutter: float) -> list[list[Item]]:
    """Parts a band where both columns end above a line that is too short to cross the gutter, such as a title.

    A picture in the right column leaves the same gap, but then that column is drawn after the line.
    """
    sections: list[list[Item]] = [[]]
    bottom = -np.inf
    right_drawn = None
    for place, item in enumerate(band):
        if item.left >= gutter:
            if isinstance(item, TextLine) or right_drawn is None:
                right_drawn = item.drawn
        elif (
            isinstance(item, TextLine)
            and right_drawn is not None
            and right_drawn < item.drawn
            and item.top > bottom + 4
        ):
            is_alone = place + 1 == len(band) or not band[place + 1].is_level_with(item)
            if is_alone and _is_drawn_by_columns(sections[-1], gutter):
                sections.append([])
                right_drawn = None
        sections[-1].append(item)
        bottom = max(bottom, item.bottom)
    return sections


def _is_drawn_by_columns(items: list[Item], gutter: float) -> bool:
    left = [item.drawn for item in items if item.left < gutter and isinstance(item, TextLine)]
    right = [item.drawn for item in items if item.left >= gutter and isinstance(item, TextLine)]
    return bool(left and right) and max(left) < min(right)
