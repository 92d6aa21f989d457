"""The way in: a file or a paste is told by its content, and handed to the importer for it."""

import re
from pathlib import Path

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.blocks.stat_blocks import prints_scores, read_blocks
from gmscreen.importers.foundry import read_foundry
from gmscreen.importers.party.sheets import read_cells, read_workbook
from gmscreen.importers.pcgen import read_pcgen
from gmscreen.importers.reading import Plain, Progress, Reading, unwatched
from gmscreen.rules.ruleset import RuleSet

MOST_BYTES = limits.IMPORT_MEGABYTES * 10**6
KINDS = "stat blocks as text, a party sheet (CSV, TSV, xlsx or ods), a Foundry D35E actor (JSON) or PCGen XML"

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHERS = {
    b"%PDF": "This is a PDF. Open it, copy the stat blocks, and paste them.",
    b"{\\rtf": "This is a rich text document. Open it, copy the text, and paste that.",
    b"PCGVERSION": "This is PCGen's own save. In PCGen, export the character as XML.",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), f"This is a picture. GM Screen imports {KINDS}."),
}
_EMPTY = "There is nothing to import: this is empty."
_NOT_TEXT = f"This is not a text file or a spreadsheet. GM Screen imports {KINDS}. If it is text, save it as UTF-8."
_TOO_BIG = f"The limit is {limits.IMPORT_MEGABYTES} MB for an import, and this is larger. Import it in parts."


def read_file(path: Path, rules: RuleSet, plain: Plain | None = None, progress: Progress = unwatched) -> Reading:
    """`plain` is what a sheet's unsigned numbers are. By default they are ranks, where the rules count ranks."""
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Choose one file in it.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None
    if not data:
        raise Refusal(_EMPTY)
    if len(data) > MOST_BYTES:
        raise Refusal(_TOO_BIG)
    if data.startswith(_WORKBOOKS):
        return read_workbook(data, rules, plain, progress)
    for start, refusal in _OTHERS.items():
        if data.startswith(start):
            raise Refusal(refusal)
    text = _decoded(data)
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    return read_text(text, rules, plain, progress)


def read_text(text: str, rules: RuleSet, plain: Plain | None = None, progress: Progress = unwatched) -> Reading:
    if len(text) > MOST_BYTES:
        raise Refusal(_TOO_BIG)
    # A chat program puts fences around what it shows as code.
    text = re.sub(r"\A\s*+```\w*|```\s*+\Z", "", text.removeprefix("\ufeff"))
    if not text.strip():
        raise Refusal(_EMPTY)
    if re.match(r"\s*+(?:\[\s*+)?(?:\{|\[\s*+\[)", text):
        return read_foundry(text, rules, progress)
    if re.match(r"\s*+<[?!\w]", text):
        return read_pcgen(text.lstrip(), rules)
    reading = None if prints_scores(text) else read_cells(text, rules, plain, progress)
    reading = reading or read_blocks(text, rules, progress)
    if reading is None:
        raise Refusal(f"No stat block or party sheet was found in this text. GM Screen imports {KINDS}.")
    return reading


def _decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
