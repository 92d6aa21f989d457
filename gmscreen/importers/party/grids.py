"""Cells as text, from pasted or saved text and from workbooks."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice

from gmscreen import limits
from gmscreen.errors import Refusal

Grid = list[list[str]]

_SEPARATORS = "\t,;|"
_FILLED_CELL = re.compile(rb'<(?:\w{1,9}:)?c\s[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,7})"[^<>]{0,200}(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]{0,2000})?>")
_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="(\d{1,9})"')
_DAMAGED = "This spreadsheet could not be opened: it is damaged, or has a password. Save it again as xlsx, ods or CSV."


def text_grids(text: str, rows: int | None = None) -> Iterator[tuple[str, Grid]]:
    """The text as each separator would cut it. The headings then tell which one was meant."""
    for separator in filter(text.__contains__, _SEPARATORS):
        try:
            yield separator, text_grid(text, separator, rows)
        except csv.Error:
            continue


def text_grid(text: str, separator: str, rows: int | None = None) -> Grid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in islice(reader, rows)]


def workbook_grids(data: bytes) -> list[tuple[str, Grid]]:
    """Each sheet that holds anything, with its name."""
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(b"PK"):
        _check_archive(data)
    grids = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            check_cells(sheet.height * sheet.width)
            if sheet.height:
                grids.append((name, [[_text(cell) for cell in row] for row in sheet.to_python()]))
    except (CalamineError, OSError):
        raise Refusal(_DAMAGED) from None
    return grids


def check_cells(count: int) -> None:
    limits.at_most("cells in a sheet", count, limits.IMPORT_CELLS)


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell).strip()


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = archive.infolist()
            named = {file.filename for file in files}
            is_ods = "mimetype" in named and b"spreadsheet" in archive.open("mimetype").read(100)
            if not is_ods and not any(name.startswith("xl/") for name in named):
                raise Refusal(
                    "This is a document or an archive, and not a spreadsheet. Copy the text out of it, and paste that."
                )
            unpacked = sum(file.file_size for file in files) // 10**6
            limits.at_most("MB in a spreadsheet once unpacked", unpacked, limits.IMPORT_UNPACKED_MEGABYTES)
            for name in named:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    _check_extent(archive.read(name))
            if is_ods and "content.xml" in named:
                _check_repeats(archive.read("content.xml"))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise Refusal(_DAMAGED) from None


def _check_extent(sheet: bytes) -> None:
    """The library sets memory aside for every cell up to the farthest, so one stray cell could take it all."""
    height = width = 0
    for cell in _FILLED_CELL.finditer(sheet):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
        height, width = max(height, int(cell[2])), max(width, column)
        check_cells(height * width)


def _check_repeats(content: bytes) -> None:
    """The same for ods, where one tag can stand for a million rows."""
    height = width = column = 0
    for tag in _ODS_TAG.finditer(content):
        attributes = tag[2] or b""
        count = int(repeats[1]) if (repeats := _REPEATS.search(attributes)) else 1
        if tag[1] == b"table":
            height = width = 0
        elif tag[1] == b"table-row":
            height, column = height + count, 0
        else:
            column += count
            if b"value-type" in attributes:
                width = max(width, column)
                check_cells(height * width)
