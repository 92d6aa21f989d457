"""Puts the text of a page into the shades, frames and side rules that are drawn around it."""

from dataclasses import dataclass

from gmscreen.importers.document.pdf.geometry import Rect, around
from gmscreen.importers.document.pdf.lines import TextLine
from gmscreen.importers.document.pdf.shapes import Shape, Shapes
from gmscreen.importers.document.pdf.tables import CellGrid

SHADED = "Shaded box"
FRAMED = "Framed box"
_RULED = "Side rule"
_ON_PICTURE = "Box on a picture"
_MOST_BOXES = 200  # on a page


@dataclass(slots=True, eq=False)
class DrawnBox(Rect):
    """A box on the page."""

    items: list["Item"]
    kind: str
    colour: str
    drawn: int


Item = TextLine | CellGrid | DrawnBox


def with_boxes(texts: list[TextLine | CellGrid], shapes: Shapes, page: Rect) -> list[Item]:
    outlines = [(shape, SHADED) for shape in shapes.shades]
    outlines += [(shape, FRAMED) for shape in shapes.frames]
    outlines += _between_rules(shapes.uprights[:_MOST_BOXES], texts)
    outlines.sort(key=lambda outline: outline[0].width * outline[0].height)
    items: list[Item] = list(texts)
    for shape, kind in outlines[-_MOST_BOXES:]:
        if not _is_background(shape, page):
            items = _with_box(items, shape, kind)
    for shape in shapes.images[:_MOST_BOXES]:
        if not _is_background(shape, page) and _is_written_on(shape, items):
            items = _with_box(items, shape, _ON_PICTURE)
    return items


def _is_background(shape: Rect, page: Rect) -> bool:
    return shape.width > 0.7 * page.width and shape.height > 0.8 * page.height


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
    first = inside[0]
    if len(inside) == 1 and isinstance(first, DrawnBox):
        # A border or a shadow around a box is no second box.
        if kind == SHADED and first.kind != SHADED:
            first.kind = kind
            first.colour = shape.colour
        return items
    if len(inside) == 1 and isinstance(first, CellGrid):
        return items
    taken = set(inside)
    panel = DrawnBox(*around(inside).edges, inside, kind, shape.colour, min(item.drawn for item in inside))
    return [item for item in items if item not in taken] + [panel]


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
        if twins and twins[0].colour == rule.colour:
            used.add(twins[0])
            outlines.append((Shape(rule.left, rule.top, twins[0].right, rule.bottom, rule.colour), FRAMED))
        elif not any(0 <= rule.left - text.right < 1.3 * gap for text in level):  # or it parts two columns
            outlines.append((Shape(rule.left, rule.top, right, rule.bottom, rule.colour), _RULED))
    return outlines
