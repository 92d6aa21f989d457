"""A document's blocks as the marked text that the splitter reads."""

import re
from collections.abc import Iterator, Sequence

from gmscreen.importers.document.blocks import CODE, COMMENT, Block, Box, Heading, Paragraph, PictureBlock, TextTable
from gmscreen.importers.fifth_blocks.entries import SECTION
from gmscreen.importers.fifth_blocks.plain import BOX_END

_USAGE = r"(?:standard|minor|swift|move|free|at-will|immediate|triggered|reaction|interrupt|counter)"
# A bold name after a sentence's end, or with its usage: a page's lines may have run together into one paragraph.
_RUN_ON_NAME = re.compile(
    r" (?=\*)(?:(?<=[.)] )(?=\*\*+[A-Z][^*\n]{1,60}(?:\.\*\*|\*\*+(?:\.| *$)))"
    rf"|(?<=\S )(?=\*+[A-Z][^*\n]{{1,40}}\*+ \({_USAGE}))",
    re.MULTILINE,
)
_AFTER_KEYWORDS = re.compile(r"(\) ?[●✦•◆♦] ?\*\*[^*\n]{1,80}\*\*) (?=[^\s(])")  # of a 4e power
# Keywords that a narrow column has wrapped would be taken for the name of the next power.
_WRAPPED_KEYWORDS = re.compile(
    rf"(\({_USAGE}[^()\n]{{0,80}}\))(?: ?[●✦•◆♦])?\n+(?=\*\*[^*\n]{{1,60}}\*\*$)", re.MULTILINE
)
_ENTRY = re.compile(r"[^\w*]{0,6}\*\*|[*_]*[a-z(+\d]|[A-Z][^.\n]{1,40}\. \W?(?:Melee|Ranged)\b")
_SENTENCE_END = re.compile(r"[.!?][)”\"*_]*$")


def marked_text(blocks: Sequence[Block]) -> str:
    """The words as Markdown without quotes, with a tab between cells and `BOX_END` after each box that is whole."""
    return _WRAPPED_KEYWORDS.sub(r"\1 ● ", "\n\n".join(_paragraphs(blocks)))


def _paragraphs(blocks: Sequence[Block]) -> Iterator[str]:
    worded = [block for block in blocks if not isinstance(block, PictureBlock)]
    for block, following in zip(worded, [*worded[1:], None], strict=False):
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {' '.join(text.split())}"
            case Paragraph(text):
                yield text if block.style == CODE else _in_lines(text)
            case TextTable(rows):
                yield "\n".join("\t".join(cell.replace("\\\n", "\n") for cell in row) for row in rows)
            case Box() if block.style != COMMENT:
                yield from _paragraphs(block.blocks)
                if following is None or not _goes_on(block, following):
                    yield BOX_END


def _in_lines(paragraph: str) -> str:
    lines = _RUN_ON_NAME.sub("\n", paragraph.replace("\\\n", "\n"))
    return _AFTER_KEYWORDS.sub("\\1\n", lines)


def _goes_on(box: Box, following: Block) -> bool:
    """Whether a box was only cut by the end of a column or a page, and `following` is the rest of it."""
    is_boxed = isinstance(following, Box)
    is_printed_heading = box.page is not None and isinstance(following, Heading)
    if not (is_boxed or is_printed_heading or following.page != box.page) or not box.blocks:
        return False
    first = following
    while isinstance(first, Box) and first.blocks and first.audience == "unknown":
        first = first.blocks[0]
    if isinstance(first, Heading):
        return SECTION.match(first.text.strip("*")) is not None
    if not isinstance(first, Paragraph):
        return isinstance(first, TextTable)
    last = box.blocks[-1]
    breaks_off = not isinstance(last, Paragraph) or not _SENTENCE_END.search(last.text[-10:])
    return breaks_off or bool(SECTION.fullmatch(first.text.strip("*")) or (is_boxed and _ENTRY.match(first.text)))
