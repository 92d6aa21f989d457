"""A fifth-edition block's name and size, from the lines above its first figure."""

import re
from typing import NamedTuple

from gmscreen.importers.fifth_blocks.entries import SECTION
from gmscreen.importers.fifth_blocks.plain import BOX_END
from gmscreen.importers.splitting.splitter import BlockTitle

_SIZE = r"tiny|small|medium|large|huge|gargantuan"
CREATURE_TYPE = (
    r"aberration|beast|celestial|construct|creature|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    r"|swarm|undead"
)
_PEOPLE = r"Human|Dwarf|Elf|Halfling|Gnome|Orc|Half-\w+|Tiefling|Dragonborn|Goliath|Aasimar|Goblinoid"
_SIZES = rf"(?P<size>{_SIZE})(?:(?:,| or| to|/) ?(?:{_SIZE}|smaller|larger))*(?:-sized?)?"
_SIZE_AND_TYPE = re.compile(rf"\b{_SIZES},?\s(?:{CREATURE_TYPE})s?\b", re.IGNORECASE)
# A type of the author's own shows itself by the comma before the alignment, or by its small letters.
_SIZE_AND_OWN_TYPE = re.compile(rf"(?i:{_SIZES})(?:$| [a-z]|.*,| (?:{_PEOPLE})$)")
_ALIGNMENT = re.compile(r"\b(?:unaligned|any alignment|(?:lawful|neutral|chaotic) (?:good|evil|neutral))\b", re.I)
# Page numbers, and what web pages put beside a name.
_FURNITURE = re.compile(
    r"\W*(?i:(?:page |p\.? ?)?\d+(?: of \d+)?|legacy|stat ?block|statistics|stats|(?:cr|challenge) [\d/]+.*)?\W*"
    r"|(?i:.*\b(?:system reference document|not for resale|photocopy this document)\b.*)"
    r"|X?(?:MM|PHB|DMG|SRD)\b[\s\dp.']*"
)
_BEFORE_NAME = re.compile(r".*[a-z)]{3}[.!?]\s")
_LINES_SEARCHED = 8
_REACH = 1500
_MOST_WORDS = 9


class _TitleLine(NamedTuple):
    words: str
    start: int
    rank: int


def find_title(text: str, earliest: int, first_figure: int) -> BlockTitle:
    lines = _lines_upwards(text, max(earliest, first_figure - _REACH), first_figure)
    for place, line in enumerate(lines):
        above = lines[place + 1 :]
        sizes = list(_SIZE_AND_TYPE.finditer(line.words))
        sizes = [size for size in sizes if not line.words[: size.start()].lower().endswith("swarm of ")] or sizes
        size = sizes[-1] if sizes else _SIZE_AND_OWN_TYPE.match(line.words)
        if size and line.words[: size.start()].strip("( ") and not _is_prose(line.words[size.start() :]):
            return _title_within(line, size)
        if size and above and (size.start() == 0 or above[0].rank):
            return _title_among(above, line.start)._replace(size=size["size"].title())
        if size and size.start() == 0:
            return BlockTitle("", line.start, size["size"].title())
        if line.rank:
            break
    return _title_among([line for line in lines if not _ALIGNMENT.search(line.words)], first_figure)


def _lines_upwards(text: str, start: int, end: int) -> list[_TitleLine]:
    lines: list[_TitleLine] = []
    for line in reversed(list(re.finditer(r".+", text[start:end]))):
        if len(lines) == _LINES_SEARCHED:
            break
        words = line[0].lstrip("#").strip()
        if words == BOX_END:
            continue
        if not _FURNITURE.fullmatch(words):
            rank = len(line[0]) - len(line[0].lstrip("#"))
            lines.append(_TitleLine(words, start + line.start(), rank))
    return lines


def _title_within(line: _TitleLine, size: re.Match[str]) -> BlockTitle:
    """The name stands on the line of the size, as in a copy that has lost its line breaks."""
    before = line.words[: size.start()]
    sentences = _BEFORE_NAME.match(before)
    skipped = sentences.end() if sentences else 0
    name = re.sub(r" is an?$", "", before[skipped:].strip(" \t,:-—("))
    is_doubtful = skipped > 0 or _is_prose(name)
    return BlockTitle(name, line.start + skipped, size["size"].title(), line.rank, is_doubtful)


def _title_among(lines: list[_TitleLine], otherwise: int) -> BlockTitle:
    """The nearest line that could be a name. A description may stand between the name and the figures."""
    for place, line in enumerate(lines):
        if line.rank or not _is_prose(line.words):
            is_doubtful = (place > 0 and not line.rank) or SECTION.fullmatch(line.words) is not None
            name = line.words.partition("\t")[0].rstrip(": ")
            return BlockTitle(name, line.start, rank=line.rank, is_doubtful=is_doubtful or name[:1].islower())
    return BlockTitle("", otherwise)


def _is_prose(words: str) -> bool:
    count = len(words.split())
    return count > _MOST_WORDS + 5 * bool(_ALIGNMENT.search(words)) or (count > 3 and words.endswith((".", "!", "?")))
