"""Read a Word file (.docx) into a `Document`, by way of mammoth's HTML. Nothing outside the file is read."""

import io
import mmap
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.importers.document.blocks import Audience, Block, Box, Document, Paragraph
from gmscreen.importers.document.held_files import hold
from gmscreen.importers.document.html import audience_of_class, read_html
from gmscreen.importers.document.word_styles import HIDDEN, WordLook, restyle
from gmscreen.importers.pictures import read_picture
from gmscreen.importers.reading import Progress
from gmscreen.model.pictures import Picture

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # how a .doc begins, and so does an encrypted .docx
_MARKUP = (".xml", ".rels")
_READ_ALOUD = re.compile(r"aloud|boxed.?text", re.IGNORECASE)
_SMALLEST_PICTURE = 40  # pixels; less is a bullet or a rule
_STEPS = 3
# What the zip, XML and Word readers raise on a file that is not as it should be.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, ExpatError, EOFError, OSError, RuntimeError)
_MALFORMED = (LookupError, ValueError, AttributeError, TypeError)


def read_word(path: Path, progress: Progress | None = None) -> Document:
    report = progress or (lambda done, total: None)
    _check_file(path)
    try:
        with zipfile.ZipFile(path) as archive:
            _check_contents(archive, path)
            report(0, _STEPS)
            restyled, looks = _restyled(archive, path)
            report(1, _STEPS)
            html = _html(restyled, looks)
            report(2, _STEPS)
            pictures = _Pictures(archive, lambda: report(2, _STEPS))
            blocks = read_html(html, path.stem, pictures.take).blocks
    except _DAMAGE + _MALFORMED as error:
        raise Refusal(f"{path.name} is damaged, or is not a Word file. Download or save it again.") from error
    named = tuple(_with_style_names(block, looks) for block in blocks)
    return Document(named, path.stem, pictures.files, warnings=pictures.warnings())


def _check_file(path: Path) -> None:
    try:
        if path.stat().st_size > limits.BOOK_MEGABYTES * 10**6:
            raise Refusal(f"{path.name} is too large: the limit for a Word file is {limits.BOOK_MEGABYTES:,} MB.")
        with path.open("rb") as file:
            if file.read(4) != _OLD_OFFICE:
                return
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                is_encrypted = data.find("EncryptedPackage".encode("utf-16-le")) >= 0
    except OSError as error:
        raise Refusal(f"{path.name} could not be read: {error.strerror}.") from error
    if is_encrypted:
        raise Refusal(f"{path.name} needs a password. Open it in Word, save a copy without one, and import that.")
    raise Refusal(f"{path.name} is in Word’s old .doc format. Save it as .docx or PDF, and import that.")


def _check_contents(archive: zipfile.ZipFile, path: Path) -> None:
    """The sizes that a zip declares can be trusted, since zipfile unpacks no more than they say."""
    entries = archive.infolist()
    if any(entry.flag_bits & 1 for entry in entries):
        raise Refusal(f"{path.name} needs a password. Save a copy without one, and import that.")
    if sum(entry.file_size for entry in entries) > limits.BOOK_MEGABYTES * 10**6:
        raise Refusal(f"{path.name} unpacks to more than the limit of {limits.BOOK_MEGABYTES:,} MB.")
    most = limits.IMPORT_UNPACKED_MEGABYTES
    if sum(entry.file_size for entry in entries if entry.filename.endswith(_MARKUP)) > most * 10**6:
        raise Refusal(f"The text of {path.name} unpacks to more than the limit of {most} MB.")


def _restyled(archive: zipfile.ZipFile, path: Path) -> tuple[io.BytesIO, dict[str, WordLook]]:
    """A copy for mammoth, with made-up styles. In it each picture's file holds only its own name, to save memory."""
    names = archive.namelist()
    main = _main_part(archive)
    document = ElementTree.fromstring(archive.read(main))
    if not document.tag.endswith("}document"):
        raise Refusal(f"{path.name} is not a Word document.")
    styles = str(PurePosixPath(main).with_name("styles.xml"))
    looks = restyle(document, ElementTree.fromstring(archive.read(styles)) if styles in names else None)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as written:
        written.writestr(main, ElementTree.tostring(document))
        for name in set(names) - {main}:
            written.writestr(name, archive.read(name) if name.endswith(_MARKUP) else name)
    return copy, looks


def _main_part(archive: zipfile.ZipFile) -> str:
    if "_rels/.rels" in archive.namelist():
        for link in ElementTree.fromstring(archive.read("_rels/.rels")):
            if link.get("Type", "").endswith("/officeDocument"):
                return link.get("Target", "").lstrip("/")
    return "word/document.xml"


def _html(file: io.BytesIO, looks: Mapping[str, WordLook]) -> str:
    import mammoth

    rules = [f"r.{HIDDEN} => span.secret"]
    for style_id, look in looks.items():
        rules += _style_rules(style_id, look)
    converted = mammoth.convert_to_html(
        file,
        style_map="\n".join(rules),
        convert_image=mammoth.images.img_element(_image_attributes),
        include_embedded_style_map=False,
        external_file_access=False,
    )
    return str(converted.value)


def _style_rules(style_id: str, look: WordLook) -> Iterator[str]:
    """The lines of mammoth's style map for one look."""
    if look.is_contents:
        yield f"p.{style_id} => !"
        return
    if look.heading_level:
        yield f"p.{style_id} => h{look.heading_level}:fresh"
        return
    box = f"blockquote.{style_id} > " if look.is_box else ""
    for level in range(1, 4):
        outer = box + "ul|ol > li > " * (level - 1)
        yield f"p.{style_id}:unordered-list({level}) => {outer}ul > li:fresh"
        yield f"p.{style_id}:ordered-list({level}) => {outer}ol > li:fresh"
    yield f"p.{style_id} => {box}p:fresh" if box else f"p.{style_id} => p.{style_id}:fresh"


def _image_attributes(image: Any) -> dict[str, str]:
    """`src` is the picture's name in the zip, or empty if it is missing or is a link to another file."""
    try:
        with image.open() as file:
            return {"src": file.read().decode()}
    except (KeyError, ValueError):
        return {"src": ""}


def _with_style_names(block: Block, looks: Mapping[str, WordLook]) -> Block:
    """The block with the names of its looks in place of the made-up styles."""
    if isinstance(block, Box):
        block = replace(block, blocks=tuple(_with_style_names(inner, looks) for inner in block.blocks))
        if look := looks.get(block.style):
            return replace(block, style=look.name, audience=_audience(look.name))
    if isinstance(block, Paragraph) and (look := looks.get(block.style)):
        named = replace(block, style=look.name)
        return Box((named,), "gm", look.name) if _audience(look.name) == "gm" else named
    return block


def _audience(style_name: str) -> Audience:
    if audience_of_class(style_name) == "gm":
        return "gm"
    return "players" if _READ_ALOUD.search(style_name) else "unknown"


class _Pictures:
    """Takes pictures out of the zip, and counts those that it cannot."""

    def __init__(self, archive: zipfile.ZipFile, may_cancel: Callable[[], None]) -> None:
        self.files: dict[str, bytes | Path] = {}
        self._archive = archive
        self._may_cancel = may_cancel
        self._linked = 0
        self._unread: set[str] = set()

    def take(self, name: str, caption: str) -> Picture | None:
        self._may_cancel()
        if not name:
            self._linked += 1
            return None
        try:
            with self._archive.open(name) as file:
                picture, data = read_picture(file.read(limits.PICTURE_MEGABYTES * 10**6 + 1), caption)
        except (Refusal, KeyError, *_DAMAGE):
            self._unread.add(PurePosixPath(name).name)
            return None
        if min(picture.width, picture.height) < _SMALLEST_PICTURE:
            return None
        hold(self.files, picture.file, data)
        return picture

    def warnings(self) -> tuple[str, ...]:
        warnings = []
        if self._linked:
            warnings.append(f"Left out: {count(self._linked, 'picture')} that the file links to, and does not hold.")
        if self._unread:
            names = ", ".join(sorted(self._unread))
            warnings.append(f"These pictures could not be read: {names}. Save the file as a PDF to keep them.")
        return tuple(warnings)
