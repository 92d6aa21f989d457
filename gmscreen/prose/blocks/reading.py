"""Reading a room's Markdown into blocks, each with the lines that it came from.

It is read as `formatted` reads it: first the comments are taken out, and then the rest is parsed.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.prose.blocks.inline import read_line, spans_of
from gmscreen.prose.blocks.model import FIRST_BOX, Block, Kind, Sourced, Spans, Texts, TextSpan, joined
from gmscreen.prose.comments import callout_text, gm_callouts, marked_comments, unquoted
from gmscreen.prose.markdown import CALLOUT, READ_ALOUD_MARK, parser

if TYPE_CHECKING:
    from markdown_it.token import Token

# A comment's stand-in is punctuation, so that bold type beside it parses as it would beside a space.
_STAND_IN = re.compile("\u2e22\ue000(\\d+)\u2e23")
_STAND_INS = "(?:\u2e22\ue000\\d+\u2e23[ \t]*)+"
_ONLY_COMMENTS = re.compile(rf"[ \t>]*{_STAND_INS}")
_IN_THE_WAY = re.compile(rf"^([ \t>]*){_STAND_INS}(?=[#>|`\[]|[-+*] |\d+[.)] )|(?<=\|)[ \t]*{_STAND_INS}$")
_QUOTED = re.compile(r" {0,3}>")
_UNQUOTED = re.compile(r" {0,3}[^>\s]")
_DEFINITION = re.compile(r"^([ >]*)(?=\[[^\[\]\n]+\]:)")


class Reading(NamedTuple):
    texts: Texts
    read_aloud: tuple[Sourced, ...]
    notes: tuple[Sourced, ...]

    @property
    def blocks(self) -> list[Block]:
        return [each.block for each in (*self.read_aloud, *self.notes)]


class _Located(NamedTuple):
    first: int  # its lines, with each comment counted as part of one line
    end: int
    block: Block


def read_blocks(texts: Texts) -> Reading:
    return Reading(texts, _BlockReader(texts.read_aloud, FIRST_BOX).read(), _BlockReader(texts.notes, 0).read())


def _comment_spans(words: str) -> Spans:
    spans = [span for line in words.split("\n") for span in (*read_line(line.strip()), TextSpan("\n"))][:-1]
    return joined(span._replace(styles=span.styles | {"comment"}) for span in spans)


class _BlockReader:
    def __init__(self, markdown: str, box: int) -> None:
        self._own_box = box
        self._comments: list[tuple[str, str]] = []  # the source and the words of each
        self._lines = re.split(r"\r\n|\r|\n", self._with_stand_ins(markdown))
        self._ends = [*re.findall(r"\r\n|\r|\n", self._with_stand_ins(markdown)), ""]
        self._asides = self._find_asides()
        self._origins: list[int] = []  # for each parsed line, which of `_lines` it is
        self._shown: set[int] = set()  # the comments that have a place in a block
        self._boxes: list[range] = []  # the lines of each passage
        self._quotes: list[bool] = []  # for each open quote, whether it is a passage
        self._lists: list[tuple[Kind, int]] = []
        self._starts_item = False

    def _with_stand_ins(self, markdown: str) -> str:
        self._comments = []
        parts: list[str] = []
        done = 0
        for start, end, words in marked_comments(markdown):
            parts += (markdown[done:start], f"\u2e22\ue000{len(self._comments)}\u2e23")
            self._comments.append((markdown[start:end], unquoted(words.split("\n"))))
            done = end
        return "".join(parts) + markdown[done:]

    def _find_asides(self) -> list[_Located]:
        """The comments that have whole lines to themselves."""
        alone = {number for number, line in enumerate(self._lines) if _ONLY_COMMENTS.fullmatch(line)}
        others = [number for number in range(len(self._lines)) if number not in alone]
        bare = [_STAND_IN.sub("", self._lines[number]) for number in others]
        asides = []
        for first, end in gm_callouts(bare, bool(self._own_box)):
            lines = range(others[first], others[end - 1] + 1)
            alone -= set(lines)
            words = callout_text(self._lines[lines.start : lines.stop])
            asides.append(_Located(lines.start, lines.stop, Block(cells=(_comment_spans(words),))))
        for number in alone:
            asides.append(_Located(number, number + 1, Block(cells=((TextSpan(self._lines[number].strip(" \t>")),),))))
        return sorted(asides, key=lambda aside: aside.first)

    def _to_parse(self) -> str:
        taken = {number for aside in self._asides for number in range(aside.first, aside.end)}
        lines: list[str] = []
        for number, written in enumerate(self._lines):
            if number in taken:
                continue
            line = _IN_THE_WAY.sub(r"\1", written)
            if lines and _QUOTED.match(lines[-1]) and _UNQUOTED.match(line):
                lines.append("")
                self._origins.append(self._origins[-1])
            lines.append(_DEFINITION.sub(r"\1\\", line))
            self._origins.append(number)
        return "\n".join(lines)

    def read(self) -> tuple[Sourced, ...]:
        found = list(self._parsed(parser().parse(self._to_parse())))
        within = {number for each in found for number in range(each.first, each.end)}
        found = [self._with_comments(each) for each in found]
        found += [self._with_comments(self._boxed(each)) for each in self._asides if each.first not in within]
        sourced = []
        done = 0
        for first, end, block in sorted(found, key=lambda each: each.first):
            if not block.is_blank:
                gap = (self._ends[done - 1] if done else "") + self._source(done, first)
                sourced.append(Sourced(block, gap, self._source(first, end).removesuffix(self._ends[end - 1])))
                done = end
        return tuple(sourced)

    def _source(self, first: int, end: int) -> str:
        lines = "".join(self._lines[number] + self._ends[number] for number in range(first, end))
        return _STAND_IN.sub(lambda found: self._comment(found)[0], lines)

    def _comment(self, stand_in: re.Match[str]) -> tuple[str, str]:
        number = int(stand_in[1])
        return self._comments[number] if number < len(self._comments) else (stand_in[0], "")

    # Comments

    def _boxed(self, aside: _Located) -> _Located:
        """A comment is in a box if it stands among that quote's lines."""
        box = self._own_box
        for number, lines in enumerate(self._boxes, FIRST_BOX + 1):
            between = self._lines[lines.stop : aside.first + 1]
            if aside.first >= lines.start and all(_QUOTED.match(line) for line in between):
                box = number
        return aside._replace(block=aside.block._replace(box=box))

    def _with_comments(self, found: _Located) -> _Located:
        """Puts the comments back. Those that were taken out of the parser's way follow the block's words."""
        cells = [self._filled(cell) for cell in found.block.cells]
        left: list[TextSpan] = []
        for aside in self._asides:
            if found.first < aside.first < found.end:
                left += (TextSpan(" "), *self._filled(aside.block.cells[0]))
        for stand_in in _STAND_IN.finditer("".join(self._lines[found.first : found.end])):
            if int(stand_in[1]) not in self._shown:
                left += (TextSpan(" "), *self._filled((TextSpan(stand_in[0]),)))
        cells[-1] = joined((*cells[-1], *left))
        return found._replace(block=found.block._replace(cells=tuple(cells)))

    def _filled(self, spans: Spans) -> Spans:
        filled: list[TextSpan] = []
        for span in spans:
            done = 0
            for stand_in in _STAND_IN.finditer(span.text):
                self._shown.add(int(stand_in[1]))
                filled.append(span._replace(text=span.text[done : stand_in.start()]))
                filled += _comment_spans(self._comment(stand_in)[1])
                done = stand_in.end()
            filled.append(span._replace(text=span.text[done:], link=_STAND_IN.sub("", span.link)))
        return joined(filled)

    # Blocks

    def _parsed(self, tokens: Sequence["Token"]) -> Iterator[_Located]:
        for place, token in enumerate(tokens):
            if token.type == "blockquote_open":
                self._open_quote(token, tokens[place + 1 : place + 3])
            elif token.type == "blockquote_close":
                self._quotes.pop()
            elif token.type in ("bullet_list_open", "ordered_list_open"):
                start = int(token.attrs.get("start", 1))
                self._lists.append(("number", start) if token.tag == "ol" else ("bullet", 0))
            elif token.type in ("bullet_list_close", "ordered_list_close"):
                self._lists.pop()
            elif token.tag == "li":
                self._starts_item = token.nesting > 0
            elif token.type in ("paragraph_open", "heading_open"):
                yield self._paragraph(
                    token, tokens[place + 1], place > 0 and tokens[place - 1].type == "blockquote_open"
                )
            elif token.type in ("fence", "code_block"):
                yield self._found(token, "code", (joined([TextSpan(token.content.rstrip())]),))
            elif token.type == "hr":
                yield self._found(token, "rule", ((),))
            elif token.type == "tr_open":
                yield self._row(tokens, place)

    def _lines_of(self, token: "Token") -> range:
        first, end = token.map or (0, 1)
        return range(self._origins[first], self._origins[min(end, len(self._origins)) - 1] + 1)

    def _open_quote(self, token: "Token", first: Sequence["Token"]) -> None:
        is_marked = first[0].nesting > 0 and first[-1].content.lower().startswith(READ_ALOUD_MARK)
        is_passage = is_marked and not self._own_box and not any(self._quotes)
        self._quotes.append(is_passage)
        if is_passage:
            self._boxes.append(self._lines_of(token))

    def _paragraph(self, token: "Token", inline: "Token", starts_a_quote: bool) -> _Located:
        words = inline.children or []
        if starts_a_quote and words and (callout := CALLOUT.match(words[0].content)):
            words = [words[0].copy(content=words[0].content[callout.end() :]), *words[1:]]
        cells = (spans_of(words),)
        if token.type == "heading_open":
            return self._found(token, "heading", cells, int(token.tag[1]))
        kind, level = self._lists[-1] if self._starts_item else ("text", 0)
        return self._found(token, kind, cells, level)

    def _row(self, tokens: Sequence["Token"], place: int) -> _Located:
        end = next(later for later in range(place, len(tokens)) if tokens[later].type == "tr_close")
        cells = tuple(spans_of(token.children or []) for token in tokens[place:end] if token.type == "inline")
        if tokens[place + 1].tag != "th":
            return self._found(tokens[place], "row", cells)
        first, _ = tokens[place].map or (0, 1)
        return self._found(tokens[place].copy(map=[first, first + 2]), "header", cells)

    def _found(self, token: "Token", kind: Kind, cells: tuple[Spans, ...], level: int = 0) -> _Located:
        lines = self._lines_of(token)
        self._starts_item = False
        is_boxed = any(self._quotes)
        box = FIRST_BOX + len(self._boxes) if is_boxed else self._own_box
        quotes = self._quotes[::-1].index(True) if is_boxed else len(self._quotes)
        return _Located(lines.start, lines.stop, Block(kind, cells, box, quotes, len(self._lists), level))
