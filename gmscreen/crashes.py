"""Logging and reporting unexpected errors, so that play can go on."""

import traceback
from datetime import datetime
from pathlib import Path

from gmscreen import __version__

FILE = "errors.log"


def report(error: BaseException, folder: Path) -> str:
    """Append the error to errors.log in `folder`, and return a message for the GM."""
    told = f"Something went wrong in GM Screen itself ({type(error).__name__}: {error})."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / FILE).open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}", file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return told
    return f"{told} The details are in {folder / FILE}."
