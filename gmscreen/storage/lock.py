"""Keeping a campaign to one window or terminal at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gmscreen.errors import NotSaved, Unopenable


class Lock:
    """A lock on campaign.lock, which the system frees when the process dies."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "campaign.lock"
        self._lock = FileLock(self._path, timeout=0, thread_local=False)
        self._locked_file: os.stat_result | None = None

    def hold(self) -> None:
        """Takes the lock, or makes sure that it is still ours.

        A lock is on a file and not on its name. Once a sync client has replaced or deleted the file, another copy of
        GM Screen can lock the new one, so ours is worth nothing and must be taken again.
        """
        if self._still_held():
            return
        self.release()
        try:
            self._lock.acquire()
        except Timeout:
            raise NotSaved("The campaign has been opened in another window or terminal.") from None
        self._locked_file = self._path.stat()

    def _still_held(self) -> bool:
        try:
            return self._locked_file is not None and os.path.samestat(self._locked_file, self._path.stat())
        except FileNotFoundError:
            return False

    def release(self) -> None:
        self._locked_file = None
        self._lock.release()


@contextmanager
def taken(folder: Path) -> Iterator[Lock]:
    """Lock a folder while its campaign is opened. The lock stays held after the block, unless the block raises."""
    lock = Lock(folder)
    try:
        with suppress(OSError):  # A read-only folder can be neither locked nor saved to, but may be read.
            lock.hold()
    except NotSaved:
        raise Unopenable(f"{folder} is open in another window or terminal. Close that one first.") from None
    try:
        yield lock
    except BaseException:
        lock.release()
        raise
