"""Exporting and importing a whole campaign as one file, and choosing a new campaign's folder."""

import io
import re
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.storage import atomic, document, segments
from gmscreen.storage.document import Saved
from gmscreen.storage.segments import SegmentFile
from gmscreen.storage.store import Store

SUFFIX = ".gmscreen"
_IMPORTED = "imported"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def free_folder(home: Path, name: str) -> Path:
    """Return an unused path in `home`, named only in letters, digits and hyphens so that it works on any system."""
    stem = names.typed(name)[:40].strip("-")
    if not stem:
        stem = "campaign"
    elif _WINDOWS_DEVICES.fullmatch(stem):
        stem = f"campaign-{stem}"
    folder = home / stem
    number = 1
    while folder.exists():
        number += 1
        folder = home / f"{stem}-{number}"
    return folder


def pack(store: Store, path: Path, *, allow_gaps: bool = False) -> None:
    """Export a campaign to one file. It must first pass the checks of `unpack`, so that the export will open."""
    files = store.segment_files(allow_gaps=allow_gaps)
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(document.FILE, store.saved)
        for file in files:
            archive.writestr(file.segment.place, file.data)
    data = packed.getvalue()
    try:
        if len(data) > limits.ARCHIVE_MEGABYTES * 10**6:
            raise Refusal(f"It is over the limit of {limits.ARCHIVE_MEGABYTES} MB.")
        with ZipFile(packed) as archive:
            _checked_state(archive, path)
    except Refusal as refusal:
        raise Refusal(f"The export was not written, since it would not open. {refusal} Copy the folder.") from None
    atomic.export(path, data)


def unpack(path: Path, home: Path) -> Store:
    """Opens an exported campaign, of any released format, in a new folder in `home`."""
    try:
        with ZipFile(io.BytesIO(atomic.read(path, limits.ARCHIVE_MEGABYTES))) as archive:
            state = _checked_state(archive, path)
            older = _segment_files(archive)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(f"{path.name} is not an exported GM Screen campaign, or it is damaged.") from None
    return Store.adopt(free_folder(home, _IMPORTED), state, older)


def _checked_state(archive: ZipFile, path: Path) -> Saved:
    """Check an archive's size limits and decode its campaign.json."""
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if document.FILE not in sizes:
        raise BadZipFile
    limits.at_most("MB in campaign.json", sizes[document.FILE] // 10**6, limits.CAMPAIGN_MEGABYTES)
    limits.at_most("MB in an unpacked campaign", sum(sizes.values()) // 10**6, limits.ARCHIVE_MEGABYTES)
    try:
        return document.decode(archive.read(document.FILE)).state
    except Refusal as refusal:
        raise Refusal(f"The campaign in {path.name} {refusal}") from None


def _segment_files(archive: ZipFile) -> list[SegmentFile]:
    """Read the log segments. Other members are ignored, so no name in the archive can escape the folder."""
    files = []
    for member in set(archive.namelist()):
        segment = segments.named(member.removeprefix(f"{segments.FOLDER}/"))
        if segment and segment.place == member:
            files.append(SegmentFile(segment, archive.read(member)))
    return files
