"""Hold a document's pictures until a campaign keeps them, without holding a whole book's in memory."""

import tempfile
from functools import cache
from pathlib import Path

from gmscreen.errors import Refusal

_MOST_IN_MEMORY = 16_000_000  # bytes


def hold(files: dict[str, bytes | Path], name: str, data: bytes) -> None:
    """Add a file to `files`: its bytes while they are few, and after that the path of a temporary copy."""
    if name in files:
        return
    if len(data) + sum(len(held) for held in files.values() if isinstance(held, bytes)) <= _MOST_IN_MEMORY:
        files[name] = data
        return
    try:
        path = Path(_temporary_folder().name, name)
        if not path.exists() or path.stat().st_size != len(data):
            path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"The pictures could not be put in the temporary folder: {error.strerror}.") from error
    files[name] = path


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """It is deleted when the program ends."""
    return tempfile.TemporaryDirectory(prefix="gmscreen-", ignore_cleanup_errors=True)
