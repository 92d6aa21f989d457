"""Writing a file so that it is either the old one or the new one, whenever the power goes."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from gmscreen.errors import Refusal

Result = TypeVar("Result")

# On Windows a sync client or a virus scanner holds a file for a moment after each change.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2)
_TEMPORARY = "gmscreen-{}.tmp"


def write(path: Path, data: bytes) -> None:
    # Each write has a temporary file of its own, so two writers can never mix their bytes.
    temporary = path.with_name(_TEMPORARY.format(os.urandom(8).hex()))
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            _flush_to_disk(file.fileno())
        _patiently(lambda: temporary.replace(path))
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


def _patiently(act: Callable[[], Result]) -> Result:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def contents(path: Path) -> bytes:
    return _patiently(path.read_bytes)


def remove_leftovers(folder: Path) -> None:
    """Deletes the temporary files of writes that were killed half way."""
    for path in folder.glob(_TEMPORARY.format("*")):
        with suppress(OSError):
            path.unlink()


def export(path: Path, data: bytes) -> None:
    """Writes a file that the GM asked for, or tells her why not."""
    try:
        write(path, data)
    except PermissionError:
        raise Refusal(f"{path} could not be written. Close it if it is open, or choose another folder.") from None
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def read(path: Path, megabytes: int) -> bytes:
    try:
        if path.stat().st_size > megabytes * 10**6:
            raise Refusal(f"{path.name} is over the limit of {megabytes} MB.")
        return contents(path)
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None
