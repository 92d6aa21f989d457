"""The texts in a file or a folder."""

import re
from pathlib import Path
from typing import NamedTuple

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.reading import quoted
from gmscreen.importers.source import MOST_BYTES, TOO_BIG, decoded, read_bytes

_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".text")
_MOST_ENTRIES = 50_000
_COPY_IT = "Open it, copy the text, and paste that."
_REFUSALS_BY_START = {
    b"%PDF": f"This is a PDF. {_COPY_IT}",
    b"{\\rtf": f"This is a rich text document. {_COPY_IT}",
    b"PK\x03\x04": "This is a word processor's file or an archive. Paste its text, or unpack it and import the folder.",
    b"\xd0\xcf\x11\xe0": f"This is a word processor's file or a spreadsheet. {_COPY_IT}",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "This is a picture, and an adventure has to be text."),
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


class AdventureFile(NamedTuple):
    title: str
    text: str


def check_is_text(text: str) -> None:
    if len(text) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    if len(_CONTROL.findall(text)) > max(2, len(text) / 50):
        raise Refusal("This is not a text file. An adventure is Markdown or plain text. If it is, save it as UTF-8.")


def read_document(path: Path) -> AdventureFile:
    data = read_bytes(path)
    for start, refusal in _REFUSALS_BY_START.items():
        if data.startswith(start):
            raise Refusal(refusal)
    text = decoded(data) if data else ""
    check_is_text(text)
    return AdventureFile(path.stem, text)


def read_folder(folder: Path, warnings: list[str]) -> list[AdventureFile]:
    """The folder's notes in natural order, so that 2 comes before 10. One that cannot be read becomes a warning."""
    paths = sorted(_text_files(folder), key=lambda path: [_natural(part) for part in path.with_suffix("").parts])
    if not paths:
        raise Refusal(f"{folder} has no Markdown or text files in it.")
    limits.at_most("text files in a folder", len(paths), limits.SCENES)
    if sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    documents = []
    for path in paths:
        try:
            documents.append(read_document(path))
        except Refusal as refusal:
            warnings.append(f"{quoted(path.name)} is left out. {refusal}")
    return documents


def _text_files(folder: Path) -> list[Path]:
    """The text files under a folder. Links are not followed, so that nothing outside it is read."""
    found = []
    waiting = [folder]
    entries = 0
    while waiting:
        current = waiting.pop()
        try:
            children = list(current.iterdir())
        except OSError as error:
            raise Refusal(f"{current} could not be read: {error.strerror}.") from None
        entries += len(children)
        limits.at_most("files in a folder", entries, _MOST_ENTRIES)
        for path in children:
            if path.name.startswith(".") or path.is_symlink():
                continue
            if path.is_dir():
                waiting.append(path)
            elif path.suffix.lower() in _TEXT_SUFFIXES and path.is_file():
                found.append(path)
    return found


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold())
