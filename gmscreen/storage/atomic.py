"""Writing a file so that it is either the old one or the new one, whenever the power goes."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from gmscreen.errors import Refusal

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
            os.fsync(file.fileno())
        _replace(temporary, path)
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


def _replace(temporary: Path, path: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.replace(path)


def remove_leftovers(folder: Path) -> None:
    """Deletes the temporary files of writes that were killed half way."""
    for path in folder.glob(_TEMPORARY.format("*")):
        with suppress(OSError):
            path.unlink()


def export(path: Path, data: bytes) -> None:
    """Writes a file that the GM asked for, or tells her why not."""
    try:
        write(path, data)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None


def read(path: Path, megabytes: int) -> bytes:
    try:
        if path.stat().st_size > megabytes * 10**6:
            raise Refusal(f"{path.name} is over the limit of {megabytes} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None
