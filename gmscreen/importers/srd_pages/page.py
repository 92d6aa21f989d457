"""A web page as a flat list of headings, paragraphs and tables. Nothing is fetched, and no entity is defined."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from gmscreen import names

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {"p", "div", "li", "dd", "dt", "caption", "blockquote", "br", "body", *_HEADINGS}
_UNSEEN = {"script", "style", "title", "nav", "sup"}
_WIDEST_CELL = 12  # columns


@dataclass
class PagePiece:
    text: str = ""
    heading: int = 0  # its level, if it is one
    rows: list[list[str]] = field(default_factory=list)  # a table's

    def as_text(self) -> str:
        return "\n".join(" | ".join(row) for row in self.rows) or self.text


class _PageParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[PagePiece] = []
        self._words: list[str] = []
        self._heading = 0
        self._rows: list[list[str]] | None = None
        self._span = 0  # the columns of the open cell
        self._unseen = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in ("table", "tr", "td", "th"):
            self.end_text()
            self._start_table_part(tag, dict(attrs).get("colspan") or "1")
        elif tag in _BLOCKS:
            self._break()
            self._heading = _HEADINGS.get(tag, 0)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in ("table", "tr", "td", "th"):
            self.end_text()
            if tag == "table":
                self._rows = None
        elif tag in _BLOCKS:
            self._break()
            self._heading = 0

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._words.append(data)

    def end_text(self) -> None:
        """Put the words gathered so far in the open cell, or else in a piece of their own."""
        text = names.plain_minus(names.one_line("".join(self._words)))
        self._words = []
        if self._span and self._rows:
            self._rows[-1] += [text] * self._span
        elif text:
            self.pieces.append(PagePiece(text, self._heading))
        self._span = 0

    def _break(self) -> None:
        if self._span:
            self._words.append(" ")
        else:
            self.end_text()

    def _start_table_part(self, tag: str, span: str) -> None:
        if tag == "table":
            self._rows = None
        elif tag == "tr":
            if self._rows is None:
                self._rows = []
                self.pieces.append(PagePiece(rows=self._rows))
            self._rows.append([])
        else:
            self._span = min(_WIDEST_CELL, max(1, int(span[:2]))) if span.isdecimal() else 1


def page_pieces(html: str) -> list[PagePiece]:
    parser = _PageParser()
    parser.feed(html)
    parser.close()
    parser.end_text()
    return parser.pieces
