"""Draw a page of a PDF as it is printed, or a part of it as a picture."""

import re
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from gmscreen.errors import Refusal
from gmscreen.importers.document.pdf.figures import encoded, picture_of
from gmscreen.importers.document.pdf.images import PdfRect
from gmscreen.importers.document.pdf.opening import LOCK, locked_page, opened
from gmscreen.model.pictures import Picture

_MOST_PIXELS = 30_000_000
_PICTURE_SIDE = 3840  # pixels along the longer side, as on a 4K TV
_FINEST = 60  # pixels to a point
_NARROWEST = 2  # points


class PagePart(NamedTuple):
    """A rectangle on a page as it is shown, in shares of its width and height from its top left corner."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1


class DrawnPage(NamedTuple):
    image: Image.Image
    page_count: int
    heading_top: float  # as a share of the page's height; 0 if it is not found


def draw_page(path: Path, number: int, width: int, heading: str = "") -> DrawnPage:
    """A page, counted from 1, about `width` pixels wide, and where `heading` stands on it."""
    with opened(path, needs_text=False) as pdf, LOCK:
        _check_number(pdf, number)
        with locked_page(pdf, number) as page:
            page_width, page_height = page.get_size()
            scale = min(width / page_width, (_MOST_PIXELS / (page_width * page_height)) ** 0.5)
            return DrawnPage(_drawn(page, PagePart(), scale), len(pdf), _top_of(heading, page))


def cut_out(path: Path, number: int, part: PagePart) -> tuple[Picture, bytes]:
    """A part of a page as a picture that is large enough for a TV, and its file."""
    with opened(path, needs_text=False) as pdf:
        _check_number(pdf, number)
        with locked_page(pdf, number) as page:
            width = page.get_width() * (part.right - part.left)
            height = page.get_height() * (part.bottom - part.top)
            if min(width, height) < _NARROWEST:
                raise Refusal("That part of the page is too small for a picture.")
            image = _drawn(page, part, min(_PICTURE_SIDE / max(width, height), _FINEST))
    data = encoded(image)
    return picture_of(data, f"From page {number}"), data


def _check_number(pdf: pypdfium2.PdfDocument, number: int) -> None:
    with LOCK:
        if not 1 <= number <= len(pdf):
            raise Refusal(f"There is no page {number}: the last is {len(pdf)}.")


def _top_of(heading: str, page: pypdfium2.PdfPage) -> float:
    """Where those words stand in the largest type. Spaces and signs are ignored, since a reader tidies them."""
    wanted = "".join(filter(str.isalnum, heading)).lower()
    if not wanted or page.get_rotation():
        return 0
    with closing(page.get_textpage()) as text:
        codes = (pdfium.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
        signs = (chr(min(code, sys.maxunicode)).lower()[0] for code in codes)
        letters = {index: sign for index, sign in enumerate(signs) if sign.isalnum()}
        indexes = list(letters)
        matches = re.finditer(re.escape(wanted), "".join(letters.values()))
        boxes = [PdfRect(*text.get_charbox(indexes[match.start()])) for match in matches]
    if not boxes:
        return 0
    whole = PdfRect(*page.get_bbox())
    return (whole.top - max(boxes, key=lambda box: box.height).top) / whole.height


def _drawn(page: pypdfium2.PdfPage, part: PagePart, scale: float) -> Image.Image:
    width, height = page.get_size()
    margins = (part.left * width, (1 - part.bottom) * height, (1 - part.right) * width, part.top * height)
    with closing(page.render(scale, crop=margins, may_draw_forms=False)) as bitmap:
        image: Image.Image = bitmap.to_pil().convert("RGB")
    return image
