"""The passages to read aloud: marking them in a document, and finding them again in a room's notes."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmscreen.importers.adventure.audience import sure_passages
from gmscreen.importers.adventure.comments import as_comment, is_comment
from gmscreen.importers.adventure.dialects import quote
from gmscreen.importers.adventure.inline import is_all_italic, shown, unmarked, without_italics
from gmscreen.importers.adventure.set_off import SetOff, find_set_off, is_private, words_of
from gmscreen.importers.adventure.voice import is_about_the_game
from gmscreen.importers.document.blocks import Block, Box, Figure, Paragraph
from gmscreen.prose.comments import split_comments
from gmscreen.prose.markdown import READ_ALOUD_MARK

_LABEL_WORDS = r"(?:read[- ]?aloud(?: text)?|boxed text|box text|flavou?r text)"
_LABEL = re.compile(
    rf"(?:[-*+] |#{{1,6}} )?[*_\[(]{{0,3}}{_LABEL_WORDS}"
    r"(?:[*_\])]{0,3} ?[:.–—-](?:[*_]{1,3}(?=\s|$))?|[*_\])]{0,3} *$|[*_\])]{1,3})\s*",
    re.IGNORECASE | re.MULTILINE,
)
_INVITATION = re.compile(r"\bread\b[^.\n]{0,40}\b(?:following|aloud|this)\b[^.\n]{0,60}:[*_]{0,3}$", re.IGNORECASE)
_QUOTE_MARK = re.compile(r"^ {0,3}(?:>>|>) ?", re.MULTILINE)
_SIDEBAR = re.compile(
    r"#|\||___|---|\*\*[^*\n]{1,60}(?:\*\* *(?:[:\n]|$)|[:.]\*\*)"
    r"|[*_]{0,3}(?i:(?:[GD]M|designer|author)(?:[’']s)?\b|(?:note|tip|sidebar|secret|warning|variant|trap)s?\b\W{0,3}:)"
)
_RULES_TALK = re.compile(r"\bDC ?\d|\b(?:AC|CR|hp|XP) \d|\d XP|\bPCs?\b|\b[GD]M\b|\bthe players\b|\bArmor Class\b")
_ABOUT_THE_BOOK = re.compile(
    r"\b(?:adventure|levels?|licen[cs]e|copyright|(?:un|lawful |chaotic )(?:aligned|evil|good))\b"
)
# What stands for a picture or an embedded note. Its name may give a secret away.
_EMBED = re.compile(r" ?\((?:See|Picture:) [^()\n]{1,300}\)")
_OWN_BLOCK = re.compile(r"#{1,6} |[-*+] ")
_FEWEST_ITALIC_WORDS = 6


class RoomTexts(NamedTuple):
    read_aloud: str
    notes: str


def for_players(blocks: Sequence[Block], read_aloud_styles: Collection[str] = frozenset()) -> tuple[Block, ...]:
    """A whole document's blocks, with each passage as a box for the players.

    What may be a passage comes back as a box of unknown audience, whose style the GM can add to `read_aloud_styles`.
    A box that no choice would make a passage, such as a stat block or a marked secret, comes back without a style.
    """
    stretches = list(find_set_off(blocks))
    result: list[Block] = []
    place = 0
    for stretch, is_sure in zip(stretches, sure_passages(blocks, stretches), strict=True):
        result += map(_without_style, blocks[place : stretch.start])
        place = stretch.end
        if is_sure or stretch.style in read_aloud_styles:
            result += _as_passage(stretch, is_chosen=stretch.style in read_aloud_styles)
        elif stretch.style:
            result.append(Box(stretch.blocks, "unknown", stretch.style, blocks[stretch.start].page))
        else:
            result += blocks[stretch.start : stretch.end]
    return (*result, *map(_without_style, blocks[place:]))


def _without_style(block: Block) -> Block:
    if isinstance(block, Box) and block.audience != "gm":
        return replace(block, audience="unknown", style="")
    return block


def _as_passage(stretch: SetOff, is_chosen: bool) -> list[Block]:
    """The box for the players, and after it whatever stood in it that is the GM's."""
    spoken: list[Block] = []
    kept: list[Block] = []
    is_under_gm_title = False
    for block in _unnested(stretch.blocks):
        is_under_gm_title |= _is_gm_title(block)
        is_remark = not is_chosen and is_about_the_game(words_of(block))
        if is_under_gm_title or is_remark or is_private(block) or isinstance(block, Figure):
            kept.append(_without_style(block))
        elif isinstance(block, Paragraph):
            text, comments = split_comments(block.text)
            kept += [Paragraph(as_comment(comment.text), page=block.page) for comment in comments]
            kept += [Paragraph(as_comment(embed), page=block.page) for embed in _EMBED.findall(text)]
            if text := _EMBED.sub("", text).strip():
                spoken.append(replace(block, text=text))
        else:
            spoken.append(block)
    return [Box(tuple(spoken), "players", stretch.style, spoken[0].page), *kept] if spoken else kept


def _is_gm_title(block: Block) -> bool:
    """Whether it is a title such as “GM notes”, which keeps all that follows it in a box from the players."""
    if isinstance(block, Box) or not is_private(block):
        return False
    return not (isinstance(block, Paragraph) and is_comment(block.text)) and len(words_of(block).split()) <= 3


def _unnested(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with those of any inner box that is not the GM's in its place."""
    for block in blocks:
        if isinstance(block, Box) and not is_private(block):
            yield from _unnested(block.blocks)
        else:
            yield block


def opens_with_passage(lines: list[str]) -> bool:
    """Whether the text under a heading starts with something to read aloud."""
    first = next((block for block in _blocks(lines) if not is_comment(block)), "")
    if first.startswith("#"):
        return False
    return _passage_in(first) is not None or _LABEL.match(first) is not None


def with_passages_marked(lines: list[str]) -> str:
    """The Markdown of the lines, in which each passage is a quote under `READ_ALOUD_MARK`."""
    blocks: list[str] = []
    is_announced = False
    follows_italics = False
    for block in _blocks(lines):
        if is_comment(block):
            blocks.append(block)
            follows_italics = False
            continue
        label = _LABEL.match(block)
        if label and not block.startswith("**Read aloud: "):
            block = block[label.end() :]
            is_announced = True
            if not block:
                continue
        passage = _passage_in(block)
        if passage is None and is_announced and not block.startswith(("#", "> **Secret:**")):
            passage = _QUOTE_MARK.sub("", block)
        embeds = _EMBED.findall(passage or "")
        if passage and embeds:
            passage = _EMBED.sub("", passage).strip() or None
        is_italic = passage is not None and is_all_italic(block)
        if passage is None:
            blocks.append(_with_line_breaks(block))
        elif is_italic and follows_italics:
            blocks[-1] += "\n>\n" + "\n".join(quote([*passage.split("\n")])).strip()
        else:
            blocks.append("\n".join(quote([READ_ALOUD_MARK, *passage.split("\n")])).strip())
        if passage:
            blocks += map(as_comment, embeds)
        follows_italics = is_italic and not embeds
        is_announced = passage is None and _INVITATION.search(block[-200:]) is not None
    return "\n\n".join(blocks)


def part_first_passage(markdown: str) -> RoomTexts:
    """Takes the first marked passage out of the notes, as plain words but for italics that mark a part of it."""
    blocks = markdown.split("\n\n")
    for place, block in enumerate(blocks):
        if block.startswith(f"> {READ_ALOUD_MARK}"):
            return RoomTexts(_with_its_italics(block), "\n\n".join(blocks[:place] + blocks[place + 1 :]))
    return RoomTexts("", markdown)


def marked_passages(notes: str) -> list[str]:
    """The passages that stand in a room's notes, as plain words."""
    return [_words_of(block) for block in notes.split("\n\n") if block.startswith(f"> {READ_ALOUD_MARK}")]


def _words_of(block: str, italics: bool = False) -> str:
    return shown(_QUOTE_MARK.sub("", block).removeprefix(READ_ALOUD_MARK), italics)


def _with_its_italics(block: str) -> str:
    """A passage's words, with their italics unless those cover it all or would break a word."""
    plain = _words_of(block)
    marked = _words_of(block, italics=True)
    if all(map(is_all_italic, marked.split("\n\n"))) or without_italics(marked) != plain:
        return plain
    return marked


def _blocks(lines: list[str]) -> Iterator[str]:
    """The stretches between empty lines. A quote, a heading and a label each begin a new one."""
    block: list[str] = []
    for line in lines:
        line = line.rstrip()
        is_quote = line.lstrip().startswith(">")
        if block and (not line or _parts_from(block, line, is_quote)):
            yield "\n".join(block)
            block = []
        if line:
            block.append(line.lstrip() if is_quote else line)
    if block:
        yield "\n".join(block)


def _parts_from(block: list[str], line: str, is_quote: bool) -> bool:
    if block[0].startswith(">"):
        # A wrapped quote may go on without its mark, but only in the middle of a sentence.
        return not is_quote and not line[0].islower()
    if is_quote or line.startswith("#") or block[0].startswith("#") or _LABEL.match(line):
        return True
    if _LABEL.match(block[0]) and not _LABEL.fullmatch(block[-1]):
        return _OWN_BLOCK.match(line) is not None or line.startswith("**")
    return len(block) == 1 and len(block[0]) > 40 and is_all_italic(block[0])


def _passage_in(block: str) -> str | None:
    """The Markdown to read aloud, if the block is a passage by its own form."""
    if block.startswith(">"):
        text = _QUOTE_MARK.sub("", block).strip()
        if text.startswith(READ_ALOUD_MARK):
            return text.removeprefix(READ_ALOUD_MARK).strip()
        if label := _LABEL.match(text):
            return text[label.end() :]
        if not text or _SIDEBAR.match(text) or _RULES_TALK.search(unmarked(text)):
            return None
        return text
    if not is_all_italic(block) or len(block.split()) < _FEWEST_ITALIC_WORDS or block.rstrip("*_").endswith(":"):
        return None
    is_remark = _SIDEBAR.match(block) or (_ABOUT_THE_BOOK.search(block) and not re.search(r"\b[Yy]ou", block))
    if is_remark or _RULES_TALK.search(block):
        return None
    return block


def _with_line_breaks(block: str) -> str:
    """Keeps the lines of a stat block or a short list apart, which Markdown would run together."""
    lines = block.split("\n")
    for place, below in enumerate(lines[1:]):
        line = lines[place].lstrip("> ")
        below = below.lstrip("> ")
        if not line or not below or _OWN_BLOCK.match(below) or line.startswith(("|", "#", "```")):
            continue
        if below.startswith("**") or (not below[0].islower() and (len(line) < 60 or line.endswith("."))):
            lines[place] += "  "
    return "\n".join(lines)
