"""Writing blocks as the Markdown of a scene's notes."""

import re
from collections.abc import Iterable, Iterator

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
from gmscreen.prose.markdown import READ_ALOUD_MARK

_SIGNS = re.compile(r"[\\*`\[\]]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=%)%|<(?=!--)|&(?=#?\w+;)")
_BLOCK_SIGN = re.compile(r"^(?=#{1,6}(?: |$)|>)", re.MULTILINE)
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_DEEPEST_HEADING = 6


def escaped(words: str) -> str:
    """Plain words as inline Markdown that shows just those words."""
    return _SIGNS.sub(r"\\\g<0>", words)


def markdown_of(blocks: Iterable[Block]) -> str:
    """The blocks as Markdown, without their figures.

    A box is a quote, under `READ_ALOUD_MARK` if it is for the players. A GM's box within such a one follows it.
    """
    parts: list[str] = []
    items: list[tuple[int, int]] = []  # the depth of each open list item, and where its text begins
    for block in blocks:
        if isinstance(block, Paragraph) and block.marker:
            is_introduced = bool(parts) and parts[-1].rstrip("*_").endswith(":") and parts[-1][0] not in "#>|"
            gap = "\n" if items or (is_introduced and block.marker in ("-", "1.")) else "\n\n"
            items = [item for item in items if item[0] < block.depth]
            indent = items[-1][1] if items else 0
            items.append((block.depth, indent + len(block.marker) + 1))
            text = block.text.replace("\n", "\n" + " " * items[-1][1])
            parts += [gap, f"{' ' * indent}{block.marker} {text}"]
        elif text := _written(block):
            items = []
            parts += ["\n\n", text]
    return "".join(parts[1:])


def as_comment(words: str) -> str:
    return f"%%{words.replace('%%', '%').strip('% ')}%%"


def _written(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * min(level, _DEEPEST_HEADING)} {' '.join(text.split())}"
        case Paragraph(text):
            return text if block.style in (CODE, RULE) else _BLOCK_SIGN.sub(r"\\", text)
        case TextTable(rows):
            return _table(rows)
        case Box():
            return _box(block)
        case PictureBlock():
            return ""


def _table(rows: tuple[tuple[str, ...], ...]) -> str:
    if not any(rows):
        return ""
    # Markdown drops the cells of a row that is wider than the first.
    width = max(map(len, rows))
    heading = rows[0] + ("",) * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in (heading, ("---",) * width, *rows[1:]) if row)


def _cell(text: str) -> str:
    return _BARE_PIPE.sub(r"\\|", " ".join(text.replace("\\\n", " ").split()))


def _box(box: Box) -> str:
    if box.style == COMMENT:
        return "\n\n".join(as_comment(line) for line in markdown_of(box.blocks).split("\n") if line.strip("% "))
    if box.audience != "players":
        return _quoted(markdown_of(box.blocks))
    secrets: list[Block] = []
    passage = markdown_of(_without_secrets(box.blocks, secrets))
    parts = (passage and _quoted(f"{READ_ALOUD_MARK}\n{passage}"), markdown_of(secrets))
    return "\n\n".join(filter(None, parts))


def _without_secrets(blocks: Iterable[Block], secrets: list[Block]) -> Iterator[Block]:
    """The blocks of a passage, out of their inner boxes. Those for the GM are added to `secrets`."""
    for block in blocks:
        if not isinstance(block, Box):
            yield block
        elif block.audience == "gm":
            secrets.append(block)
        else:
            yield from _without_secrets(block.blocks, secrets)


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n")) if markdown else ""
