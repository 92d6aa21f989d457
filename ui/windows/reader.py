"""What the import windows share: reading off the window's thread, and the list of what can be read."""

import time
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal
from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from gmscreen.errors import Refusal
from gmscreen.importers.reading import Cancelled, Progress

from ..widgets.arranging import boxed, column
from ..widgets.text import Text, section

Read = TypeVar("Read")
_WORK_SECONDS = 0.04
_REST_SECONDS = 0.008


def what_is_read(sources: Iterable[tuple[str, str]]) -> QWidget:
    """What an import window shows until it has read something: each source, and what to bring from it."""
    table = QGridLayout()
    table.setHorizontalSpacing(24)
    table.setVerticalSpacing(10)
    table.setColumnStretch(1, 1)
    for place, (name, about) in enumerate(sources):
        table.addWidget(Text(name, bold=True, scale=1.08), place, 0)
        table.addWidget(Text(about, "muted", scale=1.08, wrap=True), place, 1)
    promise = Text("You see what was found, and can correct it, before anything changes.", "muted", wrap=True)
    layout = column(section("What can be read"), table, promise, 1, gap=14)
    layout.setContentsMargins(2, 16, 2, 0)
    return boxed(layout)


class ImportReader(QThread, Generic[Read]):
    """The thread that reads one import. Once it has finished, `outcome` is what was read, or the error."""

    progressed = Signal(int, int)

    def __init__(self, parent: QObject, read: Callable[[Progress], Read]) -> None:
        super().__init__(parent)
        self._read = read
        self._next_report = 0.0
        self.outcome: Read | Exception = Refusal("The import was stopped.")

    def run(self) -> None:
        try:
            self.outcome = self._read(self._report)
        except Cancelled:
            pass
        except Exception as error:
            self.outcome = error

    def _report(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise Cancelled
        if time.monotonic() >= self._next_report:
            self.progressed.emit(done, total)
            # Without a rest, the window would wait for Python's lock at each of the many calls in one repaint.
            time.sleep(_REST_SECONDS)
            self._next_report = time.monotonic() + _WORK_SECONDS

    def stop(self) -> None:
        self.requestInterruption()
        self.wait()


class ReaderBar(QProgressBar, Generic[Read]):
    """Runs one `ImportReader` at a time, and is shown while it does. `done` gets what was read, or why nothing was."""

    def __init__(self, done: Callable[[Read | Refusal], None]) -> None:
        super().__init__(textVisible=False)
        self._done = done
        self._reader: ImportReader[Read] | None = None
        self.hide()

    @property
    def is_reading(self) -> bool:
        return self._reader is not None

    def begin(self, read: Callable[[Progress], Read]) -> None:
        self.stop()
        self._reader = ImportReader(self, read)
        self._reader.progressed.connect(self._progressed)
        self._reader.finished.connect(self._finished)
        self._reader.start()

    def stop(self) -> None:
        if self._reader:
            self._reader.stop()
            self._reader.deleteLater()
        self._reader = None
        self.hide()

    def wait(self) -> None:
        """Let the reader run to its end, and hand on its outcome."""
        if self._reader:
            self._reader.wait()
            self._finished()

    def show_busy(self) -> None:
        """Shows the bar without waiting for the first report."""
        self._progressed(0, 0)

    def _progressed(self, done: int, total: int) -> None:
        self.setVisible(self.is_reading)
        self.setMaximum(total)
        self.setValue(done)

    def _finished(self) -> None:
        # The signal of a reader that was stopped may arrive after the next has begun.
        if not self._reader or not self._reader.isFinished():
            return
        outcome = self._reader.outcome
        self.stop()
        if isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
            raise outcome
        self._done(outcome)
