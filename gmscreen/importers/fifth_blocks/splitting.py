"""Where each block of a plain text begins and ends, and whether it is of the fifth edition."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from gmscreen.importers.draft import check_count
from gmscreen.importers.fifth_blocks.entries import ARMOR, HIT_POINTS, SECTION, SPEED
from gmscreen.importers.fifth_blocks.plain import BOX_END
from gmscreen.importers.fifth_blocks.scores import ScoreTable, find_score_tables
from gmscreen.importers.fifth_blocks.titles import FifthTitle, find_title

_FIFTH_EDITION = re.compile(
    r"passive\s+perception[ :\n]+\d|proficiency\sbonus[ :]+\+|\bPB\s\+|\bchallenge:?\s[\d/]+\s\("
    r"|saving\sthrows:?\s(?:str|dex|con|int|wis|cha)"
    r"|\b(?:armou?r\sclass|AC)\W{1,3}\d[\s\S]{0,120}?\bhit\spoints\W{1,3}\d|\bSTR\s+DEX\s+CON\s+INT\s+WIS\s+CHA\s+\d+\s?\("
    r"|\bCHA\W{1,3}\d+\s?\([-+]",
    re.IGNORECASE,
)
_OLDER_EDITION = re.compile(
    r"(?=[ftBFLRST])(?:"  # Most places fail here, and are spared the alternatives.
    r"flat-?\s?footed|\btouch:? \d|\b(?:Fort(?:itude)?|Ref(?:lex)?):?\s[-+]?\d|\bBase\sAt|\bBAB\b|\bTHAC0"
    r"|\bLevel\s\d+\s(?:Elite|Solo|Artillery|Brute|Controller|Lurker|Minion|Skirmisher|Soldier)\b"
    r"|\bSkills\W[^\n]{0,200}\n+Str \d+ \([-+]\d+\)\s+Dex \d+ \([-+]\d+\)\s+Wis)"
)
_BOUNDARY = re.compile(rf"^(?:(?P<rank>#+) ?(?P<heading>.*)|{BOX_END})$", re.MULTILINE)
_LEAD_WORD = re.compile(r"initiative|speed|mod|save|score|stat")
_WIDEST_GAP = 500  # between the armor class, the hit points and the scores of one block
_HEAD_AFTER_SCORES = 700


class FifthBlock(NamedTuple):
    title: FifthTitle
    text: str
    figures: str  # from its first figure up to the next block, so that nothing between the two goes unnoticed
    scores: ScoreTable | None
    is_fifth: bool
    end: int


class _HeadFigure(NamedTuple):
    start: int
    end: int
    kind: str
    scores: ScoreTable | None = None


@dataclass
class _Head:
    """An armor class, hit points and scores that stand close together."""

    start: int
    end: int
    kinds: set[str] = field(default_factory=set)
    scores: ScoreTable | None = None


def split_into_blocks(text: str) -> list[FifthBlock]:
    """The blocks of any edition, or none unless at least one is of the fifth."""
    heads = [head for head in _find_heads(text) if head.scores or _lacks_only_scores(text, head)]
    earliest = [0, *(head.end for head in heads)]
    titles = [find_title(text, start, _first_figure(text, head)) for start, head in zip(earliest, heads, strict=False)]
    limits = [*(title.start for title in titles[1:]), len(text)]
    blocks = []
    for head, title, limit in zip(heads, titles, limits, strict=False):
        top = text[title.start : min(limit, head.end + _HEAD_AFTER_SCORES)]
        has_saves = head.scores is not None and bool(head.scores.saves)
        is_fifth = (has_saves or bool(_FIFTH_EDITION.search(top))) and not _OLDER_EDITION.search(top)
        end = _end_of_block(text, title, head.end, limit)
        figures = text[_first_figure(text, head) : limit]
        blocks.append(FifthBlock(title, text[title.start : end], figures, head.scores, is_fifth, end))
    if not any(block.is_fifth for block in blocks):
        return []
    check_count(len(blocks))
    return blocks


def _find_heads(text: str) -> list[_Head]:
    landmarks = [_HeadFigure(table.start, table.end, "scores", table) for table in find_score_tables(text)]
    landmarks += [_HeadFigure(*found.span(), "armor") for found in ARMOR.finditer(text)]
    landmarks += [_HeadFigure(*found.span(), "hp") for found in HIT_POINTS.finditer(text)]
    heads: list[_Head] = []
    for landmark in sorted(landmarks, key=lambda landmark: landmark.start):
        if not heads or landmark.kind in heads[-1].kinds or landmark.start - heads[-1].end > _WIDEST_GAP:
            heads.append(_Head(landmark.start, landmark.end))
        head = heads[-1]
        head.end = landmark.end
        head.kinds.add(landmark.kind)
        head.scores = head.scores or landmark.scores
    return heads


def _lacks_only_scores(text: str, head: _Head) -> bool:
    """Whether it is a creature's head with no scores. A door has an armor class and hit points too, but no speed."""
    starts_line = head.start == 0 or text[head.start - 1] == "\n"
    return len(head.kinds) == 2 and starts_line and SPEED.search(text, head.start, head.end + 80) is not None


def _first_figure(text: str, head: _Head) -> int:
    """Where a block's figures begin. Some layouts put the initiative, the speed or the table's headings first."""
    above = text[max(0, head.start - 120) : head.start]
    if not _LEAD_WORD.search(above.lower()):
        return head.start
    lead = re.search(r"(?:^(?:(?:initiative|speed)\b.*\d.*|(?:(?:mod|save|score|stat)\s?)+)\n+)+\Z", above, re.I | re.M)
    return head.start - len(lead[0]) if lead else head.start


def _end_of_block(text: str, title: FifthTitle, start: int, limit: int) -> int:
    """A block ends with its box, or at a heading that is as high as its name."""
    for boundary in _BOUNDARY.finditer(text, start, limit):
        if not boundary["rank"]:
            return boundary.start()
        if len(boundary["rank"]) <= (title.rank or 3) and not SECTION.match(boundary["heading"]):
            return boundary.start()
    return limit
