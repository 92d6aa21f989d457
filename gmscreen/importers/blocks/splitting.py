"""Where one block ends and the next begins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gmscreen.importers.blocks.landmarks import Landmark, LandmarkKind, find_landmarks, find_skill_lists
from gmscreen.importers.blocks.scores import ScoreSet
from gmscreen.importers.blocks.titles import BlockTitle, find_title
from gmscreen.importers.blocks.words import SIZE_AND_TYPE
from gmscreen.importers.draft import check_count
from gmscreen.importers.reading import Progress

# How many characters before its first landmark a block's name may stand.
_TITLE_REACH = 600
# The SRD's prose restates a warrior's scores, after words such as “before racial adjustments:”.
_ENDS_IN_PROSE = re.compile(r"[a-z]\s[a-z]+:?\s$")


@dataclass
class BlockSpan:
    """One creature's stretch of the text."""

    title: BlockTitle
    landmarks: list[Landmark]
    end: int

    @property
    def start(self) -> int:
        return self.title.start

    @property
    def opens_with(self) -> LandmarkKind:
        """The kind of its first landmark, which tells its layout."""
        return self.landmarks[0].kind

    @property
    def score_sets(self) -> list[ScoreSet]:
        return [landmark.scores for landmark in self.landmarks if landmark.scores]


def split_into_blocks(text: str, progress: Progress) -> list[BlockSpan]:
    return _group(text, find_landmarks(text), progress) or _group(text, find_skill_lists(text), progress)


def _group(text: str, landmarks: Iterator[Landmark], progress: Progress) -> list[BlockSpan]:
    """Each block runs from its title to the next one's."""
    blocks: list[BlockSpan] = []
    for landmark in landmarks:
        previous = blocks[-1] if blocks else None
        if previous and not _starts_another(text, previous, landmark):
            previous.landmarks.append(landmark)
            continue
        progress(landmark.start, len(text))
        title = _title_before(text, landmark, previous)
        if previous:
            previous.end = title.start
        blocks.append(BlockSpan(title, [landmark], len(text)))
        check_count(len(blocks))
    return blocks


def _title_before(text: str, landmark: Landmark, previous: BlockSpan | None) -> BlockTitle:
    earliest = previous.landmarks[-1].end if previous else 0
    start = max(earliest, landmark.start - _TITLE_REACH)
    title = find_title(text[start : landmark.start], landmark.kind, start == 0, _count_creatures(text, landmark))
    return title._replace(start=start + title.start)


def _count_creatures(text: str, landmark: Landmark) -> int:
    """How many creatures a block holds: one, except in a table that lost its tabs, which has hit points for each."""
    if landmark.kind is not LandmarkKind.HIT_DICE:
        return 1
    row = text[landmark.end : landmark.end + 240].partition("Init")[0]
    return max(1, len(re.findall(r"\d\s?hp\)", row)))


def _starts_another(text: str, block: BlockSpan, landmark: Landmark) -> bool:
    """Whether the landmark belongs to a new block. As a rule it does if it comes out of the usual order."""
    last = block.landmarks[-1]
    opens_with_scores = block.opens_with is LandmarkKind.SCORES
    if landmark.usually_follows(last):
        return landmark.kind is LandmarkKind.SCORES and opens_with_scores
    between = text[max(last.end, landmark.start - 240) : landmark.start]
    if landmark.kind is LandmarkKind.INITIATIVE:
        # Tactics may restate Initiative, and a block of the GM's own may give it after the scores.
        return bool(SIZE_AND_TYPE.search(between)) or (last.kind is LandmarkKind.SCORES and not opens_with_scores)
    if landmark.kind is LandmarkKind.SCORES:
        if _ENDS_IN_PROSE.search(between[-40:]):
            return False
        separator = "\n" if opens_with_scores else "\n\n"
        return separator in between
    return True
