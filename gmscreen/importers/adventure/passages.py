"""The passages to read aloud: marking them in a document, and finding them again in a room's notes."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gmscreen.importers.adventure.audience import sure_passages
from gmscreen.importers.adventure.inline import is_all_italic, shown, without_italics
from gmscreen.importers.adventure.set_off import SetOff, find_set_off, is_aside, is_private, words_of
from gmscreen.importers.adventure.voice import Voice, is_about_the_game, is_about_the_rules, says_you, voice_of
from gmscreen.importers.document.blocks import COMMENT, Block, Box, Paragraph, PictureBlock
from gmscreen.prose.comments import split_comments
from gmscreen.prose.markdown import READ_ALOUD_MARK

_QUOTE_MARK = re.compile(r"^ {0,3}(?:>>|>) ?", re.MULTILINE)
# What stands for a picture or an embedded note. Its name may give a secret away.
_EMBED = re.compile(r" ?\((?:See|Picture:) [^()\n]{1,300}\)")
_MOST_TITLE_WORDS = 3


class RoomTexts(NamedTuple):
    read_aloud: str
    notes: str


def for_players(blocks: Sequence[Block], read_aloud_styles: Collection[str] = frozenset()) -> tuple[Block, ...]:
    """A whole document's blocks, with each passage as a box for the players.

    What may be a passage comes back as a box of unknown audience, whose style the GM can add to `read_aloud_styles`.
    A box that no choice would make a passage, such as a stat block or a marked secret, comes back without a style.
    """
    stretches = list(find_set_off(blocks))
    # A typeface that is used only for rules is no candidate.
    offered = {
        stretch.style
        for stretch in stretches
        if isinstance(blocks[stretch.end - 1], Box) or not is_about_the_rules(stretch.words)
    }
    result: list[Block] = []
    place = 0
    for stretch, is_sure in zip(stretches, sure_passages(blocks, stretches), strict=True):
        result += map(_without_style, blocks[place : stretch.start])
        place = stretch.end
        if stretch.style in read_aloud_styles:
            result += _as_passage(stretch, [])
        elif is_sure:
            result += _as_passage(stretch, _remarks(stretch))
        elif stretch.style and stretch.style in offered:
            result.append(Box(stretch.blocks, "unknown", stretch.style, blocks[stretch.start].page))
        else:
            result += blocks[stretch.start : stretch.end]
    return (*result, *map(_without_style, blocks[place:]))


def _without_style(block: Block) -> Block:
    if isinstance(block, Box) and block.audience != "gm":
        return replace(block, audience="unknown", style="")
    return block


def _remarks(stretch: SetOff) -> set[Block]:
    """The paragraphs of a passage that seem to be meant for the GM. Without a label, less proof of that is needed."""
    blocks = [block for block in _unnested(stretch.blocks) if not isinstance(block, Box | PictureBlock)]
    remarks: set[Block] = {block for block in blocks if is_about_the_game(words_of(block))}
    if not stretch.is_labelled and voice_of(stretch.words) is Voice.ADDRESS:
        addressed = [place for place, block in enumerate(blocks) if says_you(words_of(block))]
        for place, block in enumerate(blocks):
            voice = voice_of(words_of(block))
            # Between two paragraphs that speak to the players, a tale of hidden things is told to them too.
            is_within = bool(addressed) and addressed[0] <= place <= addressed[-1]
            if voice is Voice.GM or (voice is Voice.KNOWING and not is_within):
                remarks.add(block)
    return remarks


def _as_passage(stretch: SetOff, remarks: Collection[Block]) -> list[Block]:
    """The box for the players, and after it whatever stood in it that is, or may be, the GM's."""
    spoken: list[Block] = []
    doubtful: list[Block] = []
    kept: list[Block] = []
    is_under_gm_title = False
    for block in _unnested(stretch.blocks):
        is_under_gm_title |= _is_gm_title(block)
        if is_under_gm_title or is_private(block) or isinstance(block, PictureBlock):
            kept.append(_without_style(block))
        elif block in remarks:
            doubtful.append(block)
        elif isinstance(block, Paragraph):
            text, comments = split_comments(block.text)
            hidden = [comment.text for comment in comments] + _EMBED.findall(text)
            kept += [Box((Paragraph(words.strip()),), "gm", COMMENT, block.page) for words in hidden]
            if text := _EMBED.sub("", text).strip():
                spoken.append(replace(block, text=text))
        else:
            spoken.append(block)
    page = stretch.blocks[0].page
    boxes = (Box(tuple(spoken), "players", stretch.style, page), Box(tuple(doubtful), "unknown", stretch.style, page))
    return [*(box for box in boxes if box.blocks), *kept]


def _is_gm_title(block: Block) -> bool:
    """Whether it is a title such as “GM notes”, which keeps all that follows it in a box from the players."""
    if isinstance(block, Box) or is_aside(block):
        return False
    return is_private(block) and len(words_of(block).split()) <= _MOST_TITLE_WORDS


def _unnested(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with those of any inner box that is not the GM's in its place."""
    for block in blocks:
        if isinstance(block, Box) and not is_private(block):
            yield from _unnested(block.blocks)
        else:
            yield block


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
