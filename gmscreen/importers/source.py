"""The way in: tells from its content what kind a file or a paste is, and hands it to the importer for that kind."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.blocks.copies import with_copies
from gmscreen.importers.blocks.stat_blocks import PREAMBLE_WARNING, has_block_scores, read_blocks
from gmscreen.importers.compendia.fight_club import is_fight_club, read_fight_club
from gmscreen.importers.compendia.fivetools.copies import Originals
from gmscreen.importers.compendia.spell_pages import read_spell_pages
from gmscreen.importers.document.blocks import Document
from gmscreen.importers.document_blocks import read_among_prose, read_document_blocks
from gmscreen.importers.draft import check_rough_count
from gmscreen.importers.fifth_blocks.reading import read_fifth_blocks
from gmscreen.importers.folders import files_under, read_folder
from gmscreen.importers.json_files import json_entries, read_json
from gmscreen.importers.orcus import is_orcus
from gmscreen.importers.party.sheets import read_text_sheet, read_workbook
from gmscreen.importers.pcgen import read_pcgen
from gmscreen.importers.reading import CharactersRead, Plain, Progress, ignore_progress, quoted
from gmscreen.importers.splitting.documents import marked_text
from gmscreen.importers.srd_pages.reading import read_srd_page
from gmscreen.rules.ruleset import RuleSet

MOST_BYTES = limits.IMPORT_MEGABYTES * 10**6
_SMALL_FILE = 65_536  # bytes
KINDS = (
    "stat blocks and spells as text, PDF or Word, a party sheet (CSV, TSV, xlsx or ods), "
    "Foundry, D&D Beyond or 5etools JSON, or PCGen or Fight Club XML"
)

# The bytes that files of each kind start with.
_OFFICE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, docx or ods, and the older xls or doc
_PDF_MARK_REACH = 1024  # bytes, since a download may leave something before it
_REFUSALS_BY_START = {
    b"{\\rtf": "This is a rich text document. Open it, copy the text, and paste that.",
    b"PCGVERSION": "This is PCGen's own save. In PCGen, export the character as XML.",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), f"This is a picture. GM Screen imports {KINDS}."),
}
_EMPTY = "There is nothing to import: this is empty."
_NOTHING_FOUND = f"No stat block or party sheet was found in this text. GM Screen imports {KINDS}."
_NOT_TEXT = f"This is not a text file or a spreadsheet. GM Screen imports {KINDS}. If it is text, save it as UTF-8."
ONLY_SPELLS = "This holds only spells, and a campaign holds none. Add them to the library instead."
TOO_BIG = f"The limit is {limits.IMPORT_MEGABYTES} MB for an import, and this is larger. Import it in parts."

# A chat program puts these around what it shows as code.
_CODE_FENCES = re.compile(r"\A\s*+```\w*|```\s*+\Z")
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]{0,40}m")
_JSON_START = re.compile(r"\s*+(?://[^\n]*+\s*+)*+(?:\[\s*+)?(?:\{|\[\s*+\[)")
_XML_START = re.compile(r"\s*+<[?!\w]")


def read_path(
    path: Path,
    rules: RuleSet,
    progress: Progress = ignore_progress,
    plain: Plain | None = None,
    neighbours: Originals | None = None,
) -> CharactersRead:
    """The characters and spells in a file, or in all the files under a folder.

    `neighbours` is the `originals_in` all the paths of an import, if it has several.
    """
    if not path.is_dir():
        return read_file(path, rules, plain, progress, neighbours)
    neighbours = neighbours or originals_in([path])
    return read_folder(path, lambda file: read_file(file, rules, plain, neighbours=neighbours), progress)


def originals_in(paths: Sequence[Path]) -> Originals:
    """The 5etools entries in these files and folders, for the copies among them."""

    def documents() -> Iterator[Any]:
        # What cannot be read is reported when its own turn comes.
        for path in paths:
            with suppress(Refusal):
                for file in files_under(path) if path.is_dir() else [path]:
                    with suppress(Refusal):
                        yield from json_entries(decoded(read_bytes(file))) if file.suffix.lower() == ".json" else ()

    return Originals(documents)


def read_file(
    path: Path,
    rules: RuleSet,
    plain: Plain | None = None,
    progress: Progress = ignore_progress,
    neighbours: Originals | None = None,
) -> CharactersRead:
    """The characters in a file.

    `plain` is what a sheet's unsigned numbers are. By default they are ranks, where the rules count ranks.
    """
    if document := _document(path, progress):
        return characters_in(document, rules, progress)
    data = read_bytes(path)
    if not data:
        raise Refusal(_EMPTY)
    if data.startswith(_OFFICE_STARTS):
        return read_workbook(data, rules, plain, progress)
    for start, refusal in _REFUSALS_BY_START.items():
        if data.startswith(start):
            raise Refusal(refusal)
    return read_text(decoded(data), rules, plain, progress, neighbours)


def _document(path: Path, progress: Progress) -> Document | None:
    """The file as a document, if it is a PDF or of Word. Their readers have limits and refusals of their own."""
    try:
        with path.open("rb") as file:
            start = file.read(_PDF_MARK_REACH)
    except OSError:
        return None  # `read_bytes` says why.
    if start.startswith(b"%PDF") or (b"%PDF-" in start and path.suffix.lower() == ".pdf"):
        from gmscreen.importers.document.pdf.reading import read_pdf

        return read_pdf(path, progress)
    if start.startswith(_OFFICE_STARTS) and _is_word(path):
        from gmscreen.importers.document.word import read_word

        return read_word(path, progress)
    return None


def _is_word(path: Path) -> bool:
    """Word's files and Excel's start alike. The folders inside tell them apart, and the name does if they cannot."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.startswith("word/") for name in archive.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return path.suffix.lower() in (".docx", ".doc")


def characters_in(document: Document, rules: RuleSet, progress: Progress) -> CharactersRead:
    spells = read_spell_pages(marked_text(document.blocks), rules, progress)
    reading = spells or read_document_blocks(document.blocks, rules, progress)
    if reading is None:
        title = quoted(document.title)
        raise Refusal(f"No stat block or spell was found in {title}. If it is an adventure, import it as one.")
    # A book has a cover and a foreword.
    warnings = [warning for warning in reading.warnings if not warning.startswith(PREAMBLE_WARNING)]
    return with_copies(replace(reading, warnings=(*document.warnings, *warnings)))


def read_text(
    text: str,
    rules: RuleSet,
    plain: Plain | None = None,
    progress: Progress = ignore_progress,
    neighbours: Originals | None = None,
) -> CharactersRead:
    """The characters in a paste, or in the text of a file."""
    if len(text) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    text = text.removeprefix("\ufeff")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if _XML_START.match(text) and is_fight_club(text):
        return read_fight_club(text.lstrip(), rules, progress)
    check_rough_count(text)
    if page := read_srd_page(text, rules, progress):
        return page
    if is_orcus(text) and (orcus := read_among_prose(text, rules, progress)):
        return orcus
    if spells := read_spell_pages(text, rules, progress):
        return with_copies(spells)
    if fifth := read_fifth_blocks(TERMINAL_COLOURS.sub("", text), rules, progress):
        return with_copies(fifth)
    text = _CODE_FENCES.sub("", text)
    text = TERMINAL_COLOURS.sub("", text)
    if not text.strip():
        raise Refusal(_EMPTY)
    # A stray NUL is harmless, but this many would be read as spaces between the letters of every name.
    if text.count("\0") > len(text) / 4:
        raise Refusal(_NOT_TEXT)
    if _JSON_START.match(text):
        return _with_source(read_json(text, rules, progress, neighbours), text)
    if _XML_START.match(text):
        return _with_source(read_pcgen(text.lstrip(), rules), text)
    reading = None
    if not has_block_scores(text):
        reading = read_text_sheet(text, rules, plain, progress)
    if reading is None and (blocks := read_blocks(text, rules, progress)):
        reading = with_copies(blocks)
    if reading is None:
        raise Refusal(_NOT_TEXT if "\0" in text else _NOTHING_FOUND)
    return reading


def _with_source(reading: CharactersRead, text: str) -> CharactersRead:
    """The reading with the start of the file as each character's source, since an export has no block of its own."""
    exported = (who.name for who in reading.characters if not who.particulars.source)
    return replace(reading, sources=dict.fromkeys(exported, text[: limits.TEXT]))


def read_bytes(path: Path) -> bytes:
    """A file's content, unless it is larger than an import may be."""
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Choose one file in it.")
        with path.open("rb") as file:
            # Asking for the most at once would set that much memory aside for each small note of a vault.
            data = file.read(_SMALL_FILE)
            if len(data) == _SMALL_FILE:
                data += file.read(MOST_BYTES + 1 - _SMALL_FILE)
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_BIG)
    return data


def decoded(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
