"""Opening a spreadsheet file as grids of cells, after making sure that it will fit in memory."""

import io
import re
import zipfile
import zlib

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.party.grids import Grid, check_cell_count

_XLSX_FILLED_CELL = re.compile(
    rb'<(?:\w{1,9}:)?c\s[^<>]{0,200}?\br="(?P<column>[A-Z]{1,3})(?P<row>\d{1,7})"[^<>]{0,200}(?<!/)>'
)
_ODS_TAG = re.compile(rb"<table:(?P<name>table|table-row|(?:covered-)?table-cell)(?P<attributes>\s[^<>]{0,2000})?>")
_ODS_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="(?P<count>\d{1,9})"')
_DAMAGED = "This spreadsheet could not be opened: it is damaged, or has a password. Save it again as xlsx, ods or CSV."
_NOT_A_SPREADSHEET = "This is a document or an archive, and not a spreadsheet. Copy the text out of it, and paste that."


def grids_by_sheet_name(data: bytes) -> dict[str, Grid]:
    """Each sheet of the workbook that holds anything."""
    from python_calamine import CalamineError, CalamineWorkbook

    is_zip_archive = data.startswith(b"PK")
    if is_zip_archive:
        _check_archive(data)
    grids = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            check_cell_count(sheet.height * sheet.width)
            if sheet.height:
                grids[name] = [[_cell_text(cell) for cell in row] for row in sheet.to_python()]
    except (CalamineError, OSError):
        raise Refusal(_DAMAGED) from None
    return grids


def _cell_text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell).strip()


def _check_archive(data: bytes) -> None:
    """Refuses an archive that is no spreadsheet, or too large a one.

    The library sets memory aside for every cell up to the farthest, so one stray cell could take it all.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            paths = set(archive.namelist())
            is_ods = "mimetype" in paths and b"spreadsheet" in archive.open("mimetype").read(100)
            is_xlsx = any(path.startswith("xl/") for path in paths)
            if not is_ods and not is_xlsx:
                raise Refusal(_NOT_A_SPREADSHEET)
            megabytes = sum(file.file_size for file in archive.infolist()) // 10**6
            limits.at_most("MB in a spreadsheet once unpacked", megabytes, limits.IMPORT_UNPACKED_MEGABYTES)
            for path in paths:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", path):
                    _check_xlsx_extent(archive.read(path))
            if is_ods and "content.xml" in paths:
                _check_ods_extent(archive.read("content.xml"))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise Refusal(_DAMAGED) from None


def _check_xlsx_extent(sheet: bytes) -> None:
    height = 0
    width = 0
    for cell in _XLSX_FILLED_CELL.finditer(sheet):
        height = max(height, int(cell["row"]))
        width = max(width, _column_number(cell["column"]))
        check_cell_count(height * width)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _check_ods_extent(content: bytes) -> None:
    """Counts rows and columns by their tags, of which one can stand for a million."""
    height = 0
    width = 0
    column = 0
    for tag in _ODS_TAG.finditer(content):
        attributes = tag["attributes"] or b""
        repeats = _ODS_REPEATS.search(attributes)
        count = int(repeats["count"]) if repeats else 1
        if tag["name"] == b"table":
            height = 0
            width = 0
        elif tag["name"] == b"table-row":
            height += count
            column = 0
        else:
            column += count
            is_filled = b"value-type" in attributes
            if is_filled:
                width = max(width, column)
                check_cell_count(height * width)
