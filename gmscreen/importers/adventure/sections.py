"""Cutting a document into the sections that become scenes: its rooms, and the GM's background as notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmscreen.importers.adventure.headings import room_name
from gmscreen.importers.adventure.outline import Outline
from gmscreen.importers.adventure.titles import Rank, Title, with_titles_apart
from gmscreen.importers.adventure.vocabulary import FRONT_MATTER, ROOM_PART
from gmscreen.importers.document.blocks import Block, Box, Heading, Paragraph, PictureBlock, TextTable
from gmscreen.importers.document.keys import has_key

_NOT_PROSE = re.compile(r"^(?:#\w|\\?\[|\(Picture|\(See |\*\*Properties).*|\W", re.MULTILINE)
_FEWEST_LETTERS = 20  # in a text that deserves a scene of its own, if it is no room


@dataclass(frozen=True)
class Section:
    """The blocks of one scene, without its title."""

    name: str
    blocks: tuple[Block, ...]
    is_note: bool = False
    chapter: str = ""
    page: int | None = None

    @property
    def is_keyed(self) -> bool:
        return has_key(self.name)


def split_into_sections(blocks: Sequence[Block], name: str, is_one_of_many: bool = False) -> list[Section]:
    """A section for each scene of a document whose passages are marked. `name` is for a text that has no heading.

    One of the files in a folder is one room, unless it plainly holds several.
    """
    outline = Outline(tuple(with_titles_apart(blocks)))
    blocks = outline.blocks
    starts = outline.starts()
    if is_one_of_many:
        sure = [start for start in starts if start.keyed or (not has_key(name) and outline.likeness(start) >= 2)]
        starts = starts if len(sure) > 1 else []
    if not starts:
        whole = _opening(outline, len(blocks), name)
        return [replace(whole, is_note=is_one_of_many and FRONT_MATTER.match(whole.name) is not None)]
    sections = []
    carried = list(blocks[: starts[0].place])
    if _has_content(carried):
        sections.append(replace(_opening(outline, starts[0].place, name), is_note=True))
        carried = []
    chapters = outline.chapters(starts)
    for start, end in zip(starts, [*(start.place for start in starts[1:]), len(blocks)], strict=True):
        body = _body(start, blocks[start.place : end])
        is_room = outline.is_room(start)
        is_empty = not body if is_room else not _has_content(body)
        if is_empty and end < len(blocks) and not (is_room and start.keyed):
            carried += blocks[start.place : end]
            continue
        chapter = chapters[start] or (name if is_one_of_many else "")
        kept = [block for block in carried if not (isinstance(block, Heading) and room_name(block.text) in chapter)]
        page = blocks[start.place].page
        sections.append(Section(start.name, (*kept, *body), not is_room, chapter, page))
        carried = []
    return sections


def _opening(outline: Outline, end: int, name: str) -> Section:
    """The blocks from the top, named by the title that they start with."""
    blocks = outline.blocks[:end]
    section = Section(name, blocks, page=blocks[0].page)
    first = next((title for title in outline.titles if title.level < Rank.RUN_IN), None)
    if first is None or first.place >= end or _letters(blocks[: first.place]) >= _FEWEST_LETTERS:
        return section
    if ROOM_PART.match(first.name) or (has_key(name) and not first.keyed):
        return section
    return replace(section, name=first.name, blocks=(*blocks[: first.place], *_body(first, blocks[first.place :])))


def _body(title: Title, blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks that begin with a title, without it."""
    rest = [Paragraph(title.rest, page=blocks[0].page)] if title.rest else []
    return (*rest, *blocks[1:])


def _has_content(blocks: Sequence[Block]) -> bool:
    return any(isinstance(block, PictureBlock) for block in blocks) or _letters(blocks) >= _FEWEST_LETTERS


def _letters(blocks: Sequence[Block]) -> int:
    count = 0
    for block in blocks:
        if isinstance(block, Paragraph):
            count += len(_NOT_PROSE.sub("", block.text))
        elif isinstance(block, Box):
            count += _letters(block.blocks)
        elif isinstance(block, TextTable):
            count += sum(len(cell) for row in block.rows for cell in row)
    return count
