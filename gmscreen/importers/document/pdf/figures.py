"""Find a PDF's maps and illustrations among its backgrounds, ornaments, shadows and logos."""

import hashlib
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageStat

from gmscreen.importers.document.held_files import hold
from gmscreen.importers.document.pdf.images import DrawnImage, PdfRect, drawn_images, painted, stored_jpeg
from gmscreen.importers.document.pdf.opening import locked_page
from gmscreen.importers.reading import Progress
from gmscreen.model.pictures import Picture

_FEWEST_PIXELS = 32  # along the longer side; fewer make a bullet or a stretched border
_NARROWEST = 40  # points
_LONGEST_SHAPE = 7  # times as long as wide; longer is a rule or a banner
_SEAM = 1.0  # points between two tiles of one picture
_REPEATS = 3  # pages, from which an image may be part of the book's design
_PROSE = 120  # letters over an image, from which it may be their background
_GLANCE = 96  # pixels along the longer side, to judge an image by
_LONGEST_SIDE = 4096
_ORIENTATION = 0x0112  # the EXIF tag
_MOST_PIXELS = 50_000_000  # that one image is drawn with


@dataclass(frozen=True)
class PlacedPicture:
    picture: Picture
    area: PdfRect


@dataclass(frozen=True)
class Figures:
    on_page: Mapping[int, tuple[PlacedPicture, ...]]  # by page number, from 1; only the pages that have any
    files: Mapping[str, bytes | Path]


@dataclass(frozen=True)
class _Candidate:
    """An image, or the tiles of one."""

    tiles: tuple[DrawnImage, ...]
    area: PdfRect

    @property
    def identity(self) -> tuple[int, ...]:
        return tuple(tile.checksum for tile in self.tiles)


def find_figures(pdf: pypdfium2.PdfDocument, pages: Sequence[int], progress: Progress | None = None) -> Figures:
    """The pictures on those pages, which count from 1. It takes `opening.LOCK` for a page at a time."""
    report = progress or (lambda done, total: None)
    candidates: dict[int, list[_Candidate]] = {}
    for done, number in enumerate(pages):
        report(done, 2 * len(pages))
        candidates[number] = _candidates(pdf, number)
    design = _design(candidates, len(pdf))
    files: dict[str, bytes | Path] = {}
    on_page = {}
    for done, number in enumerate(pages, len(pages)):
        report(done, 2 * len(pages))
        left = [candidate for candidate in candidates[number] if candidate.identity not in design]
        if left and (placed := _pictures(pdf, number, left, files)):
            on_page[number] = placed
    return Figures(on_page, files)


def _candidates(pdf: pypdfium2.PdfDocument, number: int) -> list[_Candidate]:
    try:
        with locked_page(pdf, number) as page:
            images = drawn_images(page, _FEWEST_PIXELS)
    except pypdfium2.PdfiumError:
        return []  # the reader of the text reports a damaged page
    rows = _join([_Candidate((image,), image.shown) for image in images])
    return [candidate for candidate in _join(rows) if _has_picture_size(candidate)]


def _join(pieces: list[_Candidate]) -> list[_Candidate]:
    """Join each piece to the one drawn before it, if they are tiles of one picture."""
    joined: list[_Candidate] = []
    for piece in pieces:
        if joined and _are_tiles(joined[-1], piece):
            joined[-1] = _Candidate(joined[-1].tiles + piece.tiles, joined[-1].area.joined(piece.area))
        else:
            joined.append(piece)
    return joined


def _are_tiles(first: _Candidate, second: _Candidate) -> bool:
    """Whether they are equally fine, and share the whole of one edge."""
    if not 0.9 < first.tiles[0].pixels_per_point / second.tiles[0].pixels_per_point < 1.1:
        return False
    one = first.area
    other = second.area
    both = one.joined(other)
    stacked = abs(both.height - one.height - other.height) < _SEAM and both.width - min(one.width, other.width) < _SEAM
    beside = abs(both.width - one.width - other.width) < _SEAM and both.height - min(one.height, other.height) < _SEAM
    return stacked or beside


def _has_picture_size(candidate: _Candidate) -> bool:
    shorter, longer = sorted((candidate.area.width, candidate.area.height))
    is_pattern = len(candidate.tiles) > 1 and len(set(candidate.identity)) == 1
    return shorter >= _NARROWEST and longer <= _LONGEST_SHAPE * shorter and not is_pattern


def _design(candidates: Mapping[int, list[_Candidate]], page_count: int) -> set[tuple[int, ...]]:
    """The images that recur as part of the book's design. A map that is printed again for a few rooms is not one."""
    uses: dict[tuple[int, ...], dict[int, PdfRect]] = defaultdict(dict)
    for number, on_page in candidates.items():
        for candidate in on_page:
            uses[candidate.identity][number] = candidate.area
    design = set()
    for identity, areas in uses.items():
        is_small = all(min(area.width, area.height) < 3 * _NARROWEST for area in areas.values())
        stays_put = len({round(area.top) for area in areas.values()}) == 1
        is_common = len(areas) > min(page_count / 3, 3 * _REPEATS)
        if len(areas) >= _REPEATS and (is_small or (stays_put and is_common)):
            design.add(identity)
    return design


def _pictures(
    pdf: pypdfium2.PdfDocument, number: int, candidates: list[_Candidate], files: dict[str, bytes | Path]
) -> tuple[PlacedPicture, ...]:
    placed: list[PlacedPicture] = []
    with locked_page(pdf, number) as page, closing(page.get_textpage()) as text:
        is_cover = len(pdf) > 1 and number in (1, len(pdf))
        for index, candidate in enumerate(candidates):
            if is_cover and _is_logo(candidate.area, PdfRect(*page.get_bbox()), text):
                continue
            data = _picture_file(page, candidate, text, candidates[index + 1 :])
            if data is None:
                continue
            picture = picture_of(data)
            hold(files, picture.file, data)
            if all(picture != other.picture for other in placed):
                placed.append(PlacedPicture(picture, candidate.area))
    return tuple(placed)


def _picture_file(
    page: pypdfium2.PdfPage, candidate: _Candidate, text: pypdfium2.PdfTextPage, in_front: list[_Candidate]
) -> bytes | None:
    """None for a backdrop. Decoding takes most of the time, so what must be redrawn anyway is not also drawn small."""
    jpeg = _plainly_placed_jpeg(page, candidate)
    drawn = _paint(page, candidate, _GLANCE if jpeg else _LONGEST_SIDE)
    paper = _on_white(drawn)
    if _is_backdrop(candidate.area, paper, text, in_front):
        return None
    if jpeg:
        if _looks_as_stored(jpeg, drawn):
            return jpeg
        paper = _on_white(_paint(page, candidate, _LONGEST_SIDE))
    return encoded(paper.rotate(-page.get_rotation(), expand=True))


def _is_logo(area: PdfRect, page: PdfRect, text: pypdfium2.PdfTextPage) -> bool:
    """Whether it is small, and stands alone at the head or the foot of its page."""
    height = ((area.top + area.bottom) / 2 - page.bottom) / page.height
    return area.size < page.size / 20 and not 1 / 6 < height < 5 / 6 and _letters(text, area.grown(36)) < 20


def _is_backdrop(area: PdfRect, image: Image.Image, text: pypdfium2.PdfTextPage, in_front: list[_Candidate]) -> bool:
    """Whether it is blank, or is paper or a shadow: nearly even in tone, with prose or a picture on top."""
    glance = image.reduce(max(1, max(image.size) // _GLANCE))
    width, height = glance.size
    middle = glance.convert("L").crop((width // 10, height // 10, width - width // 10, height - height // 10))
    if max(ImageStat.Stat(glance).stddev) < 1:
        return True
    usual = ImageStat.Stat(middle).median[0]
    marked = sum(count for tone, count in enumerate(middle.histogram()) if abs(tone - usual) > 40)
    if marked > 0.03 * middle.width * middle.height:
        return False
    return _letters(text, area) >= _PROSE or any(area.within(other.area).size > area.size / 2 for other in in_front)


def _letters(text: pypdfium2.PdfTextPage, area: PdfRect) -> int:
    return sum(map(str.isalpha, text.get_text_bounded(*area)))


def _paint(page: pypdfium2.PdfPage, candidate: _Candidate, longest_side: int) -> Image.Image:
    """The candidate at its own fineness, or coarser to fit `longest_side`."""
    area = candidate.area
    whole = reduce(PdfRect.joined, (tile.whole for tile in candidate.tiles))
    fitting = longest_side / max(area.width, area.height)
    scale = min(candidate.tiles[0].pixels_per_point, fitting, (_MOST_PIXELS / whole.size) ** 0.5)
    return painted(page, candidate.tiles, area, scale)


def _on_white(image: Image.Image) -> Image.Image:
    """The image as on paper. Black lines on a clear ground would vanish on a dark screen."""
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _plainly_placed_jpeg(page: pypdfium2.PdfPage, candidate: _Candidate) -> bytes | None:
    """The PDF's own JPEG, if the page neither crops nor turns it."""
    image = candidate.tiles[0]
    is_upright = image.matrix.a > 0 and image.matrix.d > 0 and image.matrix.b == image.matrix.c == 0
    is_whole = len(candidate.tiles) == 1 and image.shown.size > 0.98 * image.whole.size
    if not is_upright or not is_whole or page.get_rotation() or image.pixels[0] * image.pixels[1] > _MOST_PIXELS:
        return None
    return stored_jpeg(page, image)


def _looks_as_stored(jpeg: bytes, glance: Image.Image) -> bool:
    """Whether no mask or colour table makes the page show a JPEG otherwise than a picture viewer would."""
    if ImageStat.Stat(glance).mean[3] < 254:
        return False
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as stored:
            if stored.mode not in ("RGB", "L") or stored.getexif().get(_ORIENTATION, 1) != 1:
                return False
            if stored.mode == "RGB":
                return True
            # A JPEG of one channel may stand for an ink, or be shown inverted.
            stored.draft(None, glance.size)
            small = stored.convert("RGB").resize((8, 8), Image.Resampling.BOX)
    except (OSError, Image.DecompressionBombError):
        return False
    difference = ImageChops.difference(small, _on_white(glance).resize((8, 8), Image.Resampling.BOX))
    return max(ImageStat.Stat(difference).mean) < 16


def encoded(image: Image.Image) -> bytes:
    """A PNG file of a drawing, or a JPEG file of a painting, which as a PNG is ten times as large and as slow."""
    file = io.BytesIO()
    if image.resize((128, 128), Image.Resampling.NEAREST).getcolors(1024):
        image.save(file, "PNG", compress_level=2)
    else:
        image.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def picture_of(data: bytes, caption: str = "") -> Picture:
    """The record of a PNG or JPEG file that is known to be whole, made without decoding it."""
    with Image.open(io.BytesIO(data)) as image:
        name = f"{hashlib.sha256(data).hexdigest()}.{'png' if image.format == 'PNG' else 'jpg'}"
        return Picture(name, image.width, image.height, caption)
