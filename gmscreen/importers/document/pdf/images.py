"""The images that a page draws: where each shows, and its pixels. Call everything here under `opening.LOCK`."""

import ctypes
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

_DEEPEST_FORM = 12


class PdfRect(NamedTuple):
    """A rectangle in the page's own points, with y upward, as pdfium gives the boxes of letters."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return max(0.0, self.right - self.left)

    @property
    def height(self) -> float:
        return max(0.0, self.top - self.bottom)

    @property
    def size(self) -> float:
        return self.width * self.height

    def within(self, other: "PdfRect") -> "PdfRect":
        return PdfRect(max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3]))

    def joined(self, other: "PdfRect") -> "PdfRect":
        return PdfRect(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3]))

    def grown(self, by: float) -> "PdfRect":
        return PdfRect(self.left - by, self.bottom - by, self.right + by, self.top + by)


@dataclass(frozen=True)
class DrawnImage:
    """One image on a page. It outlives the page's closing, and `position` finds it again."""

    position: tuple[int, ...]  # its index on the page, and then in each form that it lies in
    matrix: pypdfium2.PdfMatrix  # from the unit square to the page
    whole: PdfRect
    shown: PdfRect  # what clipping and the page's edge leave of it
    pixels: tuple[int, int]
    checksum: int

    @property
    def pixels_per_point(self) -> float:
        return math.sqrt(self.pixels[0] * self.pixels[1] / self.whole.size)


def drawn_images(page: pypdfium2.PdfPage, fewest_pixels: int) -> list[DrawnImage]:
    """The images that show on a page and have that many pixels along their longer side, from back to front."""
    found = []
    width = ctypes.c_uint()
    height = ctypes.c_uint()
    for handle, position, outer, visible in _walk(page.raw, (), pypdfium2.PdfMatrix(), PdfRect(*page.get_bbox())):
        pdfium.FPDFImageObj_GetImagePixelSize(handle, width, height)
        if max(width.value, height.value) < fewest_pixels:
            continue
        matrix = _matrix(handle).multiply(outer)
        whole = PdfRect(*matrix.on_rect(0, 0, 1, 1))
        shown = whole.within(_clipped(handle, outer, visible))
        if shown.size > 0:
            checksum = zlib.crc32(_stored(handle))
            found.append(DrawnImage(position, matrix, whole, shown, (width.value, height.value), checksum))
    return found


def painted(page: pypdfium2.PdfPage, images: Sequence[DrawnImage], area: PdfRect, scale: float) -> Image.Image:
    """The images alone, with their masks applied, on a clear ground. `scale` is in pixels to a point."""
    canvas = Image.new("RGBA", (max(1, round(area.width * scale)), max(1, round(area.height * scale))))
    for image in images:
        left = round((image.whole.left - area.left) * scale)
        right = round((image.whole.right - area.left) * scale)
        top = round((area.top - image.whole.top) * scale)
        bottom = round((area.top - image.whole.bottom) * scale)
        pixels = _rendered(page, image, max(1, right - left), max(1, bottom - top))
        if pixels is not None:
            canvas.paste(pixels, (left, top))
    return canvas


def stored_jpeg(page: pypdfium2.PdfPage, image: DrawnImage) -> bytes | None:
    """The image's own bytes, if they are a JPEG file."""
    data = _stored(_find(page, image))
    return data if data.startswith(b"\xff\xd8\xff") else None


def _walk(
    parent: Any, position: tuple[int, ...], outer: pypdfium2.PdfMatrix, visible: PdfRect
) -> Iterator[tuple[Any, tuple[int, ...], pypdfium2.PdfMatrix, PdfRect]]:
    count = pdfium.FPDFFormObj_CountObjects if position else pdfium.FPDFPage_CountObjects
    child = pdfium.FPDFFormObj_GetObject if position else pdfium.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = child(parent, index)
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            yield handle, (*position, index), outer, visible
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and len(position) < _DEEPEST_FORM:
            inner = _matrix(handle).multiply(outer)
            yield from _walk(handle, (*position, index), inner, _clipped(handle, outer, visible))


def _find(page: pypdfium2.PdfPage, image: DrawnImage) -> Any:
    handle = pdfium.FPDFPage_GetObject(page.raw, image.position[0])
    for index in image.position[1:]:
        handle = pdfium.FPDFFormObj_GetObject(handle, index)
    return handle


def _matrix(handle: Any) -> pypdfium2.PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _clipped(handle: Any, outer: pypdfium2.PdfMatrix, visible: PdfRect) -> PdfRect:
    """What is left of `visible` within the bounds of each of the object's clipping paths."""
    clip = pdfium.FPDFPageObj_GetClipPath(handle)
    x = ctypes.c_float()
    y = ctypes.c_float()
    for path in range(pdfium.FPDFClipPath_CountPaths(clip) if clip else 0):
        points = []
        for index in range(pdfium.FPDFClipPath_CountPathSegments(clip, path)):
            pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
            points.append((x.value, y.value))
        if points:
            xs, ys = zip(*points, strict=True)
            visible = visible.within(PdfRect(*outer.on_rect(min(xs), min(ys), max(xs), max(ys))))
    return visible


def _stored(handle: Any) -> bytes:
    length = pdfium.FPDFImageObj_GetImageDataRaw(handle, None, 0)
    buffer = ctypes.create_string_buffer(length)
    pdfium.FPDFImageObj_GetImageDataRaw(handle, buffer, length)
    return buffer.raw


def _rendered(page: pypdfium2.PdfPage, image: DrawnImage, width: int, height: int) -> Image.Image | None:
    """pdfium draws an image at a pixel to a point, so it is given the wanted size for the moment."""
    handle = _find(page, image)
    original = _matrix(handle)
    at_origin = image.matrix.translate(-image.whole.left, -image.whole.bottom)
    # A hair under the size, or rounding would add a row of clear pixels.
    sized = at_origin.scale((width - 0.01) / image.whole.width, (height - 0.01) / image.whole.height)
    pdfium.FPDFPageObj_SetMatrix(handle, sized.to_raw())
    raw = pdfium.FPDFImageObj_GetRenderedBitmap(page.pdf.raw, page.raw, handle)
    pdfium.FPDFPageObj_SetMatrix(handle, original.to_raw())
    if not raw:
        return None
    try:
        size = (pdfium.FPDFBitmap_GetWidth(raw), pdfium.FPDFBitmap_GetHeight(raw))
        stride = pdfium.FPDFBitmap_GetStride(raw)
        data = ctypes.string_at(pdfium.FPDFBitmap_GetBuffer(raw), stride * size[1])
    finally:
        pdfium.FPDFBitmap_Destroy(raw)
    return Image.frombytes("RGBA", size, data, "raw", "BGRA", stride)
