"""The paragraphs, headings, list items and table rows of a room's text."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

Kind = Literal["text", "heading", "bullet", "number", "code", "rule", "header", "row"]
Style = Literal["comment", "strong", "s", "em", "code"]
ITEMS = ("bullet", "number")
ROWS = ("header", "row")
FIRST_BOX = 1  # the number of the box that `Scene.read_aloud` holds


class TextSpan(NamedTuple):
    """Words in the same styles. `link` is the Markdown around them, less the words: “[[Well” or “[](well.md)”."""

    text: str
    styles: frozenset[Style] = frozenset()
    link: str = ""

    @property
    def is_for_gm(self) -> bool:
        """Comments and the names of embedded files are never read aloud."""
        return "comment" in self.styles or self.link.startswith("!")


Spans = tuple[TextSpan, ...]


class Block(NamedTuple):
    kind: Kind = "text"
    cells: tuple[Spans, ...] = ((),)  # Only a table's row has more than one.
    box: int = 0  # Neighbours with the same number, other than 0, are one passage to read aloud.
    quotes: int = 0  # how many quotes deep it stands, not counting its box
    depth: int = 0  # how many lists deep
    level: int = 0  # a heading's level, or the number at which a list starts

    @property
    def text(self) -> str:
        return " ".join("".join(span.text for span in cell) for cell in self.cells)

    @property
    def shape(self) -> "Block":
        """The block without its words."""
        return Block(self.kind, ((),) * len(self.cells), self.box, self.quotes, self.depth, self.level)

    @property
    def is_blank(self) -> bool:
        """Whether Markdown has no way to save it."""
        return self.kind not in ("rule", *ROWS) and not any(span.text.strip() for cell in self.cells for span in cell)


class Sourced(NamedTuple):
    """A block with the Markdown that it was read from, and what stood between that and the block before."""

    block: Block
    gap: str
    source: str


class Texts(NamedTuple):
    read_aloud: str
    notes: str


def joined(spans: Iterable[TextSpan]) -> Spans:
    """The spans without empty ones, and with neighbours that look alike as one."""
    groups = groupby((span for span in spans if span.text), key=lambda span: (span.styles, span.link))
    return tuple(TextSpan("".join(span.text for span in group), *look) for look, group in groups)
