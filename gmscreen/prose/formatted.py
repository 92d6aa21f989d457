"""A room's Markdown as plain words, with its formatting kept beside them.

Checks, dice and names are looked for in the plain words, so one may run across bold type or a line break.
A comment is shown to the GM after the block that held it, and is never part of a passage.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from gmscreen.prose.comments import Comment, split_comments
from gmscreen.prose.markdown import CALLOUT, READ_ALOUD_MARK, parser

if TYPE_CHECKING:
    from markdown_it.token import Token

PASSAGE = "passage"  # the tag of a block to read aloud
_STYLES = ("strong", "em", "s")
WIKI_LINK = re.compile(r"!?\[\[(?!/)([^\[\]|]+)(?:\|([^\[\]]+))?\]\]")
_EMBED = re.compile(r" ?!\[\[[^\[\]]+\]\]")
_END_OF_A_QUOTE = re.compile(r"^( {0,3}>.*\n)(?= {0,3}[^>\s])", re.MULTILINE)
_DEFINITION = re.compile(r"^([ >]*)(?=\[[^\[\]\n]+\]:)", re.MULTILINE)
_SENTENCE_ENDS = tuple('.!?:"”')
_NARROW_COLUMN = 30  # letters
_WIDE_COLUMN = 45


class Edge(NamedTuple):
    """Where a block opens or closes. `tag` is HTML's, or PASSAGE."""

    tag: str
    opens: bool
    number: int = 1  # that of a numbered list's first item, or which passage it is


class StyledRun(NamedTuple):
    """A stretch of the plain text that is all in the same styles, which are HTML's tags."""

    start: int
    end: int
    styles: tuple[str, ...] = ()


class Pointer(NamedTuple):
    """Words that were written as a link, and the name of the note or heading that they point to."""

    start: int
    end: int
    target: str


class Formatted(NamedTuple):
    text: str
    pieces: tuple[Edge | StyledRun, ...]
    pointers: tuple[Pointer, ...]
    passages: tuple[str, ...]  # each that is to be read aloud, in plain words

    def styled(self, passage: int) -> list[StyledRun]:
        """The stretches of a passage that have any style, counted from its own start."""
        pieces = self.pieces[self.pieces.index(Edge(PASSAGE, True, passage)) :]
        words = [piece for piece in pieces[: pieces.index(Edge(PASSAGE, False))] if isinstance(piece, StyledRun)]
        if not words:
            return []
        start = self.text.rfind(self.passages[passage], 0, words[-1].end)
        return [StyledRun(max(0, each.start - start), each.end - start, each.styles) for each in words if each.styles]


@lru_cache(maxsize=64)
def formatted(read_aloud: str, notes: str) -> Formatted:
    """The two texts of a room as one, ready to be searched and shown."""
    reader = _MarkdownReader()
    passage, comments = split_comments(read_aloud, is_passage=True)
    if passage.strip():
        reader.open_passage()
        reader.read(passage)
        reader.close_passage()
    for comment in comments:
        reader.add_comment(comment.text)
    reader.read(*split_comments(notes))
    return Formatted(reader.text, tuple(reader.pieces), tuple(reader.pointers), tuple(reader.passages))


def part_first_paragraph(notes: str) -> tuple[str, str]:
    """The first plain paragraph, if there is one, and the notes without it."""
    blocks = notes.split("\n\n")
    uncommented = split_comments(notes)[0]
    for place, block in enumerate(blocks):
        words = split_comments(block)[0].strip()
        if words and words in uncommented and not words.startswith(("#", ">", "|", "- ", "* ", "```")):
            return block, "\n\n".join(blocks[:place] + blocks[place + 1 :])
    return "", notes


def _line_as_parsed(markdown: str, comments: Sequence[Comment]) -> list[Comment]:
    """The comments with the line numbers that they have once `_as_it_looks` has added its empty lines."""
    if not comments:
        return []
    line_starts = list(accumulate((len(line) + 1 for line in markdown.split("\n")), initial=0))
    added = [quote.end() for quote in _END_OF_A_QUOTE.finditer(markdown)]
    return [Comment(line + bisect_right(added, line_starts[line]), text) for line, text in comments]


def _as_it_looks(markdown: str) -> str:
    """The Markdown, changed so that it parses as it looks.

    Otherwise the line after a quote would run into it, secret or not, and a line like “[Key]: brass” would vanish.
    """
    return _DEFINITION.sub(r"\1\\", _END_OF_A_QUOTE.sub("\\1\n", markdown))


def is_wrapped(line: str, following: str) -> bool:
    """Whether a line ends only because its column did, as in a text copied from a page."""
    if line.rstrip().endswith(_SENTENCE_ENDS):
        return False
    return len(line) >= (_NARROW_COLUMN if following[:1].islower() else _WIDE_COLUMN)


class _MarkdownReader:
    def __init__(self) -> None:
        self.text = ""
        self.pieces: list[Edge | StyledRun] = []
        self.pointers: list[Pointer] = []
        self.passages: list[str] = []
        self._passage_start: int | None = None
        self._quotes: list[bool] = []  # for each open quote, whether it is a passage
        self._in_comment = False
        self._embeds: list[str] = []  # the pictures and notes embedded in the open passage, whose names may tell
        self._gap = ""  # what goes before the next words, such as a blank line or a list's dash

    def open_passage(self) -> None:
        self.pieces.append(Edge(PASSAGE, True, len(self.passages)))
        self._passage_start = len(self.text)

    def close_passage(self) -> None:
        self.pieces.append(Edge(PASSAGE, False))
        self.passages.append(self.text[self._passage_start :].strip())
        self._passage_start = None
        embeds = self._embeds
        self._embeds = []
        for embed in embeds:
            self.add_comment(embed)

    def add_comment(self, markdown: str) -> None:
        self._in_comment = True
        self._edge("blockquote", opens=True)
        self.read(markdown)
        self._edge("blockquote", opens=False)
        self._in_comment = False

    def read(self, markdown: str, comments: Sequence[Comment] = ()) -> None:
        tokens = parser().parse(_as_it_looks(markdown))
        waiting = deque(_line_as_parsed(markdown, comments))
        for place, token in enumerate(tokens):
            while waiting and token.level == 0 and token.map and waiting[0].line < token.map[0]:
                self.add_comment(waiting.popleft().text)
            if token.type == "inline":
                starts_a_quote = place >= 2 and tokens[place - 2].type == "blockquote_open"
                self._inline(token.children or [], starts_a_quote)
            elif token.type == "blockquote_open":
                self._open_quote(tokens[place + 1 : place + 3])
            elif token.type == "blockquote_close":
                self._close_quote()
            elif token.type in ("fence", "code_block"):
                self._edge("p", opens=True)
                self._add(token.content.rstrip(), ("code",))
                self._edge("p", opens=False)
            elif not token.hidden:
                self._edge(token.tag, token.nesting >= 0, int(token.attrs.get("start", 1)))
                if token.type == "list_item_open":
                    self._gap += f"{token.info}. " if token.info else "- "
            else:
                self._gap = self._gap or "\n"
        for comment in waiting:
            self.add_comment(comment.text)

    def _open_quote(self, first: list["Token"]) -> None:
        is_marked = first[0].nesting > 0 and first[-1].content.lower().startswith(READ_ALOUD_MARK)
        is_passage = is_marked and self._passage_start is None and not self._in_comment
        self._quotes.append(is_passage)
        if is_passage:
            self.open_passage()
        else:
            self._edge("blockquote", opens=True)

    def _close_quote(self) -> None:
        if self._quotes.pop():
            self.close_passage()
        else:
            self._edge("blockquote", opens=False)

    def _edge(self, tag: str, opens: bool, number: int = 1) -> None:
        self.pieces.append(Edge(tag, opens, number))
        if tag in ("td", "th"):
            self._gap = self._gap or " | "
        elif tag in ("li", "tr", "thead"):
            self._gap = "\n\n" if self._gap.startswith("\n\n") else "\n"
        elif not opens:
            self._gap = "\n\n"

    def _add(self, words: str, styles: tuple[str, ...]) -> None:
        if words:
            self.text += self._gap
            self._gap = ""
            self.pieces.append(StyledRun(len(self.text), len(self.text) + len(words), styles))
            self.text += words

    def _inline(self, tokens: list["Token"], starts_a_quote: bool) -> None:
        if starts_a_quote and tokens and (callout := CALLOUT.match(tokens[0].content)):
            rest = tokens[0].content[callout.end() :]
            tokens = [tokens[0].copy(content=rest), *tokens[1:]]
        styles: list[str] = []
        line = ""
        link = Pointer(0, 0, "")
        for place, token in enumerate(tokens):
            if token.tag in _STYLES and token.nesting > 0:
                styles.append(token.tag)
            elif token.tag in _STYLES:
                styles.pop()
            elif token.type == "link_open":
                link = Pointer(len(self.text + self._gap), 0, unquote(str(token.attrs["href"])))
            elif token.type == "link_close" and len(self.text) > link.start:
                self.pointers.append(link._replace(end=len(self.text)))
            elif token.type in ("softbreak", "hardbreak") and line:
                following = tokens[place + 1].content if place + 1 < len(tokens) else ""
                runs_on = token.type == "softbreak" and is_wrapped(line, following)
                self._add(" " if runs_on else "\n", tuple(styles))
                line = ""
            elif token.type == "image" and self._passage_start is not None:
                self._embeds.append(token.content)
            else:
                words = self._without_embeds(token.content)
                self._add_with_wiki_links(words, (*styles, "code") if token.tag == "code" else tuple(styles))
                line += words

    def _without_embeds(self, text: str) -> str:
        """In a passage, set aside each `![[file]]` to be shown to the GM alone."""
        if self._passage_start is None:
            return text
        self._embeds += _EMBED.findall(text)
        return _EMBED.sub("", text)

    def _add_with_wiki_links(self, text: str, styles: tuple[str, ...]) -> None:
        done = 0
        for link in WIKI_LINK.finditer(text):
            self._add(text[done : link.start()], styles)
            words = link[2] or link[1].strip("#").replace("#", " › ")
            self._add(words, styles)
            self.pointers.append(Pointer(len(self.text) - len(words), len(self.text), link[1]))
            done = link.end()
        self._add(text[done:], styles)
