"""One file of the older log: its name and its content. A segment is written once, and never changed.

    0000201-0000312-5f0c1e9ab347-after-91d27c04e6b8.json

holds entries 201 to 312, has the digest 5f0c…, and follows the segment whose digest is 91d2…. Two machines that play on
from the same save write different content, hence different names, so neither can overwrite the other's log.
"""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.model.log import Entry
from gmscreen.storage import atomic, migrations

FOLDER = "log"
# The placeholder digest of a format-1 segment, and the "previous" digest of the first segment.
NO_DIGEST = "000000000000"
_NAME = re.compile(r"([0-9]{7,12})-([0-9]{7,12})-([0-9a-f]{12})-after-([0-9a-f]{12})\.json")
_FORMAT_1_NAME = re.compile(r"([0-9]{6})\.json")
_FORMAT_1_ENTRIES = 200


class Segment(NamedTuple):
    """A segment file's name, and the entry numbers and digests parsed from it."""

    name: str
    first: int
    last: int
    digest: str = NO_DIGEST
    previous_digest: str = NO_DIGEST

    @property
    def of_format_1(self) -> bool:
        return self.digest == NO_DIGEST

    @property
    def place(self) -> str:
        """The file's path relative to the campaign's folder, or within an export."""
        return f"{FOLDER}/{self.name}"


class SegmentFile(NamedTuple):
    """A segment with its undecoded bytes."""

    segment: Segment
    data: bytes


class Content(NamedTuple):
    """A decoded segment: its entries, and the segment before it."""

    previous: Segment | None
    entries: list[Entry]


class _Envelope(msgspec.Struct):
    """The outer JSON of a segment. The entries stay undecoded until their format is known."""

    format: int
    previous: str | None = None
    entries: msgspec.Raw = msgspec.Raw(b"[]")


def named(name: str) -> Segment | None:
    """Parse a segment's file name, or return None if it is not one. A name that parses is safe to use as a path."""
    if match := _NAME.fullmatch(name):
        segment = Segment(name, int(match[1]), int(match[2]), match[3], match[4])
    elif match := _FORMAT_1_NAME.fullmatch(name):
        last = int(match[1]) * _FORMAT_1_ENTRIES
        segment = Segment(name, last - _FORMAT_1_ENTRIES + 1, last)
    else:
        return None
    return segment if 1 <= segment.first <= segment.last else None


def before_format_1(segment: Segment) -> Segment | None:
    """Return the segment before a format-1 segment. Those are numbered in sequence, and have no digests."""
    return named(f"{segment.first // _FORMAT_1_ENTRIES:06}.json")


def on_disk(folder: Path) -> list[Segment]:
    """Every segment in a campaign's folder, of whichever branch, by name."""
    try:
        names = sorted(path.name for path in (folder / FOLDER).iterdir())
    except OSError:
        return []
    return [segment for name in names if (segment := named(name))]


def encode(entries: Sequence[Entry], previous: Segment | None) -> SegmentFile:
    envelope = _Envelope(migrations.FORMAT, entries=msgspec.Raw(msgspec.json.encode(entries)))
    previous_digest = NO_DIGEST
    if previous:
        envelope.previous = previous.name
        previous_digest = previous.digest
    data = msgspec.json.encode(envelope)
    first = entries[0].number
    last = entries[-1].number
    digest = _digest(data)
    name = f"{first:07}-{last:07}-{digest}-after-{previous_digest}.json"
    return SegmentFile(Segment(name, first, last, digest, previous_digest), data)


def write(folder: Path, file: SegmentFile) -> None:
    (folder / FOLDER).mkdir(exist_ok=True)
    atomic.write(folder / file.segment.place, file.data)


def read(folder: Path, segment: Segment) -> SegmentFile:
    return SegmentFile(segment, atomic.read(folder / segment.place, limits.ARCHIVE_MEGABYTES))


def is_intact(file: SegmentFile) -> bool:
    """Whether the bytes are as they were written, judged without the cost of building the entries."""
    if not file.segment.of_format_1:
        return _digest(file.data) == file.segment.digest
    try:
        return len(msgspec.json.decode(file.data, type=list[msgspec.Raw])) == _FORMAT_1_ENTRIES
    except (msgspec.DecodeError, RecursionError):
        return False


def decode(file: SegmentFile) -> Content:
    """Decode a segment, migrating its entries to the current format and checking them against its name."""
    segment = file.segment
    try:
        content = _content(file)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal(f"{segment.place} is damaged.") from None
    except Refusal as refusal:
        raise Refusal(f"{segment.place} {refusal}") from None
    entries_before = content.previous.last if content.previous else 0
    in_order = all(entry.number == number for number, entry in enumerate(content.entries, segment.first))
    if not in_order or entries_before != segment.first - 1 or entries_before + len(content.entries) != segment.last:
        raise Refusal(f"{segment.place} does not hold the entries that it is named for.")
    return content


def _content(file: SegmentFile) -> Content:
    if file.segment.of_format_1:
        return Content(before_format_1(file.segment), _entries(msgspec.Raw(file.data), 1))
    if not is_intact(file):
        raise Refusal("is damaged.")
    envelope = msgspec.json.decode(file.data, type=_Envelope)
    return Content(named(envelope.previous or ""), _entries(envelope.entries, envelope.format))


def _entries(data: msgspec.Raw, version: int) -> list[Entry]:
    if version == migrations.FORMAT:
        return msgspec.json.decode(data, type=list[Entry])
    migrated = migrations.entries(msgspec.json.decode(data), version)
    return msgspec.convert(migrated, list[Entry], str_keys=True)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[: len(NO_DIGEST)]
