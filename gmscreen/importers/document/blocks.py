"""A document as headings, paragraphs, boxes, tables and figures, in reading order.

A reader reports what is on the page. What it means, such as where a room begins, is decided from these blocks alone.
Texts are inline Markdown, with only emphasis, links and hard line breaks. A `page` counts from 1, and is None in a
format that has no pages. A `style` is equal for blocks that look alike, and says how in a few words: “Shaded box”.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gmscreen.model.pictures import Picture

# Whom the source itself says that a box is for. A mere frame, shade or quotation is "unknown".
Audience = Literal["players", "gm", "unknown"]

# The styles that mean the same in every format.
COMMENT = "Comment"  # a GM's `Box` that its author hid from view
CODE = "Code"  # a `Paragraph` whose text is a fenced block, fences and all
RULE = "Rule"  # a `Paragraph` that is only a line across the page


@dataclass(frozen=True)
class Heading:
    text: str
    level: int  # 1 is the largest
    page: int | None = None


@dataclass(frozen=True)
class Paragraph:
    text: str
    marker: str = ""  # "-" or "3." for an item of a list
    depth: int = 0  # how many lists are around the item's own
    style: str = ""  # empty for the running text
    page: int | None = None


@dataclass(frozen=True)
class Box:
    blocks: tuple["Block", ...]
    audience: Audience = "unknown"
    style: str = ""
    page: int | None = None


@dataclass(frozen=True)
class TextTable:
    rows: tuple[tuple[str, ...], ...]  # the first is its heading
    page: int | None = None


@dataclass(frozen=True)
class PictureBlock:
    picture: Picture
    page: int | None = None


Block = Heading | Paragraph | Box | TextTable | PictureBlock


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    title: str = ""  # the name of its file
    files: Mapping[str, bytes | Path] = field(default_factory=dict)  # its pictures and its own PDF, by `FileName`
    pdf: str = ""  # the `FileName` of the PDF that it was read from
    warnings: tuple[str, ...] = ()


def text_of(block: Block) -> str:
    """All the text of a block, as inline Markdown."""
    match block:
        case Heading(text) | Paragraph(text):
            return text
        case Box(blocks):
            return "\n".join(map(text_of, blocks))
        case TextTable(rows):
            return "\n".join(" ".join(row) for row in rows)
        case PictureBlock():
            return ""
