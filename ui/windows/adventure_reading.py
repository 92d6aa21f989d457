"""What an adventure's preview works out off the window's thread: the rooms, the thumbnails and the likely maps."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader

from gmscreen import limits
from gmscreen.features.scenes.words import has_key
from gmscreen.importers.adventure.draft import AdventureDraft
from gmscreen.importers.adventure.likely_maps import likely_maps
from gmscreen.importers.adventure.reading import (
    AdventureRead,
    adventure_of,
    looks_like_adventure,
    read_adventure,
    read_adventure_path,
)
from gmscreen.importers.document.writing import markdown_of
from gmscreen.importers.reading import Progress
from gmscreen.library.matching import kind_names
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

_THUMBNAIL_SIDE = 320  # pixels
_BLOCKS_GLANCED_AT = 2_000


class ImportOptions(NamedTuple):
    """What to read, and how."""

    source: Path | str
    pages: Sequence[int] | None = None
    styles: frozenset[str] = frozenset()  # those whose text is all to be read aloud

    @property
    def is_pdf(self) -> bool:
        return isinstance(self.source, Path) and self.source.suffix.lower() == ".pdf"


class AdventurePreview(NamedTuple):
    asked: ImportOptions
    read: AdventureRead
    draft: AdventureDraft
    thumbnails: Mapping[str, QImage]
    is_bestiary: bool
    maps_held: frozenset[str]  # the files of the campaign's maps, which an import leaves as they are


def read_preview(asked: ImportOptions, campaign: Campaign, library: Library, progress: Progress) -> AdventurePreview:
    rules = campaign.rules
    kinds = kind_names(campaign, library)
    if isinstance(asked.source, Path):
        read = read_adventure_path(asked.source, rules, progress, asked.pages, kinds)
    else:
        read = read_adventure(asked.source, rules, progress, kinds)
    draft = AdventureDraft(read.adventure, rules)
    # A picture that an earlier import brought is a map already, or the GM did not want it as one.
    known = {picture.file for scene in campaign.scenes.values() if scene.origin for picture in scene.origin.pictures}
    likely = likely_maps(read.adventure, read.files, progress)
    pictures = draft.pictures
    ticked = [each.file for each in pictures if each.file in likely - known][: limits.MAPS - len(campaign.maps)]
    draft.maps = {file: file in ticked for file in likely}
    thumbnails = {}
    for done, picture in enumerate(pictures):
        progress(done, len(pictures))
        thumbnails[picture.file] = _thumbnail(read.files[picture.file])
    held = frozenset(each.picture.file for each in campaign.maps.values())
    preview = AdventurePreview(asked._replace(styles=frozenset()), read, draft, thumbnails, _is_bestiary(read), held)
    return restyled(preview, asked.styles, campaign, library, progress) if asked.styles else preview


def restyled(
    preview: AdventurePreview, styles: frozenset[str], campaign: Campaign, library: Library, progress: Progress
) -> AdventurePreview:
    """The same documents with other styles read aloud. The styles in doubt stay listed, so each can be taken back."""
    old = preview.read
    new = adventure_of(old.documents, campaign.rules, progress, styles, kind_names(campaign, library))
    adventure = replace(new.adventure, file=old.adventure.file)
    draft = AdventureDraft(adventure, campaign.rules)
    draft.maps = dict(preview.draft.maps)
    read = old._replace(adventure=adventure)
    return preview._replace(asked=preview.asked._replace(styles=styles), read=read, draft=draft)


def _is_bestiary(read: AdventureRead) -> bool:
    """Whether it is stat blocks with hardly a room among them."""
    adventure = read.adventure
    described = sum(bool(room.read_aloud) or has_key(room.name) for room in adventure.rooms if not room.is_note)
    if len(adventure.creatures) <= 3 * described:
        return False
    return not any(looks_like_adventure(markdown_of(each.blocks[:_BLOCKS_GLANCED_AT])) for each in read.documents)


def _thumbnail(source: bytes | Path) -> QImage:
    buffer = QBuffer()
    if isinstance(source, bytes):
        buffer.setData(QByteArray(source))
        reader = QImageReader(buffer)
    else:
        reader = QImageReader(str(source))
    reader.setAutoTransform(True)
    reader.setScaledSize(reader.size().scaled(_THUMBNAIL_SIDE, _THUMBNAIL_SIDE, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()
