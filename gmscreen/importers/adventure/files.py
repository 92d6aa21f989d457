"""The documents in a text, a file or a folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.document.blocks import Document
from gmscreen.importers.document.dialects import plain_characters
from gmscreen.importers.document.html import read_html
from gmscreen.importers.document.linked_pictures import LinkedPictures, PictureFolder
from gmscreen.importers.document.markdown import read_linked_markdown
from gmscreen.importers.draft import check_rough_count
from gmscreen.importers.folders import files_with_suffixes
from gmscreen.importers.reading import Progress, quoted
from gmscreen.importers.source import MOST_BYTES, TOO_BIG, decoded, read_bytes

_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".text")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype html|html)\b", re.IGNORECASE)
_COPY_IT = "Open it, copy the text, and paste that."
_REFUSALS_BY_START = {
    b"%PDF": "This is a PDF. Import it by itself.",
    b"{\\rtf": f"This is a rich text document. {_COPY_IT}",
    b"PK\x03\x04": "This is an archive or a word processor's file. Unpack it and import that, or save it as .docx.",
    b"\xd0\xcf\x11\xe0": "This is an old Word file or a spreadsheet. Save it as .docx or PDF, and import that.",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "This is a picture, and an adventure has to be text."),
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


def check_is_text(text: str) -> None:
    if len(text) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    if len(_CONTROL.findall(text)) > max(2, len(text) / 50):
        raise Refusal("This is not a text file. An adventure is Markdown or plain text. If it is, save it as UTF-8.")


def read_text_document(text: str, title: str, pictures: LinkedPictures, is_html: bool = False) -> Document:
    """The blocks of Markdown, plain text or a whole web page."""
    check_is_text(text)
    check_rough_count(text)
    if not is_html and not _WEB_PAGE.match(text):
        return read_linked_markdown(text, title, pictures)
    document = read_html(plain_characters(text), title, pictures.take)
    return replace(document, files=pictures.files, warnings=pictures.warnings)


def read_file(path: Path, progress: Progress, pages: Sequence[int] | None = None) -> Document:
    """The blocks of a file of any format. `pages` are those wanted of a PDF."""
    start = _start_of(path)
    if start.startswith(b"%PDF") or path.suffix.lower() == ".pdf":
        from gmscreen.importers.document.pdf.reading import read_pdf

        return read_pdf(path, progress, pages)
    if pages is not None:
        raise Refusal("Only a PDF has pages to choose from.")
    if path.suffix.lower() == ".docx":
        from gmscreen.importers.document.word import read_word

        return read_word(path, progress)
    return _read_text_file(path, PictureFolder(path.parent))


def _start_of(path: Path) -> bytes:
    """The first bytes of a file. If it cannot be read, its reader says why."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(8)
    return b""


def _read_text_file(path: Path, folder: PictureFolder) -> Document:
    data = read_bytes(path)
    for start, refusal in _REFUSALS_BY_START.items():
        if data.startswith(start):
            raise Refusal(refusal)
    pictures = LinkedPictures(folder, path.parent)
    return read_text_document(decoded(data) if data else "", path.stem, pictures, path.suffix.lower() in _HTML_SUFFIXES)


def read_folder(folder: Path, progress: Progress) -> list[Document]:
    """The folder's notes in natural order, so that 2 comes before 10. One that cannot be read becomes a warning."""
    # Beside notes, a web page is most often an export of one of them.
    found = files_with_suffixes(folder, _TEXT_SUFFIXES) or files_with_suffixes(folder, _HTML_SUFFIXES)
    paths = sorted(found, key=lambda path: [_natural(part) for part in path.with_suffix("").parts])
    if not paths:
        raise Refusal(f"{folder} has no Markdown or text files in it.")
    limits.at_most("text files in a folder", len(paths), limits.SCENES)
    if sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    documents = []
    pictures = PictureFolder(folder)
    for path in paths:
        progress(0, len(paths))
        try:
            documents.append(_read_text_file(path, pictures))
        except Refusal as refusal:
            documents.append(Document((), path.stem, warnings=(f"{quoted(path.name)} is left out. {refusal}",)))
    return documents


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold())
