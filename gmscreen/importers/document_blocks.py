"""The stat blocks of a document, or of one room's part of it, whatever their edition."""

import re
from collections.abc import Sequence

from gmscreen.importers.blocks.figures import boxed_hit_points
from gmscreen.importers.blocks.stat_blocks import read_blocks
from gmscreen.importers.document.blocks import Block
from gmscreen.importers.fifth_blocks.plain import plain_text
from gmscreen.importers.fifth_blocks.reading import read_fifth_blocks
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.importers.splitting.documents import marked_text
from gmscreen.rules.ruleset import RuleSet

# Rows of boxes to tick off hit points, and the line under them.
_BOXES_ABOVE = re.compile(r"^(?P<rows>(?:[^\w\n☐□]{0,8}[☐□][^\w\n]*+\n+)++)(?P<line>[^#\n].*)", re.MULTILINE)
_TAB_AFTER_SIGN = re.compile(r"(\n[^\w\s]{1,2})\t")  # the sign before a power's name
_NEXT_ROW = re.compile(r"(?<=[☐□]) (?=[^\w\s☐□/]{1,3}: ?[☐□])|(?<=[☐□]) (?=[A-Z])")


def read_document_blocks(blocks: Sequence[Block], rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads every stat block, and passes over the prose between them. None if there is none."""
    text = marked_text(blocks)
    return read_fifth_blocks(text, rules, progress) or read_among_prose(text, rules, progress)


def read_among_prose(markdown: str, rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads the blocks of the editions before the fifth."""
    text = _TAB_AFTER_SIGN.sub(r"\1 ", plain_text(markdown).replace("(+-", "(-"))
    if "☐" in text or "□" in text:
        text = _BOXES_ABOVE.sub(_as_hit_points, _NEXT_ROW.sub("\n", text))
    return read_blocks(text, rules, progress, among_prose=True)


def _as_hit_points(found: re.Match[str]) -> str:
    """The boxes as a figure under the next line. Above it, they would be taken for the block's name."""
    hit_points = boxed_hit_points(found["rows"])
    return f"{found['line']}\nHP {hit_points}" if hit_points else found["line"]
