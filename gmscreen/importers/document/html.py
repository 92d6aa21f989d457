"""Reading HTML into a `Document`. Nothing that it points to is fetched or run."""

import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from gmscreen.importers.document.blocks import (
    COMMENT,
    Audience,
    Block,
    Box,
    Document,
    Heading,
    Paragraph,
    PictureBlock,
    TextTable,
)
from gmscreen.importers.document.writing import escaped
from gmscreen.model.pictures import Picture

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag
    from bs4.element import PageElement

# Gives the picture for an image's `src` and `alt`, or None if it is not taken. The caller keeps its file or warns.
PictureSource = Callable[[str, str], Picture | None]

EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
UNSHOWN = frozenset(["script", "style", "head", "title", "template", "noscript", "svg", "nav"])
CONTAINERS = frozenset(["div", "aside", "section", "blockquote", "details"])
PARAGRAPHS = frozenset(
    ["p", "ul", "ol", "dl", "dt", "dd", "hr", "summary", "center", "figure", "figcaption", "tr", "pre", "caption"]
) | {"article", "main", "header", "footer", "body"}
_READ_ALOUD_CLASS = re.compile(r"descripti(?:ve|on)|read[-_ ]?aloud|boxed", re.IGNORECASE)
_SECRET_CLASS = re.compile(r"\b(?:secret|spoiler|[gd]m[-_ ]?(?:only|notes?))\b", re.IGNORECASE)
_SIDEBAR_CLASS = re.compile(r"\b(?:note|sidebar|callout|inset|tip|warning)\b", re.IGNORECASE)
_UNDISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STYLED_EMPHASIS = {
    "**": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"),
    "*": re.compile(r"font-style\s*:\s*italic"),
}
_NOT_BOLD = re.compile(r"font-weight\s*:\s*(?:normal|400)")
_SPACES = re.compile(r"\s+")
_DEEPEST = 150  # tags within tags; beyond it only the words are read


def read_html(html: str, title: str = "", pictures: PictureSource | None = None) -> Document:
    """The blocks of an HTML text. The class of a paragraph or a box becomes its style."""
    return Document(_ContainerReader(pictures).blocks_of(parsed(html).children), title)


def blocks_of_tag(tag: "Tag") -> tuple[Block, ...]:
    """The blocks of one element, without its pictures."""
    return _ContainerReader(None).blocks_of([tag])


def parsed(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup, ParserRejectedMarkup, UnusualUsageWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UnusualUsageWarning)
        try:
            return BeautifulSoup(html, "html.parser", multi_valued_attributes=None)
        except ParserRejectedMarkup:
            return BeautifulSoup(html.replace("<![", "&lt;!["), "html.parser", multi_valued_attributes=None)


def audience_of_class(class_names: str) -> Audience:
    """Whom a box is for, by its classes in HTML or in Homebrewery."""
    if _SECRET_CLASS.search(class_names):
        return "gm"
    if _READ_ALOUD_CLASS.search(class_names):
        return "players"
    return "gm" if _SIDEBAR_CLASS.search(class_names) else "unknown"


def audience_of_tag(tag: "Tag") -> Audience:
    if tag.name == "details" or tag.has_attr("hidden") or _UNDISPLAYED.search(attribute(tag, "style")):
        return "gm"
    return audience_of_class(f"{attribute(tag, 'class')} {attribute(tag, 'id') if tag.name in CONTAINERS else ''}")


def attribute(tag: "Tag", name: str) -> str:
    return str(tag.get(name) or "")


def _emphasis_of(tag: "Tag") -> list[str]:
    style = attribute(tag, "style")
    marks = [mark for mark, pattern in _STYLED_EMPHASIS.items() if pattern.search(style)]
    if tag.name in EMPHASIS and not (EMPHASIS[tag.name] == "**" and _NOT_BOLD.search(style)):
        marks.append(EMPHASIS[tag.name])
    return marks


def _inline_markdown(runs: list[tuple[str, tuple[str, ...]]]) -> str:
    """Runs of text, each with its marks of emphasis, as Markdown. No space stands inside a mark."""
    written = ""
    gap = ""
    opened: list[str] = []
    for text, marks in [*runs, ("\0", ())]:
        words = text.strip()
        if not words:
            gap += text
            continue
        while not set(opened) <= set(marks):
            written += opened.pop()
        gap += text[: len(text) - len(text.lstrip())]
        added = [mark for mark in marks if mark not in opened]
        opened += added
        written += ("  \n" if "\n" in gap else gap[:1]) + "".join(added) + words
        gap = text[len(text.rstrip()) :]
    return written.removesuffix("\0").strip()


def _taken_cells(table: "Tag") -> list[list["Tag"]]:
    """Takes a table's cells out of it, row by row. A cell that was never closed held all those after it."""
    from bs4 import Tag

    rows: list[list[Tag]] = []
    found = []
    waiting = table.contents[::-1]
    while waiting:
        tag = waiting.pop()
        if not isinstance(tag, Tag) or tag.name == "table":
            continue
        if tag.name == "tr" or (tag.name in ("td", "th") and not rows):
            rows.append([])
        if tag.name in ("td", "th"):
            rows[-1].append(tag)
        if tag.name in ("tr", "td", "th"):
            found.append(tag)
        waiting += tag.contents[::-1]
    for tag in reversed(found):
        tag.extract()
    return [row for row in rows if row]


class _ContainerReader:
    """Gathers the blocks of one container."""

    def __init__(self, pictures: PictureSource | None, nesting: int = 0, marks: tuple[str, ...] = ()) -> None:
        self._pictures = pictures
        self._nesting = nesting
        self._marks = marks
        self._blocks: list[Block] = []
        self._runs: list[tuple[str, tuple[str, ...]]] = []
        self._after: list[Block] = []  # the figures and comments within the paragraph that is being read
        self._next = Paragraph("")  # its marker, depth and style
        self._lists: list[int | None] = []  # the next number of each open list that has numbers

    def blocks_of(self, nodes: Iterable["PageElement"]) -> tuple[Block, ...]:
        for node in nodes:
            self._read(node)
        self._end_paragraph()
        return tuple(self._blocks)

    def _inner(self, tag: "Tag") -> tuple[Block, ...]:
        return _ContainerReader(self._pictures, self._nesting + 3, self._marks).blocks_of(tag.children)

    def _read(self, node: "PageElement") -> None:
        from bs4.element import Comment, NavigableString, Tag

        if isinstance(node, Comment):
            self._add_comment(node)
        elif type(node) is NavigableString:
            self._runs.append((escaped(_SPACES.sub(" ", node)), self._marks))
        elif isinstance(node, Tag) and node.name not in UNSHOWN:
            if self._nesting > _DEEPEST:
                self._add_comment(node.get_text(" "))
            else:
                self._read_tag(node)

    def _add_comment(self, text: str) -> None:
        if words := " ".join(text.split()):
            self._after.append(Box((Paragraph(escaped(words)),), "gm", COMMENT))

    def _read_tag(self, tag: "Tag") -> None:
        audience = audience_of_tag(tag)
        is_block = tag.name in CONTAINERS or tag.name in PARAGRAPHS
        if tag.name == "img":
            self._read_image(tag)
        elif tag.name == "br":
            self._runs.append(("\n", ()))
        elif tag.name in HEADINGS and audience != "gm":
            self._read_heading(tag)
        elif tag.name == "table":
            self._read_table(tag, audience)
        elif is_block and tag.name != "body" and (audience != "unknown" or tag.name in ("blockquote", "aside")):
            self._read_box(tag, audience)
        elif audience == "gm" and not is_block:
            self._add_comment(tag.get_text(" "))
            for image in tag.find_all("img"):
                self._read_image(image)
        elif tag.name in ("ul", "ol"):
            self._read_list(tag)
        elif is_block or tag.name == "li":
            self._read_paragraph(tag)
        else:
            self._read_children(tag)

    def _read_children(self, tag: "Tag") -> None:
        outer = self._marks
        self._marks = tuple(dict.fromkeys([*outer, *_emphasis_of(tag)]))
        self._nesting += 1
        waiting = list(tag.children)[::-1]
        while waiting:
            child = waiting.pop()
            # A <p> or an <li> that is never closed holds all those that follow it.
            if tag.name in ("p", "li") and getattr(child, "name", None) == tag.name:
                self._begin_paragraph(child)  # type: ignore[arg-type]
                waiting += list(child.children)[::-1]  # type: ignore[attr-defined]
            else:
                self._read(child)
        self._nesting -= 1
        self._marks = outer

    def _read_image(self, tag: "Tag") -> None:
        if self._pictures and (picture := self._pictures(attribute(tag, "src"), attribute(tag, "alt"))):
            self._after.append(PictureBlock(picture))

    def _read_heading(self, tag: "Tag") -> None:
        self._end_paragraph()
        if words := self._words_of(tag):
            self._blocks.append(Heading(words, HEADINGS[tag.name]))
        self._end_paragraph()

    def _words_of(self, tag: "Tag") -> str:
        """What a heading or a cell says, on one line. Its figures and boxes follow it."""
        texts = []
        for block in self._inner(tag):
            if isinstance(block, Paragraph | Heading):
                texts.append(block.text)
            else:
                self._after.append(block)
        return " ".join(" ".join(texts).split())

    def _read_table(self, table: "Tag", audience: Audience) -> None:
        self._end_paragraph()
        cells = _taken_cells(table)
        self._blocks += self._inner(table)  # its caption, and whatever else stood outside the cells
        if all(len(row) == 1 for row in cells):
            # A table of one column is how a word processor draws a box.
            blocks = tuple(block for (cell,) in cells for block in self._inner(cell))
            self._blocks += [Box(blocks, audience, "Framed box")] if blocks else []
            return
        rows = TextTable(tuple(tuple(map(self._words_of, row)) for row in cells))
        self._blocks.append(Box((rows,), "gm") if audience == "gm" else rows)
        self._end_paragraph()

    def _read_box(self, tag: "Tag", audience: Audience) -> None:
        self._end_paragraph()
        style = attribute(tag, "class") or ("Quotation" if tag.name == "blockquote" else "Sidebar")
        if blocks := self._inner(tag):
            self._blocks.append(Box(blocks, audience, style))

    def _read_list(self, tag: "Tag") -> None:
        self._end_paragraph()
        start = attribute(tag, "start")
        first = int(start) if start.isdecimal() and len(start) < 9 else 1
        self._lists.append(first if tag.name == "ol" else None)
        self._read_children(tag)
        self._end_paragraph()
        self._lists.pop()

    def _read_paragraph(self, tag: "Tag") -> None:
        self._begin_paragraph(tag)
        if tag.name == "pre":
            self._runs += [(escaped(line), ()) for line in re.split("(\n)", tag.get_text())]
        else:
            self._read_children(tag)
        self._end_paragraph()
        self._next = Paragraph("")

    def _begin_paragraph(self, tag: "Tag") -> None:
        self._end_paragraph()
        if tag.name == "p":
            self._next = replace(self._next, style=attribute(tag, "class"))
        elif tag.name == "li":
            number = self._lists[-1] if self._lists else None
            self._next = Paragraph("", "-" if number is None else f"{number}.", max(0, len(self._lists) - 1))
            if number is not None:
                self._lists[-1] = number + 1

    def _end_paragraph(self) -> None:
        if text := _inline_markdown(self._runs):
            self._blocks.append(replace(self._next, text=text))
            self._next = Paragraph("")
        self._blocks += self._after
        self._runs = []
        self._after = []
