"""Puts back the second f of “staff” where pdfium leaves it out.

Some PDFs draw each letter as an object of its own. pdfium takes two alike that overlap by half, as a slanted ff does,
for one letter printed twice to look bold.
"""

import ctypes
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from gmscreen.importers.document.pdf import calls

_LEAST_STEP = 0.25  # of the letter's width; a second printing for boldness is shifted by less
_DEEPEST_FORM = 8


def restore_double_f(page: Any, text_page: Any, codes: NDArray[np.int64]) -> None:
    """Changes in `codes` each f that lost its twin to the ligature, and blanks the space that pdfium made up for it."""
    handle = calls.address(text_page.raw)
    last_letters = np.flatnonzero((codes[:-1] == ord("f")) & (codes[1:] <= 32)).tolist()
    alone = {
        drawn: place
        for place in last_letters
        if (drawn := calls.character_object(handle, place)) != calls.character_object(handle, place - 1)
    }
    if not alone:
        return
    count = pdfium.FPDFPage_CountObjects(page)
    objects = list(map(calls.page_object, repeat(calls.address(page.raw)), range(count)))
    for first, second in pairwise(_text_objects(objects, _DEEPEST_FORM)):
        if first in alone and _is_twin(first, second):
            place = alone[first]
            near = range(place + 1, min(place + 4, len(codes)))
            if all(calls.character_object(handle, each) != second or codes[each] <= 32 for each in near):
                codes[place] = ord("ﬀ")
                if pdfium.FPDFText_IsGenerated(text_page, place + 1) == 1:
                    codes[place + 1] = 0


def _text_objects(objects: list[int], depth: int) -> Iterator[int]:
    for each, kind in zip(objects, map(calls.object_type, objects), strict=True):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            yield each
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth:
            count = pdfium.FPDFFormObj_CountObjects(ctypes.cast(each, pdfium.FPDF_PAGEOBJECT))
            yield from _text_objects(list(map(calls.form_object, repeat(each), range(count))), depth - 1)


def _is_twin(first: int, second: int) -> bool:
    """Whether the second object is the same shape as the first, one step to its right."""
    box = _bounds(first)
    left, bottom, right, top = _bounds(second) - box
    width = box[2] - box[0]
    return bool(_LEAST_STEP * width < left < width and max(abs(bottom), abs(top), abs(right - left)) < width / 100)


def _bounds(drawn: int) -> NDArray[np.float64]:
    sides = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(ctypes.cast(drawn, pdfium.FPDF_PAGEOBJECT), *sides)
    return np.array([side.value for side in sides])
