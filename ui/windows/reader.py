"""Reading an import off the window's thread."""

import gc
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from gmscreen.errors import Refusal
from gmscreen.importers.reading import Cancelled, Progress

Read = TypeVar("Read")
_WORK_SECONDS = 0.04
_REST_SECONDS = 0.008


class Reader(QThread, Generic[Read]):
    progressed = Signal(int, int)

    def __init__(self, parent: QObject, read: Callable[[Progress], Read]) -> None:
        super().__init__(parent)
        self._read = read
        self._next_report = 0.0
        self.outcome: Read | Exception = Refusal("The import was stopped.")

    def begin(self) -> None:
        # Until `stop`: a collection on this thread could free a Qt object, which only the window's thread may do.
        gc.disable()
        self.start()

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
        gc.enable()
