"""The log that no longer fits in campaign.json: a chain of segments, followed backwards from the newest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from gmscreen.errors import LogIncomplete, Refusal
from gmscreen.model.log import Entry
from gmscreen.names import listed
from gmscreen.storage import notices, segments
from gmscreen.storage.segments import Segment, SegmentFile

# Every save writes the tail again, so it is sealed as a segment once it reaches either of these.
TAIL_ENTRIES = 200
TAIL_BYTES = 48_000
_SEGMENTS_REMEMBERED = 8


class Gap(NamedTuple):
    """A stretch of entries whose segments are gone."""

    first: int
    last: int


class Sealed(NamedTuple):
    """The result of `OlderLog.seal`: the newest segment, and the entries left over for campaign.json."""

    newest: Segment | None
    tail: list[Entry]


class _Ending(NamedTuple):
    """A segment's last entry number and digest, by which the next segment's name identifies it."""

    last: int
    digest: str


class OlderLog:
    """Reads and writes a campaign's log segments.

    After a sync conflict a folder may hold several branches of the log, so each method takes the newest segment of the
    branch that it should follow.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._previous: dict[Segment, Segment] = {}
        self._entries = lru_cache(_SEGMENTS_REMEMBERED)(self._read)

    def seal(self, newest: Segment | None, entries: Sequence[Entry]) -> Sealed:
        """Write the entries out as full segments. These join the log only when campaign.json names the newest."""
        if len(entries) < TAIL_ENTRIES and len(msgspec.json.encode(entries)) < TAIL_BYTES:
            return Sealed(newest, list(entries))  # This is nearly every save, and one call is much the quicker.
        tail: list[Entry] = []
        size = 0
        for entry in entries:
            tail.append(entry)
            size += len(msgspec.json.encode(entry))
            if len(tail) >= TAIL_ENTRIES or size >= TAIL_BYTES:
                file = segments.encode(tail, newest)
                segments.write(self._folder, file)
                newest = file.segment
                tail = []
                size = 0
        return Sealed(newest, tail)

    def newest_first(self, newest: Segment | None) -> Iterator[Entry]:
        """Yield the entries, reading each segment only when it is reached. A lost one yields a placeholder."""
        for link in self._chain(newest):
            if isinstance(link, Gap):
                yield notices.lost(link.first, link.last, f"Their files are missing from {segments.FOLDER}/.")
                continue
            try:
                entries = self._entries(link)
            except Refusal as refusal:
                entries = [notices.lost(link.first, link.last, str(refusal))]
            yield from reversed(entries)

    def entry(self, newest: Segment | None, number: int) -> Entry | None:
        for link in self._chain(newest):
            if isinstance(link, Segment) and link.first <= number <= link.last:
                with suppress(Refusal):
                    return self._entries(link)[number - link.first]
            if link.first <= number:
                break
        return None

    def files(self, newest: Segment | None, *, allow_gaps: bool) -> list[SegmentFile]:
        """The segments to put in a copy of the campaign. A damaged one goes along, in case it can be mended."""
        files = []
        gaps = []
        for link in self._chain(newest):
            file = None
            if isinstance(link, Segment):
                with suppress(Refusal):
                    file = segments.read(self._folder, link)
                    files.append(file)
            if file is None or not segments.is_intact(file):
                gaps.append(Gap(link.first, link.last))
        if gaps and not allow_gaps:
            raise LogIncomplete(
                f"Log entries {_gaps_text(gaps)} cannot be read: their files in {self._folder / segments.FOLDER} are "
                "missing, damaged or held by another program."
            )
        return files

    def furthest_after(self, start: Segment | None) -> Segment | None:
        """Find the end of the longest chain on the disk that continues from `start`."""
        if start is None:
            return max(segments.on_disk(self._folder), key=_last, default=None)
        visited: set[Segment | Gap] = set()
        for end in sorted(segments.on_disk(self._folder), key=_last, reverse=True):
            for link in self._chain(end):
                if link == start or (isinstance(link, Gap) and link.first <= start.last <= link.last):
                    return end
                if link in visited or link.last <= start.last:
                    break
                visited.add(link)
        return start

    def _read(self, segment: Segment) -> list[Entry]:
        content = segments.decode(segments.read(self._folder, segment))
        if content.previous:
            self._previous[segment] = content.previous
        return content.entries

    def _chain(self, segment: Segment | None) -> Iterator[Segment | Gap]:
        """Yield the segments and gaps from `segment` back to the first entry. A segment's file may still be missing."""

        @cache
        def on_disk() -> dict[_Ending, Segment]:
            return {_Ending(each.last, each.digest): each for each in segments.on_disk(self._folder)}

        while segment:
            yield segment
            if segment.first == 1:
                return
            previous = self._before(segment, on_disk)
            if previous is None:
                # Two in a row are lost, and with them the link. The log goes on from the nearest segment before them.
                gap_end = segment.first - 1
                previous = max((each for each in on_disk().values() if each.last < gap_end), key=_last, default=None)
                yield Gap(previous.last + 1 if previous else 1, gap_end)
            segment = previous

    def _before(self, segment: Segment, on_disk: Callable[[], dict[_Ending, Segment]]) -> Segment | None:
        """Find the segment before this one.

        The link is both in a segment's name and in its content, so it outlasts the loss of either file.
        """
        if segment.of_format_1:
            return segments.before_format_1(segment)
        if segment not in self._previous:
            if found := on_disk().get(_Ending(segment.first - 1, segment.previous_digest)):
                self._previous[segment] = found
            else:
                with suppress(Refusal):
                    self._read(segment)
        return self._previous.get(segment)


def _last(segment: Segment) -> int:
    return segment.last


def _gaps_text(gaps: list[Gap]) -> str:
    """Describe gaps, merging adjacent ones: "1 to 400 and 601 to 800"."""
    joined: list[Gap] = []
    for gap in sorted(gaps):
        if joined and joined[-1].last + 1 == gap.first:
            joined[-1] = Gap(joined[-1].first, gap.last)
        else:
            joined.append(gap)
    return listed(f"{gap.first} to {gap.last}" for gap in joined)
