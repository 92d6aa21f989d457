"""Exporting and importing a whole campaign as one file, and choosing a new campaign's folder."""

import re
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.storage import atomic, attachments, document, segments
from gmscreen.storage.document import Saved
from gmscreen.storage.segments import SegmentFile
from gmscreen.storage.store import Store

SUFFIX = ".gmscreen"
_IMPORTED = "imported"
_ATTACHED = f"{attachments.FOLDER}/"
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


def saved_texts(store: Store, *, allow_gaps: bool = False) -> dict[str, bytes]:
    """campaign.json and the older log as they are now, by their places in an export."""
    older = store.segment_files(allow_gaps=allow_gaps)
    return {document.FILE: store.saved} | {file.segment.place: file.data for file in older}


def write(texts: Mapping[str, bytes], files: attachments.Attachments, path: Path) -> None:
    """The slow part of an export, which may run while play goes on. It must first pass the checks of `unpack`.

    It takes each attachment that the campaign or its log names, unless that is missing or damaged.
    """
    saved = texts[document.FILE]
    named = {name for text in texts.values() for name in attachments.named_in(text)}
    attached = [files.folder / name for name in sorted(named) if files.is_whole(name)]
    with atomic.exporting(path) as file:
        try:
            _check_sizes(len(saved), sum(map(len, texts.values())), sum(each.stat().st_size for each in attached))
            _decoded(saved, path)
        except Refusal as refusal:
            raise Refusal(f"The export was not written, since it would not open. {refusal} Copy the folder.") from None
        with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for place, text in texts.items():
                archive.writestr(place, text)
            for each in attached:
                archive.write(each, _ATTACHED + each.name, ZIP_STORED)  # They are compressed already.


def unpack(path: Path, home: Path) -> Store:
    """Opens an exported campaign, of any released format, in a new folder in `home`."""
    try:
        with ZipFile(path) as archive:
            state = _checked_state(archive, path)
            attached = {name: partial(archive.open, _ATTACHED + name) for name in _attachment_names(archive)}
            return Store.adopt(free_folder(home, _IMPORTED), state, _segment_files(archive), attached)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(f"{path.name} is not an exported GM Screen campaign, or it is damaged.") from None
    except OSError as error:
        raise Refusal(f"{path} could not be read: {error.strerror}.") from None


def _checked_state(archive: ZipFile, path: Path) -> Saved:
    """Check an archive's size limits and decode its campaign.json."""
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if document.FILE not in sizes:
        raise BadZipFile
    attached = sum(sizes[_ATTACHED + name] for name in _attachment_names(archive))
    _check_sizes(sizes[document.FILE], sum(sizes.values()) - attached, attached)
    return _decoded(archive.read(document.FILE), path)


def _check_sizes(campaign: int, with_log: int, attached: int) -> None:
    limits.at_most("MB in campaign.json", campaign // 10**6, limits.CAMPAIGN_MEGABYTES)
    limits.at_most("MB in an unpacked campaign", with_log // 10**6, limits.ARCHIVE_MEGABYTES)
    limits.at_most("MB of pictures and PDFs", attached // 10**6, limits.ATTACHMENT_MEGABYTES)


def _decoded(saved: bytes, path: Path) -> Saved:
    try:
        return document.decode(saved).state
    except Refusal as refusal:
        raise Refusal(f"The campaign in {path.name} {refusal}") from None


def _attachment_names(archive: ZipFile) -> set[str]:
    found = (member.removeprefix(_ATTACHED) for member in archive.namelist() if member.startswith(_ATTACHED))
    return set(filter(attachments.is_name, found))


def _segment_files(archive: ZipFile) -> list[SegmentFile]:
    """Read the log segments. Other members are ignored, so no name in the archive can escape the folder."""
    files = []
    for member in set(archive.namelist()):
        segment = segments.named(member.removeprefix(f"{segments.FOLDER}/"))
        if segment and segment.place == member:
            files.append(SegmentFile(segment, archive.read(member)))
    return files
