"""Read a PDF as a `Document`, from where its text stands on the pages and how it looks."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pypdfium2

from gmscreen.errors import Refusal
from gmscreen.importers.document.blocks import Block, Document, PictureBlock
from gmscreen.importers.document.pdf.boxes import with_boxes
from gmscreen.importers.document.pdf.figures import find_figures
from gmscreen.importers.document.pdf.flow import TextFlow, usual_leadings
from gmscreen.importers.document.pdf.furniture import remove_backgrounds, remove_furniture
from gmscreen.importers.document.pdf.geometry import upright_area
from gmscreen.importers.document.pdf.headings import Bookmarks, Headings, body_look, read_bookmarks
from gmscreen.importers.document.pdf.opening import LOCK, locked_page, opened
from gmscreen.importers.document.pdf.pages import Illustration, PageLayout, read_page
from gmscreen.importers.document.pdf.styling import Styling
from gmscreen.importers.document.pdf.tables import with_tables
from gmscreen.importers.document.pdf.wording import Wording
from gmscreen.importers.reading import Progress

# How far along the pages each stage starts and ends: the text, the pictures, and the reading order.
_TEXT = (0, 0.6)
_PICTURES = (0.6, 0.9)
_ORDER = (0.9, 1)
_MOST_NAMED_PAGES = 10


def read_pdf(path: Path, progress: Progress, pages: Sequence[int] | None = None) -> Document:
    """The whole file, or those `pages`, which count from 1."""
    with opened(path) as pdf:
        with LOCK:
            numbers = _chosen(pages, len(pdf), path)
            bookmarks = read_bookmarks(pdf)
        read = _read_pages(pdf, numbers, _stage(progress, _TEXT, len(numbers)))
        files = _add_pictures(pdf, read, _stage(progress, _PICTURES, len(numbers)))
    damaged = sorted(set(numbers).difference(page.number for page in read))
    if not read:
        raise Refusal(f"{path.name} is damaged, and its pages cannot be read. Download or copy it again.")
    blocks = _blocks(read, bookmarks, _stage(progress, _ORDER, len(numbers)))
    with path.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest() + ".pdf"
    return Document(blocks, path.stem, {**files, name: path}, name, _warnings(damaged))


def _chosen(pages: Sequence[int] | None, count: int, path: Path) -> list[int]:
    if pages is None:
        return list(range(1, count + 1))
    if not pages:
        raise Refusal("Choose at least one page.")
    for number in pages:
        if not 1 <= number <= count:
            raise Refusal(f"{path.name} has no page {number}: its last is page {count}.")
    return sorted(set(pages))


def _stage(progress: Progress, shares: tuple[float, float], pages: int) -> Progress:
    start, end = shares
    return lambda done, total: progress(int(pages * (start + (end - start) * done / total)), pages)


def _read_pages(pdf: Any, numbers: list[int], progress: Progress) -> list[PageLayout]:
    """The pages that are not damaged."""
    pages = []
    for done, number in enumerate(numbers):
        progress(done, len(numbers))
        try:
            with locked_page(pdf, number) as page:
                pages.append(read_page(page, number))
        except pypdfium2.PdfiumError:
            continue
    return pages


def _add_pictures(pdf: Any, pages: list[PageLayout], progress: Progress) -> Mapping[str, bytes | Path]:
    """Gives each page its pictures, and returns their files."""
    figures = find_figures(pdf, [page.number for page in pages if page.shapes.has_images], progress)
    for page in pages:
        for placed in figures.on_page.get(page.number, ()):
            page.illustrations.append(Illustration(*upright_area(placed.area, page.turns).edges, placed.picture))
    return figures.files


def _blocks(pages: list[PageLayout], bookmarks: Bookmarks, progress: Progress) -> tuple[Block, ...]:
    if not any(page.lines for page in pages):
        return tuple(PictureBlock(each.picture, page.number) for page in pages for each in page.illustrations)
    remove_backgrounds(pages)
    body = body_look(pages)
    remove_furniture(pages, body)
    wording = Wording([line for page in pages for line in page.lines])
    flow = TextFlow(Headings(pages, bookmarks, body), usual_leadings(pages))
    for done, page in enumerate(pages):
        progress(done, len(pages))
        flow.add_page(with_boxes(with_tables(page.lines), page.shapes), page)
    return Styling(body, wording).blocks(flow)


def _warnings(damaged: list[int]) -> tuple[str, ...]:
    if not damaged:
        return ()
    more = " and more" if len(damaged) > _MOST_NAMED_PAGES else ""
    return (f"Damaged pages were left out: {', '.join(map(str, damaged[:_MOST_NAMED_PAGES]))}{more}.",)
