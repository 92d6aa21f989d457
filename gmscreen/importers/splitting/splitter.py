"""The splitter of stat blocks.

It reads plain lines with two marks: a heading starts with `#`, and `BOX_END` stands where a box ends.
A block is found by its landmarks, since a copy from a PDF keeps neither lines nor tabs.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Generic, NamedTuple, Protocol, TypeVar

from gmscreen.importers.draft import check_count
from gmscreen.importers.fifth_blocks.plain import BOX_END
from gmscreen.importers.reading import Progress, ignore_progress

Scores = TypeVar("Scores")  # how an edition holds a creature's ability scores

_BOUNDARY = re.compile(rf"^(?:(?P<rank>#+) ?(?P<heading>.*)|{BOX_END})$", re.MULTILINE)


class LandmarkKind(Enum):
    LEVEL_AND_ROLE = "level_and_role"  # “Level 3 Lurker”, in 4e
    RUN_IN_LEVEL = "run_in_level"  # “(Level 2). AC 16”, in a short 4e block
    RUN_IN_RATING = "run_in_rating"  # “CR 3;”, in a block that is one paragraph
    RUN_IN_DICE = "run_in_dice"  # “; HD 3d6”, likewise
    HIT_DICE = "hit_dice"  # “Hit Dice: 3d8”, in the 3.5 SRD
    INITIATIVE = "initiative"  # “Init +2”
    ARMOR = "armor"
    HIT_POINTS = "hit_points"
    SCORES = "scores"
    SKILLS = "skills"


class Landmark(NamedTuple, Generic[Scores]):
    """A phrase that stat blocks have, and prose has not."""

    kind: LandmarkKind
    start: int
    end: int
    scores: Scores | None = None


class BlockTitle(NamedTuple):
    name: str
    start: int
    size: str = ""  # if it was read along with the name
    rank: int = 0  # of its heading, if it is one
    is_doubtful: bool = False


@dataclass
class BlockSpan(Generic[Scores]):
    """One creature's stretch of the text."""

    title: BlockTitle
    landmarks: list[Landmark[Scores]]
    end: int
    limit: int  # where the next block starts, or the text ends

    @property
    def start(self) -> int:
        return self.title.start

    @property
    def opens_with(self) -> LandmarkKind:
        """The kind of its first landmark, which tells its layout."""
        return self.landmarks[0].kind

    @property
    def score_sets(self) -> list[Scores]:
        return [landmark.scores for landmark in self.landmarks if landmark.scores]


class Edition(Protocol[Scores]):
    """What the splitter needs to know of a game's blocks. A `head` is the landmarks of one block, in order."""

    def landmarks(self, text: str) -> Iterable[Landmark[Scores]]:
        """All of them, in the order of the text."""

    def starts_another(self, text: str, head: list[Landmark[Scores]], landmark: Landmark[Scores]) -> bool:
        """Whether the landmark after the head belongs to a new block."""

    def is_creature(self, text: str, head: list[Landmark[Scores]]) -> bool:
        """Whether the head is a creature's, and not a door's or an entry of a list."""

    def title(self, text: str, earliest: int, head: list[Landmark[Scores]]) -> BlockTitle:
        """The title, which stands between `earliest` and the head."""

    def ends_block(self, title: BlockTitle, rank: int, heading: str) -> bool:
        """Whether a heading ends the block, and is not one of its sections."""


def split_into_blocks(
    text: str, edition: Edition[Scores], progress: Progress = ignore_progress
) -> list[BlockSpan[Scores]]:
    """Each block runs from its title to the end of its box, a heading that ends it, or the next block's title."""
    blocks: list[BlockSpan[Scores]] = []
    for head in _heads(text, edition):
        if not edition.is_creature(text, head):
            continue
        progress(head[0].start, len(text))
        title = edition.title(text, blocks[-1].landmarks[-1].end if blocks else 0, head)
        if blocks:
            blocks[-1].limit = title.start
        blocks.append(BlockSpan(title, head, len(text), len(text)))
        check_count(len(blocks))
    for block in blocks:
        block.end = _end_of(block, text, edition)
    return blocks


def headings_in(text: str, start: int, end: int) -> list[BlockTitle]:
    found = (each for each in _BOUNDARY.finditer(text, start, end) if each["rank"])
    return [BlockTitle(each["heading"], each.start(), rank=len(each["rank"])) for each in found]


def _heads(text: str, edition: Edition[Scores]) -> Iterator[list[Landmark[Scores]]]:
    head: list[Landmark[Scores]] = []
    for landmark in edition.landmarks(text):
        if head and edition.starts_another(text, head, landmark):
            yield head
            head = []
        head.append(landmark)
    if head:
        yield head


def _end_of(block: BlockSpan[Scores], text: str, edition: Edition[Scores]) -> int:
    for boundary in _BOUNDARY.finditer(text, block.landmarks[-1].end, block.limit):
        if not boundary["rank"] or edition.ends_block(block.title, len(boundary["rank"]), boundary["heading"]):
            return boundary.start()
    return block.limit
