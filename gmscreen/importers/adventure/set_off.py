"""The stretches of a document that are set off from its running text: by a box, a typeface or a label."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gmscreen.importers.adventure.inline import is_all_italic, unmarked
from gmscreen.importers.adventure.voice import Voice, voice_of
from gmscreen.importers.document.blocks import (
    CODE,
    COMMENT,
    RULE,
    Block,
    Box,
    Heading,
    Paragraph,
    PictureBlock,
    TextTable,
)
from gmscreen.importers.document.comments import is_comment

_ITALICS = "Italics"
_LABEL = re.compile(
    r"[^\w\s]{0,5} ?[*_]{0,3}(?:read[- ]?(?:aloud|out)(?: text)?|boxed text|box text|flavou?r text|player text"
    r"|(?:read|say) to (?:the )?players)(?: \([^()\n]{1,40}\))?"
    r"(?:[*_\])]{0,3} ?[:.–—-](?:[*_]{1,3}(?=\s|$))?|[*_\])]{0,3} *$|[*_\])]{1,3})\s*",
    re.IGNORECASE | re.MULTILINE,
)
_INVITATION = re.compile(
    r"\b(?:read|paraphrase)\b[^.\n]{0,40}\b(?:following|aloud|this)\b[^.\n]{0,80}(?P<end>[:.])$|(?:, |^)read:$", re.I
)
_FORBIDDEN = re.compile(
    r"(?:\bnot|n[’']t|\bnever) (?:to )?(?:be )?read (?:this|these|the following|aloud|out|to)\b", re.IGNORECASE
)
_GM_WORDS = r"secret|hidden|spoiler|(?:for (?:the )?)?(?:[GD]M|(?:game|dungeon) ?master|referee)(?:[’']s)?"
_SIDEBAR_WORDS = (
    r"note|tip|sidebar|warning|variant|trap|info|important|treasure|tactic|development|designer|author|summary"
    r"|background|lore|propertie|optional"
)
_GM_LABEL = re.compile(
    rf"\W{{0,6}}(?:{_GM_WORDS}|{_SIDEBAR_WORDS})(?:[’']?s)?(?: [\w-]+){{0,2}}(?:[*_]{{0,3}}:|\.?[*_]{{2,3}}|\.?$)", re.I
)
_BOLD_TITLE = re.compile(r"\*\*[^*\n]{1,60}(?:\*\*\*? *(?:[:\n]|$)|[:.]\*\*)")
_STAT_BLOCK = re.compile(r"\b(?:Armou?r Class|AC|Hit Points|HP|hp)\W{1,8}\d")
_SENTENCE_END = re.compile(r"[.!?…][\"”’')]{0,2}$|[\"”]$")
_FEWEST_WORDS = 6
_SHORT_TEXT = 1000  # characters: too few to tell which style is the usual one


@dataclass(frozen=True)
class SetOff:
    """A stretch that may be a passage to read aloud."""

    start: int  # it stands for the document's blocks[start:end]
    end: int
    blocks: tuple[Block, ...]  # what it holds, without its label
    style: str
    is_labelled: bool = False  # a label or the source's own markup says that it is read aloud

    @property
    def words(self) -> str:
        return "\n".join(words_of(block) for block in self.blocks if not is_private(block))

    @property
    def has_title(self) -> bool:
        return _is_title(self.blocks[0])


def find_set_off(blocks: Sequence[Block]) -> Iterator[SetOff]:
    """The stretches in order. Stat blocks, tables and what is marked as the GM's are not among them."""
    blocks = _without_running_styles(blocks)
    place = 0
    while place < len(blocks):
        found = _labelled(blocks, place) or _styled(blocks, place)
        if found and any(isinstance(block, Paragraph) for block in found.blocks):
            yield found
        place = found.end if found else place + 1


def _without_running_styles(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, without the style that most of the text has: a word processor names that one too."""
    lengths: Counter[str] = Counter()
    for block in blocks:
        if isinstance(block, Paragraph):
            lengths[block.style] += len(block.text)
    running = max(lengths, key=lengths.__getitem__) if lengths.total() > _SHORT_TEXT else ""
    return [
        replace(block, style="") if running and isinstance(block, Paragraph) and block.style == running else block
        for block in blocks
    ]


def words_of(block: Block) -> str:
    """A block's words without their markup, a paragraph to a line."""
    if isinstance(block, Box):
        return "\n".join(map(words_of, block.blocks))
    if isinstance(block, TextTable):
        return "\n".join(unmarked(" ".join(row)) for row in block.rows)
    return "" if isinstance(block, PictureBlock) else " ".join(unmarked(block.text).split())


def is_private(block: Block) -> bool:
    """Whether the source marks a block as the GM's: a comment, a secret or a note."""
    if isinstance(block, Box):
        return block.audience == "gm" or (block.audience == "unknown" and any(map(is_private, block.blocks[:1])))
    return isinstance(block, Paragraph | Heading) and (is_comment(block.text) or bool(_GM_LABEL.match(block.text)))


def forbids_reading(words: str) -> bool:
    """Whether a paragraph ends by saying that what follows is not to be read aloud."""
    return _FORBIDDEN.search(words[-100:]) is not None


def is_aside(block: Block) -> bool:
    """Whether a block is no part of the run of the text: a picture, a line or a comment."""
    if isinstance(block, Paragraph):
        return block.style == RULE or is_comment(block.text)
    return isinstance(block, PictureBlock) or (isinstance(block, Box) and block.style == COMMENT)


def _is_title(block: Block) -> bool:
    return isinstance(block, Heading) or (isinstance(block, Paragraph) and _BOLD_TITLE.match(block.text) is not None)


def _after_label(block: Block) -> tuple[Block, ...] | None:
    """What is left of a block without its “Read aloud:”, or None if it has none."""
    if not isinstance(block, Paragraph | Heading) or not (label := _LABEL.match(block.text)):
        return None
    rest = block.text[label.end() :]
    if isinstance(block, Heading) or (block.text.startswith("**Read aloud: ") and block.text.endswith("**")):
        return None if rest else ()  # with more words it is the passage's title, and stays where it is
    return (Paragraph(rest, page=block.page),) if rest else ()


def _labelled(blocks: Sequence[Block], place: int) -> SetOff | None:
    """The passage that starts with a label, or that the paragraph before it announces."""
    rest = _after_label(blocks[place])
    if rest:
        return SetOff(place, place + 1, rest, "", is_labelled=True)
    if rest is not None:
        found = _announced(blocks, place + 1, may_be_plain=True)
        return replace(found, start=place) if found else None
    before = blocks[place - 1] if place else None
    if isinstance(before, Paragraph) and not is_comment(before.text):
        ending = words_of(before)[-200:]
        if (invitation := _INVITATION.search(ending)) and not forbids_reading(ending):
            return _announced(blocks, place, may_be_plain=invitation["end"] != ".")
    return None


def _announced(blocks: Sequence[Block], place: int, may_be_plain: bool) -> SetOff | None:
    if place == len(blocks) or is_aside(blocks[place]) or is_private(block := blocks[place]):
        return None
    if found := _styled(blocks, place, fewest_words=1):
        return replace(found, is_labelled=True)
    if may_be_plain and isinstance(block, Paragraph) and _after_label(block) is None:
        return SetOff(place, place + 1, (block,), "", is_labelled=True)
    return None


def _styled(blocks: Sequence[Block], place: int, fewest_words: int = _FEWEST_WORDS) -> SetOff | None:
    block = blocks[place]
    if isinstance(block, Box):
        return _boxed(block, place)
    style = _typeface(block)
    if not style:
        return None
    end = place + 1
    is_gms = _sounds_like_gm(block)
    while end < len(blocks) and _typeface(blocks[end]) == style and _sounds_like_gm(blocks[end]) == is_gms:
        end += 1
    found = SetOff(place, end, tuple(blocks[place:end]), style)
    words = found.words
    is_prose = len(words.split()) >= fewest_words and any(map(_SENTENCE_END.search, words.split("\n")))
    if fewest_words == 1 or (is_prose and not _STAT_BLOCK.search(words)):
        return found
    return SetOff(place, end, (), style)  # passed over as a whole


def _sounds_like_gm(block: Block) -> bool:
    return voice_of(words_of(block)) is Voice.GM


def _typeface(block: Block) -> str:
    """The style of a paragraph that is set otherwise than the running text."""
    if not isinstance(block, Paragraph) or block.marker or is_private(block) or block.text.startswith("***"):
        return ""
    if block.style in (CODE, RULE):
        return ""
    style = block.style or (_ITALICS if is_all_italic(block.text) else "")
    if not style or _is_title(block) or _LABEL.match(block.text) or _INVITATION.search(words_of(block)[-200:]):
        return ""
    return style


def _boxed(box: Box, place: int) -> SetOff | None:
    if not box.blocks or is_private(box):
        return None
    style = box.style or "Box"
    rest = _after_label(box.blocks[0])
    if rest is not None or box.audience == "players":
        inner = box.blocks if rest is None else rest + box.blocks[1:]
        return SetOff(place, place + 1, inner, style, is_labelled=True)
    if any(isinstance(block, TextTable) for block in box.blocks) or _STAT_BLOCK.search(words_of(box)):
        return None
    return SetOff(place, place + 1, box.blocks, f"{style}, with a title" if _is_title(box.blocks[0]) else style)
