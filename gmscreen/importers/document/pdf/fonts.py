"""What a font looks like: from its name and flags, or from its drawn letters if it has no name."""

import ctypes
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

_SUBSET = re.compile(r"^[A-Z]{6}\+")
# TeX's fonts say it in a code, such as CMBX10 or SFTI1000.
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi)|-(?:Medi(?:Ital)?|Bd(?:It)?)$|^(?:CM|SF|EC)(?:SS)?(?:B[XIL\d]|SX)|TBI?$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL|BI|SSI)")
_VARIANT = re.compile(r"[-,+].*|(?:PS)?MT$|(?i:bold|italic|oblique|regular)|(?<=^CM)[A-Z]+\d+|(?<=^SF)[A-Z]+\d+")
_ITALIC_FLAG = 1 << 6
_BOLD_FLAG = 1 << 18
_PIXELS_TO_THE_EM = 48
_THINNEST_BOLD_STEM = 0.105  # of the font's size
_SLANT = 0.22


class Typeface(NamedTuple):
    family: str
    bold: bool
    italic: bool


def named_face(font_address: int) -> Typeface | None:
    font = ctypes.cast(font_address, pdfium.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = _SUBSET.sub("", buffer.value.decode(errors="replace"))
    if not name:
        return None
    flags = max(pdfium.FPDFFont_GetFlags(font), 0)
    # Most makers state no weight, and pdfium's guess at one is too wild to use, but a round 700 is stated.
    bold = bool(_BOLD.search(name) or flags & _BOLD_FLAG) or pdfium.FPDFFont_GetWeight(font) == 700
    return Typeface(_VARIANT.sub("", name), bold, bool(_ITALIC.search(name) or flags & _ITALIC_FLAG))


def drawn_face(page: Any, samples: Sequence[tuple[int, float]]) -> Typeface:
    """Judges a nameless font by the stems of a few of its text objects, each given with its size."""
    inks = [ink for sample in samples if (ink := _ink(page, *sample)) is not None]
    if not inks:
        return Typeface("", False, False)
    stems = np.concatenate([_stroke_widths(ink) for ink in inks])
    bold = len(stems) > 0 and float(np.median(stems)) >= _THINNEST_BOLD_STEM * _PIXELS_TO_THE_EM
    italic = sum(_uprightness(ink, _SLANT) - _uprightness(ink, 0) for ink in inks) > 0
    return Typeface("", bold, italic)


def _ink(page: Any, text_object: int, size: float) -> NDArray[np.float64] | None:
    """How much of each pixel the text covers."""
    handle = ctypes.cast(text_object, pdfium.FPDF_PAGEOBJECT)
    scale = _PIXELS_TO_THE_EM / size
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(handle, *edges)
    if (right.value - left.value) * (top.value - bottom.value) * scale**2 > 1e6:
        return None
    drawn = pdfium.FPDFTextObj_GetRenderedBitmap(page.pdf, page, handle, scale)
    if not drawn:
        return None
    try:
        shape = (pdfium.FPDFBitmap_GetHeight(drawn), pdfium.FPDFBitmap_GetStride(drawn))
        pixels = ctypes.string_at(pdfium.FPDFBitmap_GetBuffer(drawn), shape[0] * shape[1])
    finally:
        pdfium.FPDFBitmap_Destroy(drawn)
    opacities = np.frombuffer(pixels, np.uint8).reshape(shape)[:, 3::4]
    return opacities[:, : 6 * _PIXELS_TO_THE_EM] / 255


def _stroke_widths(ink: NDArray[np.float64]) -> NDArray[np.float64]:
    """The length of each level run of ink."""
    flat = np.concatenate([np.zeros((len(ink), 1)), ink], axis=1).ravel()
    inked = flat > 0.05
    starts = np.flatnonzero(inked[1:] & ~inked[:-1])
    return np.add.reduceat(flat, starts) if len(starts) else flat[:0]


def _uprightness(ink: NDArray[np.float64], slant: float) -> float:
    """Greatest when taking that slant away stands the stems up."""
    rows, columns = np.indices(ink.shape)
    stacks = np.bincount((columns + (rows * slant).astype(int)).ravel(), ink.ravel())
    return float(stacks @ stacks)
