"""Reading Markdown, in any of its dialects, or plain text into a `Document`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.errors import Refusal
from gmscreen.importers.document.blocks import (
    CODE,
    COMMENT,
    RULE,
    Block,
    Box,
    Document,
    Heading,
    Paragraph,
    PictureBlock,
    TextTable,
)
from gmscreen.importers.document.dialects import CALLOUT_MARK, IMAGE, common_mark, plain_characters
from gmscreen.importers.document.linked_pictures import LinkedPictures, PictureFolder, file_name
from gmscreen.importers.document.plain import unwrapped, without_page_breaks
from gmscreen.prose.markdown import READ_ALOUD_MARK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DEEPEST = 100
_FENCE_AROUND = re.compile(r"\A\s*+```(?:markdown|md|text)? *\n(.*)```\s*\Z", re.DOTALL)
_FENCE = re.compile(r"^(?=```)", re.MULTILINE)
_HASH_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]", re.MULTILINE)
# A wrapped quote may go on without its mark, but only in the middle of a sentence.
_END_OF_QUOTE = re.compile(r"^([ \t]*>.*\n)(?=[ \t]*[^\s>a-zß-ÿ])", re.MULTILINE)
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_EMBEDDED_NOTE = re.compile(r" ?\(See [^()\n]{1,300}\)")
_GM_LABEL = re.compile(r"\*\*(?:Secret|Note|Properties):\*\*")
_READ_ALOUD_LABEL = re.compile(r"[*_\[(]{0,3}(?:read[- ]?aloud|box(?:ed)? text|flavou?r text)\b", re.IGNORECASE)
_ITALIC_LINE = re.compile(r"([*_])(?![*_ ])(?:(?!\1).|\1\1){38,}\1\.?")


def read_markdown(text: str, title: str = "", folder: Path | None = None) -> Document:
    """The blocks of a text. Its pictures are taken from within `folder`."""
    return read_linked_markdown(text, title, LinkedPictures(PictureFolder(folder) if folder else None))


def read_linked_markdown(text: str, title: str, pictures: LinkedPictures) -> Document:
    """Like `read_markdown`, for one of the files that share a folder."""
    source = plain_characters(text)
    if source.count("```") == 2:
        source = _FENCE_AROUND.sub(r"\1", source)
    source = common_mark(without_page_breaks(source))
    if "**" not in text and not _HASH_HEADING.search(source):
        source = unwrapped(source)
    if len(_FENCE.findall(source)) % 2:
        source = _FENCE.sub(r"\\", source)  # One that is never closed would make code of all the rest.
    source = _END_OF_QUOTE.sub(r"\1\n", source)
    blocks = _Builder(source, pictures).blocks()
    return Document(blocks, title, pictures.files, warnings=pictures.warnings)


@cache
def _parser() -> "MarkdownIt":
    """A parser of blocks alone, which leaves their text as it was written. An indent never means code."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST}).enable("table")
    parser.block.ruler.disable(["code", "reference"])
    parser.core.ruler.disable(["inline", "text_join"])
    return parser


class _Builder:
    def __init__(self, source: str, pictures: LinkedPictures) -> None:
        self._lines = source.split("\n")
        self._tokens = iter(_parser().parse(source))
        self._pictures = pictures

    def blocks(self, in_quote: bool = False) -> tuple[Block, ...]:
        """The blocks up to the end of the text, or of the quote that has just been opened."""
        blocks: list[Block] = []
        depth = -1
        marker = ""
        for token in self._tokens:
            if token.level >= _DEEPEST - 2:
                raise Refusal("This text has too many lists or quotes within each other.")
            if token.type == "blockquote_close":
                break
            if token.type in ("list_item_open", "list_item_close"):
                depth += token.nesting
                marker = "" if token.nesting < 0 else f"{token.info}{token.markup}" if token.info else "-"
            for block in self._blocks_at(token, in_quote):
                if marker and isinstance(block, Paragraph) and not block.style:
                    block = replace(block, marker=marker, depth=depth)
                marker = ""
                blocks.append(block)
        return tuple(blocks)

    def _blocks_at(self, token: "Token", in_quote: bool) -> Iterator[Block]:
        match token.type:
            case "blockquote_open":
                yield from _box(self.blocks(in_quote=True))
            case "heading_open":
                yield from self._heading(token, next(self._tokens).content, in_quote)
            case "paragraph_open":
                yield from self._paragraphs(next(self._tokens).content, in_quote)
            case "table_open":
                yield from self._table(token, in_quote)
            case "fence":
                code = token.content.removesuffix("\n").replace(CALLOUT_MARK, "")
                yield Paragraph(f"{token.markup}{token.info}\n{code}\n{token.markup}", style=CODE)
            case "hr":
                yield Paragraph(token.markup[0] * 3, style=RULE)

    def _heading(self, token: "Token", text: str, in_quote: bool) -> Iterator[Block]:
        is_underlined = not token.markup.startswith("#")
        if is_underlined and ("\n" in text or len(text) > 80 or text.endswith(".") or not text[0].isalnum()):
            yield from self._paragraphs(text, in_quote)
            yield Paragraph("---", style=RULE)
            return
        words, figures = self._without_images(text)
        if words:
            yield Heading(words, int(token.tag[1]))
        yield from figures

    def _paragraphs(self, text: str, in_quote: bool) -> Iterator[Block]:
        text, after = self._without_images(text)
        if text.startswith("%%") and text.endswith("%%"):
            if words := text.strip("% "):
                yield _comment(words)
            text = ""
        elif in_quote:
            # The name of an embedded note may give a secret away.
            after += [_comment(embed.strip()) for embed in _EMBEDDED_NOTE.findall(text)]
            text = _EMBEDDED_NOTE.sub("", text)
        for lines in _parted([line.lstrip() for line in text.split("\n") if line.strip()]):
            yield Paragraph(_with_line_breaks(lines, in_quote))
        yield from after

    def _without_images(self, text: str) -> tuple[str, list[Block]]:
        """The text, and for each of its images a figure, or else its name as a comment."""
        blocks: list[Block] = []
        for image in IMAGE.finditer(text):
            if picture := self._pictures.take(image["link"], image["caption"]):
                blocks.append(PictureBlock(picture))
            elif caption := image["caption"].strip() or file_name(image["link"]):
                blocks.append(_comment(f"(Picture: {caption})"))
        return IMAGE.sub("", text).strip(), blocks

    def _table(self, token: "Token", in_quote: bool) -> Iterator[Block]:
        """A table, from its lines. The parser's cells would lack those that are beyond the heading's width."""
        next(each for each in self._tokens if each.type == "table_close")
        first, end = token.map or (0, 0)
        heading, _, *lines = (line.lstrip("> \t") for line in self._lines[first:end])
        count = next((place for place, line in enumerate(lines) if "|" not in line), len(lines))
        text, figures = self._without_images("\n".join([heading, *lines[:count]]))
        rows = (_CELL_EDGE.split(line.strip().removeprefix("|").removesuffix("|")) for line in text.split("\n"))
        yield TextTable(tuple(tuple(cell.strip() for cell in row) for row in rows))
        yield from figures
        yield from self._paragraphs("\n".join(lines[count:]), in_quote)


def _comment(words: str) -> Box:
    return Box((Paragraph(words),), "gm", COMMENT)


def _box(blocks: tuple[Block, ...]) -> Iterator[Block]:
    """A quote as a box, followed by the figures and the comments that stood in it."""
    inner = [block for block in blocks if not _stands_apart(block)]
    first = inner[0] if inner else None
    if isinstance(first, Paragraph) and first.text.startswith(READ_ALOUD_MARK):
        words = first.text.removeprefix(READ_ALOUD_MARK).strip()
        inner[:1] = [replace(first, text=words)] if words else []
        box = Box(tuple(inner), "players", "Read-aloud box")
    elif isinstance(first, Paragraph) and _GM_LABEL.match(first.text):
        box = Box(tuple(inner), "gm", "Callout")
    else:
        box = Box(tuple(inner), "unknown", "Quotation")
    if any(isinstance(block, Paragraph) and CALLOUT_MARK in block.text for block in box.blocks):
        box = Box(tuple(map(_without_mark, box.blocks)), "gm", "Callout")
    if box.blocks:
        yield box
    yield from filter(_stands_apart, blocks)


def _without_mark(block: Block) -> Block:
    return replace(block, text=block.text.replace(CALLOUT_MARK, "")) if isinstance(block, Paragraph) else block


def _stands_apart(block: Block) -> bool:
    return isinstance(block, PictureBlock) or (isinstance(block, Box) and block.style == COMMENT)


def _parted(lines: list[str]) -> Iterator[list[str]]:
    """A paragraph's lines in groups. A passage that lacks its empty lines is a paragraph of its own all the same."""
    group: list[str] = []
    for line in lines:
        follows_passage = len(group) == 1 and _ITALIC_LINE.fullmatch(group[0].rstrip())
        ends_labelled = group and _READ_ALOUD_LABEL.match(group[0]) and line.startswith("**")
        if group and (follows_passage or ends_labelled or _READ_ALOUD_LABEL.match(line)):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _with_line_breaks(lines: list[str], in_quote: bool) -> str:
    """Keeps the lines of a stat block or a short list apart, which Markdown would run together."""
    is_prose = in_quote or (lines[0][0] in "*_" and lines[0][1:2] not in "*_") or _READ_ALOUD_LABEL.match(lines[0])
    written = []
    for line, below in pairwise(lines):
        is_apart = not is_prose and not below[0].islower() and (len(line) < 60 or line.endswith("."))
        written.append(f"{line.rstrip()}  " if is_apart or below.startswith("**") else line)
    return "\n".join([*written, lines[-1].rstrip()])
