"""What is read from one page before the pages are compared: its lines and its shapes."""

from dataclasses import dataclass, field
from typing import Any

from gmscreen.importers.document.pdf.geometry import Rect, upright_area
from gmscreen.importers.document.pdf.lines import TextLine, lines_of, mark_bullets
from gmscreen.importers.document.pdf.shapes import Shapes, read_shapes
from gmscreen.importers.document.pdf.spans import read_spans
from gmscreen.model.pictures import Picture


@dataclass(slots=True, eq=False)
class Illustration(Rect):
    picture: Picture


@dataclass
class PageLayout:
    number: int
    area: Rect  # what its crop box shows
    turns: int
    lines: list[TextLine]
    shapes: Shapes
    illustrations: list[Illustration] = field(default_factory=list)


def read_page(page: Any, number: int) -> PageLayout:
    spans, turns = read_spans(page)
    area = upright_area(page.get_bbox(), turns)
    lines = lines_of(spans, area)
    shapes = read_shapes(page, turns)
    mark_bullets(lines, shapes.dots)
    return PageLayout(number, area, turns, lines, shapes)
