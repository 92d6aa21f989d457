"""Reading an import off the window's thread."""

import gc
from collections.abc import Callable

from PySide6.QtCore import QObject, QThread, Signal

from gmscreen.errors import Refusal
from gmscreen.importers.reading import Cancelled, Progress, Reading


class Reader(QThread):
    progressed = Signal(int, int)

    def __init__(self, parent: QObject, read: Callable[[Progress], Reading]) -> None:
        super().__init__(parent)
        self._read, self._percent = read, -1
        self.outcome: Reading | Exception = Refusal("The import was stopped.")

    def run(self) -> None:
        # A collection here could free a Qt object, which only the window's thread may do.
        gc.disable()
        try:
            self.outcome = self._read(self._report)
        except Cancelled:
            pass
        except Exception as error:
            self.outcome = error
        finally:
            gc.enable()

    def _report(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise Cancelled
        if (percent := 100 * done // max(1, total)) != self._percent:
            self._percent = percent
            self.progressed.emit(done, total)

    def stop(self) -> None:
        self.requestInterruption()
        self.wait()
