"""A whole campaign as one file, and where a new campaign's folder goes."""

import io
import re
import zlib
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.storage import atomic, document, segments
from gmscreen.storage.store import Store

SUFFIX = ".gmscreen"
_IMPORTED = "imported"


def free_folder(home: Path, name: str) -> Path:
    """Letters, digits and hyphens are safe on every system, but for the names that Windows keeps for devices."""
    stem = names.typed(name)[:40].strip("-")
    if re.fullmatch(r"|con|prn|aux|nul|com\d|lpt\d", stem):
        stem = f"campaign-{stem}".strip("-")
    return next(path for n in count(1) if not (path := home / (stem if n == 1 else f"{stem}-{n}")).exists())


def pack(store: Store, path: Path) -> None:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(document.FILE, store.saved)
        for number, data in store.older():
            archive.writestr(segments.name(number), data)
    atomic.export(path, packed.getvalue())


def unpack(path: Path, home: Path) -> Store:
    """Members are asked for by our names and written under them, so no name in the file is ever a path."""
    try:
        with ZipFile(io.BytesIO(atomic.read(path, limits.CAMPAIGN_MEGABYTES))) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            if document.FILE not in sizes:
                raise BadZipFile
            limits.at_most("MB in campaign.json", sizes[document.FILE] // 10**6, limits.CAMPAIGN_MEGABYTES)
            limits.at_most("MB in an unpacked campaign", sum(sizes.values()) // 10**6, limits.ARCHIVE_MEGABYTES)
            try:
                _, campaign, many, tail = document.decode(archive.read(document.FILE))
            except Refusal as refusal:
                raise Refusal(f"The campaign in {path.name} {refusal}") from None
            older = [(n, archive.read(segments.name(n))) for n in range(1, many + 1) if segments.name(n) in sizes]
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(f"{path.name} is not an exported GM Screen campaign, or it is damaged.") from None
    return Store.adopt(free_folder(home, _IMPORTED), campaign, iter(older), many, tail)
