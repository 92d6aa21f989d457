"""Where one block ends and the next begins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from typing import NamedTuple

from gmscreen.importers.blocks import scores
from gmscreen.importers.blocks.titles import Title, title
from gmscreen.importers.blocks.words import SIZE_AND_TYPE, SKILLS
from gmscreen.importers.draft import check_count
from gmscreen.importers.reading import Progress

_LANDMARK = re.compile(
    r"(?=[CHIL;])(?:"
    r"(?P<level>\bLevel\s\d{1,2}\s(?:(?:Elite|Solo|Minion)\s)?"
    r"(?:Artillery|Brute|Controller|Lurker|Minion|Skirmisher|Soldier)\b)"
    r"|(?P<rating>\bCR:?\s?[-\d/½⅓¼⅙⅛.]{1,5}\s?;(?=[\s\S]{0,160}?\b(?:HD|hp|Init|Size)\b))"
    r"|(?P<run_in>;\sHD:?\s\(?[\d/½]{1,4}\s?d\d)"
    r"|(?P<dice>(?:Hit\sDice|HIT\sDICE)(?:\s?:\s{0,2}|\s{1,2})\(?(?:[\d/½¼]{1,4}\s?d\d|[\d/½¼]{1,4}\s?\())"
    r"|(?P<init>(?<![a-z])Init(?:iative)?\s?:?\s{0,2}[-+]\s?\d))"
)
# The order in which a block gives them. One that comes out of turn starts the next block.
_TURN = {"level": 0, "rating": 0, "run_in": 1, "dice": 1, "init": 2, "scores": 3, "skills": 4}
_REACH = 600


class Landmark(NamedTuple):
    start: int
    end: int
    kind: str
    run: scores.Run


@dataclass
class Block:
    title: Title
    landmarks: list[Landmark]
    end: int

    @property
    def layout(self) -> str:
        return self.landmarks[0].kind

    @property
    def runs(self) -> list[scores.Run]:
        return [landmark.run for landmark in self.landmarks if landmark.run]


def split(text: str, progress: Progress) -> list[Block]:
    return _blocks(text, _landmarks(text), progress) or _blocks(text, _lists(text), progress)


def _landmarks(text: str) -> Iterator[Landmark]:
    heads = (Landmark(*found.span(), found.lastgroup or "", []) for found in _LANDMARK.finditer(text))
    runs = (Landmark(run[0].start(), run[-1].end(), "scores", run) for run in scores.runs(text))
    return merge(heads, runs, key=lambda landmark: landmark.start)


def _lists(text: str) -> Iterator[Landmark]:
    """A GM's own note may be no more than a name and some skills."""
    for label in SKILLS.finditer(text):
        if re.search(r"[A-Za-z)]\s?[-+]\d", text[label.end() : label.end() + 50]):
            yield Landmark(*label.span(), "skills", [])


def _blocks(text: str, landmarks: Iterator[Landmark], progress: Progress) -> list[Block]:
    blocks: list[Block] = []
    for landmark in landmarks:
        if blocks and not _starts_another(text, blocks[-1], landmark):
            blocks[-1].landmarks.append(landmark)
            continue
        progress(landmark.start, len(text))
        floor = max(blocks[-1].landmarks[-1].end if blocks else 0, landmark.start - _REACH)
        found = title(text[floor : landmark.start], landmark.kind, floor == 0, _columns(text, landmark))
        found = found._replace(start=floor + found.start)
        if blocks:
            blocks[-1].end = found.start
        blocks.append(Block(found, [landmark], len(text)))
        check_count(len(blocks))
    return blocks


def _columns(text: str, landmark: Landmark) -> int:
    """A table that has lost its tabs still has hit points for each creature."""
    row = text[landmark.end : landmark.end + 240].partition("Init")[0]
    return max(1, len(re.findall(r"\d\s?hp\)", row))) if landmark.kind == "dice" else 1


def _starts_another(text: str, block: Block, landmark: Landmark) -> bool:
    last = block.landmarks[-1]
    if _TURN[landmark.kind] > _TURN[last.kind]:
        return landmark.kind == block.layout == "scores"
    between = text[max(last.end, landmark.start - 240) : landmark.start]
    if landmark.kind == "init":
        # Tactics may restate Initiative, and a block of the GM's own may give it after the scores.
        return bool(SIZE_AND_TYPE.search(between)) or (last.kind == "scores" and block.layout != "scores")
    if landmark.kind == "scores":
        # The SRD's prose restates a warrior's scores “before racial adjustments”.
        in_prose = re.search(r"[a-z]\s[a-z]+:?\s$", between[-40:])
        return not in_prose and ("\n" if block.layout == "scores" else "\n\n") in between
    return True
