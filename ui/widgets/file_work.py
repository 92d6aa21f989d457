"""Copying and zipping a campaign's files, off the window's thread and always to the end."""

from collections.abc import Callable
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from gmscreen.errors import Refusal

from .page import Page, main_window
from .working import Worker, finish_work

Result = TypeVar("Result")


def is_open(page: Page) -> bool:
    """Whether the page's campaign still has its window."""
    return shiboken6.isValid(page) and main_window(page).isVisible()


def run(page: Page, doing: str, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
    """Says on the page what is being done, and calls `done` when it has been, even if the page has closed meanwhile.

    Play goes on, so `work` must touch nothing that can change. The program waits for it before it ends.
    """
    app = QApplication.instance()
    assert app
    worker = Worker(app)
    waiting = app.aboutToQuit.connect(finish_work)

    def refused(refusal: Refusal) -> None:
        if is_open(page):
            page.notice.tell(str(refusal))
        else:
            _tell_in_a_box(str(refusal))

    def finish(act: Callable[[], object]) -> None:
        QObject.disconnect(waiting)
        worker.deleteLater()
        if is_open(page):
            page.notice.hide()
        try:
            act()
        except Refusal as refusal:
            refused(refusal)

    page.notice.tell(doing, tone="muted")
    worker.run(work, lambda result: finish(lambda: done(result)), lambda refusal: finish(lambda: refused(refusal)))


def _tell_in_a_box(text: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "GM Screen", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
