"""Work that may be slow, done off the window's thread so that no key or click waits for it."""

import sys
from collections.abc import Callable
from threading import Lock, Thread
from typing import Any, Generic, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from gmscreen.errors import Refusal

Result = TypeVar("Result")
Refused = Callable[[Refusal], object]
WORKING = "Working it out…"
_PATIENCE_SECONDS = 0.015
_BUSY_PATIENCE_SECONDS = 0.003  # One key can start several jobs, and their waits add up.
_BUSY_SWITCH_SECONDS = 0.00005
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()


class _Job(QObject, Generic[Result]):
    """One piece of work and its thread. It has no parent, so it outlives a page that is closed meanwhile."""

    ended = Signal()

    def __init__(
        self, worker: "Worker", work: Callable[[], Result], done: Callable[[Result], object], refused: Refused
    ) -> None:
        super().__init__()
        self.worker = worker
        self._work = work
        self._done = done
        self._refused = refused
        self._outcome: Result | Exception
        self.runner = Thread(target=self._run, daemon=True)
        self.ended.connect(self.finish, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        _running.append(self)
        # The window waits this long for Python's lock at each of the many calls in one repaint.
        sys.setswitchinterval(_BUSY_SWITCH_SECONDS)
        self.runner.start()

    def _run(self) -> None:
        try:
            self._outcome = self._work()
        except Exception as error:
            self._outcome = error
        with _reporting:
            if self in _running:
                self.ended.emit()

    def finish(self) -> None:
        if self not in _running:
            return
        self.runner.join()
        _running.remove(self)
        if not _running:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
        if shiboken6.isValid(self.worker):
            self.worker.take_back(self)

    def answer(self) -> None:
        if isinstance(self._outcome, Refusal):
            self._refused(self._outcome)
        elif isinstance(self._outcome, Exception):
            raise self._outcome
        else:
            self._done(self._outcome)


_running: list[_Job[Any]] = []
_reporting = Lock()


class Worker(QObject):
    """Answers the newest question that it was given, and drops the older ones."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: _Job[Any] | None = None

    def run(self, work: Callable[[], Result], done: Callable[[Result], object], refused: Refused) -> bool:
        """Returns whether `done` or `refused` has been called already. If not, one is called later.

        `work` runs on another thread, so it must touch no widget and nothing that can change.
        """
        job = _Job(self, work, done, refused)
        self._wanted = job
        if any(other.worker is self for other in _running):
            return False  # It starts when the dropped one ends, so that fast typing does not pile up threads.
        patience = _BUSY_PATIENCE_SECONDS if _running else _PATIENCE_SECONDS
        job.start()
        job.runner.join(patience)
        if job.runner.is_alive():
            return False
        job.finish()
        return True

    def run_here(self, work: Callable[[], Result], done: Callable[[Result], object], refused: Refused) -> None:
        """Answers at once on this thread, for work that is known to be quick."""
        self.drop()
        try:
            result = work()
        except Refusal as refusal:
            refused(refusal)
        else:
            done(result)

    def drop(self) -> None:
        """No answer is wanted any more."""
        self._wanted = None

    def take_back(self, job: _Job[Any]) -> None:
        if job is self._wanted:
            self._wanted = None
            job.answer()
        elif self._wanted:
            self._wanted.start()


def is_working() -> bool:
    """Whether any answer is being worked out. Work that can wait should, since threads share one processor."""
    return bool(_running)


def finish_work() -> None:
    """Waits until every answer has been given."""
    while _running:
        _running[0].finish()


def abandon_work() -> None:
    """Lets the program end without waiting. Qt's objects go first, so no job may report to one afterwards."""
    with _reporting:
        _running.clear()
