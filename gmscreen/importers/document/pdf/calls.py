"""The pdfium functions that are called thousands of times for a page.

They take plain addresses, so that `map` can run them straight into an array. That is several times as quick as a
loop over pypdfium2's typed bindings. The caller holds the lock.
"""

import ctypes
from collections.abc import Callable, Sequence
from ctypes import c_int, c_void_p
from typing import Any

import pypdfium2.raw as pdfium
from numpy.typing import NDArray


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def _plain(function: Any, result: Any, *arguments: Any) -> Callable[..., int]:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


def rows_of(array: NDArray[Any], column: int = 0) -> Sequence[int]:
    """The address of that column in each row, for pdfium to write to."""
    start = array.ctypes.data + column * array.itemsize
    return range(start, start + array.nbytes, array.shape[1] * array.itemsize)


_ADDRESS = ctypes.c_size_t  # unlike a pointer, it comes back as 0 and not as None

character_object = _plain(pdfium.FPDFText_GetTextObject, _ADDRESS, c_void_p, c_int)
character_code = _plain(pdfium.FPDFText_GetUnicode, ctypes.c_uint, c_void_p, c_int)
character_origin = _plain(pdfium.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
character_box = _plain(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
character_matrix = _plain(pdfium.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
character_size = _plain(pdfium.FPDFText_GetFontSize, ctypes.c_double, c_void_p, c_int)
object_font = _plain(pdfium.FPDFTextObj_GetFont, _ADDRESS, c_void_p)
object_render_mode = _plain(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
object_colour = _plain(pdfium.FPDFPageObj_GetFillColor, c_int, c_void_p, c_void_p, c_void_p, c_void_p, c_void_p)
object_type = _plain(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
page_object = _plain(pdfium.FPDFPage_GetObject, _ADDRESS, c_void_p, c_int)
form_object = _plain(pdfium.FPDFFormObj_GetObject, _ADDRESS, c_void_p, ctypes.c_ulong)
