"""Writing a file so that it is either the old one or the new one, whenever the power goes."""

import os
from pathlib import Path


def write(path: Path, data: bytes) -> None:
    temporary = path.with_name(f"{path.name}.tmp")
    with temporary.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)
