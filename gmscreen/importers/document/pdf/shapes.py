"""The shades, frames, rules and dots that are drawn on a page."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from gmscreen.importers.document.pdf import calls
from gmscreen.importers.document.pdf.geometry import Rect, around, upright_area

_MOST_PATHS = 3000  # a page with more is a drawn map
_DEEPEST_FORM = 12
_THICKEST_RULE = 7
_NARROWEST_BOX = 50
_TALLEST_STRIPE = 50


@dataclass(slots=True, eq=False)
class Shape(Rect):
    colour: str = ""


@dataclass
class Shapes:
    shades: list[Shape] = field(default_factory=list)
    frames: list[Shape] = field(default_factory=list)
    uprights: list[Shape] = field(default_factory=list)  # rules
    images: list[Shape] = field(default_factory=list)
    dots: list[Rect] = field(default_factory=list)
    has_images: bool = False

    @property
    def outlines(self) -> tuple[list[Shape], ...]:
        """The lists of the shapes that may be around text."""
        return self.shades, self.frames, self.uprights, self.images


def read_shapes(page: Any, turns: int) -> Shapes:
    shapes = Shapes()
    count = pdfium.FPDFPage_CountObjects(page)
    objects = list(map(calls.page_object, repeat(calls.address(page.raw)), range(count)))
    edges = [ctypes.c_float() for _ in range(4)]
    for place, (handle, kind, matrix) in enumerate(_drawn(objects, None, 0)):
        shapes.has_images |= kind == pdfium.FPDF_PAGEOBJ_IMAGE
        if place > _MOST_PATHS or not pdfium.FPDFPageObj_GetBounds(handle, *edges):
            continue
        bounds = [edge.value for edge in edges]
        area = upright_area(matrix.on_rect(*bounds) if matrix else bounds, turns)
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            _add_path(shapes, handle, area)
        elif area.width > _NARROWEST_BOX and area.height > 20:
            shapes.images.append(Shape(*area.edges))
    shapes.shades = _with_stripes_joined(_stacked(shapes.shades))
    shapes.uprights = _stacked(shapes.uprights)
    return shapes


def _drawn(objects: list[int], matrix: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    """Each path and image with its type, and the matrix of the forms around it if there are any."""
    for each, kind in zip(objects, map(calls.object_type, objects), strict=True):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        handle = ctypes.cast(each, pdfium.FPDF_PAGEOBJECT)
        if kind != pdfium.FPDF_PAGEOBJ_FORM:
            yield handle, kind, matrix
        elif depth < _DEEPEST_FORM:
            raw_matrix = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(handle, raw_matrix)
            own = pypdfium2.PdfMatrix.from_raw(raw_matrix)
            inner = list(map(calls.form_object, repeat(each), range(pdfium.FPDFFormObj_CountObjects(handle))))
            yield from _drawn(inner, own.multiply(matrix) if matrix else own, depth + 1)


def _add_path(shapes: Shapes, handle: Any, area: Rect) -> None:
    width = area.width
    height = area.height
    if 1.5 < width < 7 and abs(width - height) < 0.5:
        shapes.dots.append(area)
        return
    if height < 8 or _THICKEST_RULE < width < _NARROWEST_BOX:
        return
    fill = ctypes.c_int()
    stroke = ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(handle, fill, stroke)
    parts = [ctypes.c_uint() for _ in range(4)]
    (pdfium.FPDFPageObj_GetFillColor if fill.value else pdfium.FPDFPageObj_GetStrokeColor)(handle, *parts)
    red, green, blue, opacity = (part.value for part in parts)
    shape = Shape(*area.edges, f"#{red:02x}{green:02x}{blue:02x}")
    is_seen = opacity > 0 and shape.colour != "#ffffff"
    if width <= _THICKEST_RULE:
        shapes.uprights += [shape] * is_seen
    elif fill.value and is_seen:
        shapes.shades.append(shape)
    elif stroke.value:
        shapes.frames.append(shape)


def _with_stripes_joined(shades: list[Shape]) -> list[Shape]:
    """Makes one shade of a title bar and the stripes of other colours under it, as in a striped stat block."""
    stacks: list[list[Shape]] = []
    lowest: dict[tuple[int, int], list[Shape]] = {}
    for shade in shades:
        key = (round(shade.left / 2), round(shade.right / 2))
        stack = lowest.get(key, [])
        is_under_bar = stack and stack[0].height < _TALLEST_STRIPE and shade.colour != stack[0].colour
        gap = shade.top - stack[-1].bottom if stack else 0
        if is_under_bar and (-2 < gap < 2 or (0 < gap < _TALLEST_STRIPE and shade.height < 20)):
            stack.append(shade)
        else:
            lowest[key] = [shade]
            stacks.append(lowest[key])
    whole = []
    for stack in stacks:
        whole += [Shape(*around(stack).edges, stack[0].colour)] if len(stack) > 2 else stack
    return whole


def _stacked(shapes: list[Shape]) -> list[Shape]:
    """Joins the strips in which a word processor draws a shade or a rule, one for each line or paragraph."""
    whole: list[Shape] = []
    lowest: dict[tuple[int, int, str], Shape] = {}
    for shape in sorted(shapes, key=lambda shape: shape.top):
        key = (round(shape.left / 2), round(shape.right / 2), shape.colour)
        above = lowest.get(key)
        if above and shape.top - above.bottom < 1.5:
            above.bottom = max(above.bottom, shape.bottom)
        else:
            lowest[key] = shape
            whole.append(shape)
    return whole
