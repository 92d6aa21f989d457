"""Telling whether what is dropped or pasted is a picture, and reading it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from gmscreen.errors import Refusal
from gmscreen.model.pictures import Picture

Reader = Callable[[], list[tuple[Picture, bytes]]]  # touches no widget, so it may run on another thread

# These are no adventure and no stat block either, so they get the refusal that names the kinds of picture.
_UNREAD_SUFFIXES = (".tif", ".tiff", ".heic", ".heif", ".avif", ".svg", ".psd")
_PNG_QUALITY = 80  # To Qt this means little compression, which is quick.


def _paths(given: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()]


def holds_pictures(given: QMimeData | None) -> bool:
    """Cells or paragraphs that are copied come with a picture of themselves, and count as text."""
    if given is None:
        return False
    if paths := _paths(given):
        from gmscreen.importers.pictures import SUFFIXES

        return all(path.suffix.lower() in (*SUFFIXES, *_UNREAD_SUFFIXES) for path in paths)
    return given.hasImage() and (given.hasUrls() or not given.text().strip() or given.text().startswith("http"))


def is_picture_copied() -> bool:
    return holds_pictures(QGuiApplication.clipboard().mimeData())


def reader_of(given: QMimeData | None) -> Reader:
    if given is None or not holds_pictures(given):
        raise Refusal("There is no picture on the clipboard. Copy a picture, or its file, first.")
    if paths := _paths(given):
        return partial(read_files, paths)
    return partial(_read_image, QImage(given.imageData() or QImage()))


def read_files(paths: Sequence[Path]) -> list[tuple[Picture, bytes]]:
    from gmscreen.importers.pictures import read_picture_file

    return [read_picture_file(path) for path in paths]


def _read_image(image: QImage) -> list[tuple[Picture, bytes]]:
    from gmscreen.importers.pictures import read_picture

    buffer = QBuffer()
    if image.isNull() or not image.save(buffer, "PNG", _PNG_QUALITY):  # type: ignore[call-overload]
        raise Refusal("That picture could not be read. Save it as a file, and drop that.")
    return [read_picture(bytes(buffer.data().data()))]
