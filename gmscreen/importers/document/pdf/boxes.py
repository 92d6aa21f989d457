"""Puts the text of a page into the shades, frames and side rules that are drawn around it."""

import math
from dataclasses import dataclass

from gmscreen.importers.document.pdf.geometry import Rect, around
from gmscreen.importers.document.pdf.lines import TextLine
from gmscreen.importers.document.pdf.shapes import Shape, Shapes
from gmscreen.importers.document.pdf.tables import CellGrid

SHADED = "Shaded box"
FRAMED = "Framed box"
_RULED = "Side rule"
_ON_PICTURE = "Box on a picture"
_WIDEST_SHADOW = 25
_MOST_BOXES = 200  # on a page


@dataclass(slots=True, eq=False)
class DrawnBox(Rect):
    """A box on the page."""

    items: list["Item"]
    kind: str
    outline: Shape
    drawn: int


Item = TextLine | CellGrid | DrawnBox


def with_boxes(texts: list[TextLine | CellGrid], shapes: Shapes) -> list[Item]:
    outlines = [(shape, SHADED) for shape in shapes.shades]
    outlines += [(shape, FRAMED) for shape in shapes.frames]
    outlines += _between_rules(shapes.uprights[:_MOST_BOXES], texts)
    outlines.sort(key=lambda outline: outline[0].width * outline[0].height)
    items: list[Item] = list(texts)
    for shape, kind in outlines[-_MOST_BOXES:]:
        items = _with_box(items, shape, kind)
    for shape in shapes.images[:_MOST_BOXES]:
        if _is_written_on(shape, items):
            items = _with_box(items, shape, _ON_PICTURE)
    return items


def _is_written_on(image: Rect, items: list[Item]) -> bool:
    """Whether an image is the paper of a box: text fills it, and none runs over its edge."""
    met = [item for item in items if image.is_level_with(item) and image.is_in_line_with(item)]
    if len(met) < 2 or not all(image.holds(item) and not isinstance(item, DrawnBox) for item in met):
        return False
    text = around(met)
    return text.width > 0.7 * image.width and text.height > 0.5 * image.height


def _with_box(items: list[Item], shape: Shape, kind: str) -> list[Item]:
    inside = [item for item in items if shape.holds(item)]
    if not inside:
        return items
    drawn = min(item.drawn for item in inside)
    contents: list[Item] = []
    for item in inside:
        if isinstance(item, DrawnBox) and len(inside) == 1:
            # A border or a shadow around a box is no second box.
            if kind == SHADED and item.kind != SHADED:
                item.kind = kind
                item.outline = shape
            return items
        if isinstance(item, DrawnBox) and shape.width - item.outline.width < 8:  # a strip, such as its title's
            contents += item.items
        elif isinstance(item, DrawnBox) and item.outline.holds(shape, _WIDEST_SHADOW):
            return items
        else:
            contents.append(item)
    if len(inside) == 1 and isinstance(inside[0], CellGrid):
        return items
    taken = set(inside)
    box = DrawnBox(*around(inside).edges, contents, kind, shape, drawn)
    return [item for item in items if item not in taken] + [box]


def _between_rules(rules: list[Shape], texts: list[TextLine | CellGrid]) -> list[tuple[Shape, str]]:
    """The outlines that upright rules make: two alike are a frame, and one just before text is a side rule."""
    outlines = []
    used = set()
    rules = sorted(rules, key=lambda rule: rule.left)
    for rule in rules:
        if rule in used:
            continue
        level = [text for text in texts if rule.top - 3 < text.top and text.bottom < rule.bottom + 3]
        after = [text for text in level if 0 <= text.left - rule.left < 30]
        if not after:
            continue
        right = max(text.right for text in after)
        twins = [
            other
            for other in rules
            if other.left > right - 3 and abs(other.top - rule.top) < 3 and abs(other.bottom - rule.bottom) < 3
        ]
        gap = min(text.left for text in after) - rule.right
        room = min((rule.left - text.right for text in level if text.right <= rule.left), default=math.inf)
        if rule.height > 100 and 0.7 * gap < room < 1.5 * gap + 2:  # it parts two columns
            continue
        if twins and twins[0].colour == rule.colour:
            used.add(twins[0])
            outlines.append((Shape(rule.left, rule.top, twins[0].right, rule.bottom, rule.colour), FRAMED))
        elif room > 1.3 * gap:
            outlines.append((Shape(rule.left, rule.top, right, rule.bottom, rule.colour), _RULED))
    return outlines
