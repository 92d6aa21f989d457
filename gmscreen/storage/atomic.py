"""Writing a file so that it is either the old one or the new one, whenever the power goes."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from gmscreen.errors import Refusal

Result = TypeVar("Result")

# On Windows a sync client or a virus scanner holds a file for a moment after each change.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2)
_TEMPORARY = "gmscreen-{}.tmp"


def write(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace a file atomically, and flush it to the disk. A large one may come in pieces."""
    with _replacing(path) as file:
        for piece in [data] if isinstance(data, bytes) else data:
            file.write(piece)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write to, which takes the place of `path` only if the block ends without an error."""
    # Each write has a temporary file of its own, so two writers can never mix their bytes.
    temporary = path.with_name(_TEMPORARY.format(os.urandom(8).hex()))
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            _flush_to_disk(file.fileno())
        _with_retries(lambda: temporary.replace(path))
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if sys.platform != "win32":
        # The new name is only as durable as its folder. The file is in place, so a failure here is no failed save.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. A network folder may not know this call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _with_retries(act: Callable[[], Result]) -> Result:
    """Call `act`, retrying briefly while another program holds the file."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def contents(path: Path) -> bytes:
    """Read a file, retrying briefly if it is held. Unlike `read`, this lets OSError through."""
    return _with_retries(path.read_bytes)


def remove_leftovers(folder: Path) -> None:
    """Deletes the temporary files of writes that were killed half way."""
    for path in folder.glob(_TEMPORARY.format("*")):
        with suppress(OSError):
            path.unlink()


def export(path: Path, data: bytes) -> None:
    """Write a file that the GM asked for, turning any OSError into a Refusal."""
    with _refusing(path):
        write(path, data)


@contextmanager
def exporting(path: Path) -> Iterator[IO[bytes]]:
    """Like `export`, for a file that is too large to put together in memory."""
    with _refusing(path), _replacing(path) as file:
        yield file


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise Refusal(f"{path} could not be written. Close it if it is open, or choose another folder.") from None
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def read(path: Path, megabytes: int) -> bytes:
    """Read a file of at most `megabytes`, turning any OSError into a Refusal."""
    try:
        if path.stat().st_size > megabytes * 10**6:
            raise Refusal(f"{path.name} is over the limit of {megabytes} MB.")
        return contents(path)
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None
