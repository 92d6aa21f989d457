"""Errors that are the product's fault: written down and reported, while play goes on."""

import traceback
from datetime import datetime
from pathlib import Path

from gmscreen import __version__

FILE = "errors.log"


def report(error: BaseException, folder: Path) -> str:
    """Adds the error to errors.log in `folder`, and gives what to tell the GM."""
    told = f"Something went wrong in GM Screen itself ({type(error).__name__}: {error})."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / FILE).open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}", file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return told
    return f"{told} The details are in {folder / FILE}."
