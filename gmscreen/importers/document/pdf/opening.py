"""Open a PDF, or say why it cannot be read.

pdfium is not thread-safe, so every call to it goes under `LOCK`, closing included. Forms are never set up, so no script
in a file runs, and pdfium fetches nothing.
"""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from gmscreen import limits
from gmscreen.errors import Refusal

LOCK = threading.RLock()

_SAMPLED_PAGES = 24
_LONGEST_STAMP = 120  # letters, in a buyer's watermark or a scanner's name


@contextmanager
def opened(path: Path, *, needs_text: bool = True) -> Iterator[pypdfium2.PdfDocument]:
    """The PDF at `path`. `LOCK` is not held meanwhile: take it for each page, so that others get a turn."""
    _check_file(path)
    with LOCK:
        pdf = _load(path)
    try:
        with LOCK:
            if len(pdf) > limits.BOOK_PAGES:
                raise Refusal(f"{path.name} has {len(pdf):,} pages, and the limit is {limits.BOOK_PAGES:,}.")
            if needs_text:
                _check_text(pdf, path)
        yield pdf
    except pypdfium2.PdfiumError as error:
        raise _damaged(path) from error
    finally:
        with LOCK:
            pdf.close()


@contextmanager
def locked_page(pdf: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfPage]:
    """A page, counted from 1, with `LOCK` held until it is closed."""
    with LOCK, closing(pdf[number - 1]) as page:
        yield page


def page_count(path: Path) -> int:
    with opened(path, needs_text=False) as pdf, LOCK:
        return len(pdf)


def _check_file(path: Path) -> None:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal(f"{path.name} is not a file.")
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError as error:
        raise Refusal(f"{path.name} could not be read: {error.strerror}.") from error
    if size > limits.BOOK_MEGABYTES * 1_000_000:
        raise Refusal(f"{path.name} is too large: the limit for a PDF is {limits.BOOK_MEGABYTES:,} MB.")
    if not start:
        raise Refusal(f"{path.name} is empty. Download or copy it again.")
    if b"%PDF" not in start:
        raise Refusal(f"{path.name} is damaged, or is not a PDF. Download or copy it again.")


def _load(path: Path) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            raise Refusal(
                f"{path.name} needs a password. Open it in a PDF viewer, save a copy without one, and import that."
            ) from error
        if error.err_code == pdfium.FPDF_ERR_SECURITY:
            raise Refusal(f"{path.name} is encrypted so that only its publisher's own viewer opens it.") from error
        raise _damaged(path) from error


def _damaged(path: Path) -> Refusal:
    return Refusal(f"{path.name} is damaged, and cannot be read as a PDF. Download or copy it again.")


def _check_text(pdf: pypdfium2.PdfDocument, path: Path) -> None:
    """Refuse a scan: pages with no text, or pictures with nothing but the same short stamp on each."""
    stamps: list[str] = []
    all_pictures = True
    for number in _sample(len(pdf)):
        with locked_page(pdf, number) as page, closing(page.get_textpage()) as text:
            letters = "".join(filter(str.isalpha, text.get_text_range()))
            all_pictures = all_pictures and _is_one_picture(page, letters)
        if letters:
            stamps.append(letters)
        if stamps and (not all_pictures or len(set(stamps)) > 1):
            return
    if len(stamps) != 1:
        raise Refusal(
            f"{path.name} has no text: it is a scan, or holds only pictures. "
            "Run it through text recognition (OCR), and import the result."
        )


def _sample(count: int) -> list[int]:
    """The first few page numbers, and others spread evenly to the last."""
    spread = {1 + (count - 1) * step // _SAMPLED_PAGES for step in range(_SAMPLED_PAGES + 1)}
    return sorted(spread.union(range(1, min(count, 4) + 1)))


def _is_one_picture(page: pypdfium2.PdfPage, letters: str) -> bool:
    if len(letters) > _LONGEST_STAMP:
        return False
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) > 0.7 * width * height for left, bottom, right, top in bounds)
