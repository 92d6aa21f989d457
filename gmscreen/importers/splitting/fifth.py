"""What the splitter needs to know of fifth-edition blocks, and whether a block is one."""

import re
from typing import NamedTuple

from gmscreen.importers.fifth_blocks.entries import ARMOR, HIT_POINTS, SECTION, SPEED
from gmscreen.importers.fifth_blocks.scores import ScoreTable, find_score_tables
from gmscreen.importers.splitting.fifth_titles import find_title
from gmscreen.importers.splitting.splitter import BlockSpan, BlockTitle, Landmark, LandmarkKind, split_into_blocks

_Head = list[Landmark[ScoreTable]]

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
_LEAD_WORD = re.compile(r"initiative|speed|mod|save|score|stat")
_WIDEST_GAP = 500  # between the armor class, the hit points and the scores of one block
_HEAD_AFTER_SCORES = 700


class FifthBlock(NamedTuple):
    title: BlockTitle
    text: str
    figures: str  # from its first figure up to the next block, so that nothing between the two goes unnoticed
    scores: ScoreTable | None
    is_fifth: bool
    end: int


class _FifthEdition:
    """A head is an armor class, hit points and scores that stand close together."""

    def landmarks(self, text: str) -> list[Landmark[ScoreTable]]:
        found = [Landmark(LandmarkKind.SCORES, table.start, table.end, table) for table in find_score_tables(text)]
        found += [Landmark(LandmarkKind.ARMOR, *each.span()) for each in ARMOR.finditer(text)]
        found += [Landmark(LandmarkKind.HIT_POINTS, *each.span()) for each in HIT_POINTS.finditer(text)]
        return sorted(found, key=lambda landmark: landmark.start)

    def starts_another(self, text: str, head: _Head, landmark: Landmark[ScoreTable]) -> bool:
        return landmark.start - head[-1].end > _WIDEST_GAP or any(each.kind is landmark.kind for each in head)

    def is_creature(self, text: str, head: _Head) -> bool:
        """One without scores needs a speed, as a door has an armor class and hit points too."""
        if any(landmark.scores for landmark in head):
            return True
        start = head[0].start
        starts_line = start == 0 or text[start - 1] == "\n"
        return len(head) == 2 and starts_line and SPEED.search(text, start, head[-1].end + 80) is not None

    def title(self, text: str, earliest: int, head: _Head) -> BlockTitle:
        return find_title(text, earliest, _first_figure(text, head[0].start))

    def ends_block(self, title: BlockTitle, rank: int, heading: str) -> bool:
        return rank <= (title.rank or 3) and not SECTION.match(heading)


def fifth_blocks(text: str) -> list[FifthBlock]:
    """The blocks of any edition, or none unless at least one is of the fifth."""
    blocks = [_block(text, span) for span in split_into_blocks(text, _FifthEdition())]
    return blocks if any(block.is_fifth for block in blocks) else []


def _block(text: str, span: BlockSpan[ScoreTable]) -> FifthBlock:
    scores = next(iter(span.score_sets), None)
    top = text[span.start : min(span.limit, span.landmarks[-1].end + _HEAD_AFTER_SCORES)]
    has_saves = scores is not None and bool(scores.saves)
    is_fifth = (has_saves or bool(_FIFTH_EDITION.search(top))) and not _OLDER_EDITION.search(top)
    figures = text[_first_figure(text, span.landmarks[0].start) : span.limit]
    return FifthBlock(span.title, text[span.start : span.end], figures, scores, is_fifth, span.end)


def _first_figure(text: str, start: int) -> int:
    """Where a block's figures begin. Some layouts put the initiative, the speed or the table's headings first."""
    above = text[max(0, start - 120) : start]
    if not _LEAD_WORD.search(above.lower()):
        return start
    lead = re.search(r"(?:^(?:(?:initiative|speed)\b.*\d.*|(?:(?:mod|save|score|stat)\s?)+)\n+)+\Z", above, re.I | re.M)
    return start - len(lead[0]) if lead else start
