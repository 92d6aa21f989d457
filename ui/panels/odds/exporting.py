"""Taking a chart out of the app, as a picture on the clipboard or in a file."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

from gmscreen.storage import atomic

from ...widgets.buttons import Chip
from ...widgets.page import Page


def export_chips(page: Page, draw: Callable[[], QPixmap]) -> Iterator[Chip]:
    """The menu's items to copy and to save the picture that `draw` makes."""

    def copy() -> None:
        QApplication.clipboard().setPixmap(draw())

    def ask_for_file() -> None:
        from ...widgets import files

        files.save_as(page, "Save the chart", "Odds chart", ".png", partial(_save, page, draw()))

    yield Chip("Copy the chart", partial(page.attempt, copy), icon="copy")
    yield Chip("Save the chart as a PNG picture…", partial(page.attempt, ask_for_file), icon="image")


def _save(page: Page, picture: QPixmap, path: Path) -> None:
    buffer = QBuffer()
    picture.save(buffer, "PNG")
    page.attempt(lambda: atomic.export(path, bytes(buffer.data().data())))
