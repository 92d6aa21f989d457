"""The words of one paragraph or cell: from Markdown to spans, and back."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from gmscreen.prose.blocks.model import Spans, Style, TextSpan, joined
from gmscreen.prose.formatted import WIKI_LINK, is_wrapped
from gmscreen.prose.markdown import parser

if TYPE_CHECKING:
    from markdown_it.token import Token

_STYLES: dict[str, Style] = {"strong": "strong", "em": "em", "s": "s"}
_USUAL_MARKS: tuple[tuple[Style, str], ...] = (("strong", "**"), ("s", "~~"), ("em", "*"))
_SURE_MARKS: tuple[tuple[Style, str], ...] = (("strong", "**"), ("s", "~~"), ("em", "_"))
_EDGE = "\0"  # stands on the outer side of each mark until the line is whole
_LETTER_AT_AN_EDGE = re.compile(r"[^\s!-/:-@\[-`{-~\0](?=\0)|(?<=\0)[^\s!-/:-@\[-`{-~\0]")
_MARKUP = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|(?<![^\s~])~(?!\d)|~(?![^\s~])|(?<=~)~|(?<=%)%|(?<=\])[(:]"
    r"|&(?=#?\w+;)|<(?=[^\s<>]*[:@])|(?<=<)!(?=--)"
)
_LINE_START = re.compile(r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=[#>+=|:~-]|\[!))")
_ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"


def spans_of(tokens: Sequence["Token"]) -> Spans:
    """The spans of a parsed paragraph. A line that ended only because its column did runs on."""
    spans: list[TextSpan] = []
    styles: list[Style] = []
    link = ""
    line = ""
    for place, token in enumerate(tokens):
        if token.tag in _STYLES:
            styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.tag == "a":
            link = f"[]({_address(token, 'href')})" if token.nesting > 0 else ""
        elif token.type == "image":
            words = token.content or "picture"
            spans.append(TextSpan(words, frozenset(styles), f"![]({_address(token, 'src')})"))
        elif token.type in ("softbreak", "hardbreak"):
            following = tokens[place + 1].content if place + 1 < len(tokens) else ""
            runs_on = token.type == "softbreak" and is_wrapped(line, following)
            spans.append(TextSpan((" " if runs_on else "\n") if spans else "", frozenset(styles), link))
            line = ""
        elif token.content:
            look = frozenset[Style]([*styles, "code"] if token.tag == "code" else styles)
            spans += _with_wiki_links(TextSpan(token.content, look, link))
            line += token.content
    return joined(spans)


def read_line(markdown: str) -> Spans:
    return spans_of(parser().parseInline(markdown)[0].children or [])


def _address(token: "Token", name: str) -> str:
    address = re.sub(r"[()]", r"\\\g<0>", str(token.attrs[name]))
    title = re.sub(r'["\\]', r"\\\g<0>", str(token.attrs.get("title", "")))
    return f'{address or "<>"} "{title}"' if title else address


def _wiki_words(target: str) -> str:
    return target.strip("#").replace("#", " › ")


def _with_wiki_links(span: TextSpan) -> Iterator[TextSpan]:
    done = 0
    for found in WIKI_LINK.finditer(span.text) if not span.link and "code" not in span.styles else ():
        yield span._replace(text=span.text[done : found.start()])
        opening = "![[" if found[0].startswith("!") else "[["
        yield TextSpan(found[2] or _wiki_words(found[1]) or found[1], span.styles, opening + found[1])
        done = found.end()
    yield span._replace(text=span.text[done:])


def write_spans(spans: Spans) -> str:
    """The Markdown of a paragraph's words, in which nothing that was typed is taken for mark-up."""
    markdown = ""
    for is_comment, group in groupby(spans, key=lambda span: "comment" in span.styles):
        if is_comment:
            lines = (re.sub(r"^(\s*)>", r"\1\\>", _write_line(line)) for line in _lines(tuple(group)))
            if words := "\n".join(lines).strip():
                # Without its comment, what stands on either side must not join into new mark-up.
                markdown += " " if markdown[-1:] in tuple("%*_~`<!]\\&") else ""
                # A line end inside a comment is told from the paragraph's own by a carriage return.
                markdown += f"%% {words} %%".replace("\n", "\r")
        else:
            words = "\n".join(_escape_start(_write_line(line)) for line in _lines(tuple(group)))
            markdown += f" {words}" if markdown and words[:1] in tuple("*_~.)") and markdown[-1] == "%" else words
    return "  \n".join(filter(None, (line.strip() for line in markdown.split("\n"))))


def write_code(spans: Spans) -> str:
    """Code has no escapes, so what would open a comment is parted by a space that has no width."""
    groups = groupby(spans, key=lambda span: "comment" in span.styles)
    return "".join(
        write_spans(tuple(group)) if is_comment else _no_comment("".join(span.text for span in group))
        for is_comment, group in groups
    )


def _no_comment(code: str) -> str:
    return re.sub(r"%(?=%|$)|<(?=!--)", rf"\g<0>{_ZERO_WIDTH}", code)


def _lines(spans: Spans) -> Iterator[Spans]:
    line: list[TextSpan] = []
    for span in spans:
        for place, text in enumerate(span.text.split("\n")):
            if place:
                yield joined(line)
                line = []
            line.append(TextSpan(text.replace(_EDGE, ""), span.styles - {"comment"}, span.link))
    yield joined(line)


def _escape_start(line: str) -> str:
    words = line.lstrip()
    if words.startswith("~~"):
        return line
    return line[: len(line) - len(words)] + _LINE_START.sub(r"\g<0>\\", words)


def _write_line(spans: Spans) -> str:
    """Bold that starts or ends inside a word may not parse. Then the letters beside its marks become entities."""
    has_links = any(span.link for span in spans)
    usual = _marked(spans, _USUAL_MARKS, has_links).replace(_EDGE, "")
    if not any(span.styles for span in spans) or _letters(read_line(usual)) == _letters(spans):
        return usual
    sure = _marked(spans, _SURE_MARKS, has_links)
    return _LETTER_AT_AN_EDGE.sub(lambda letter: f"&#{ord(letter[0])};", sure).replace(_EDGE, "")


def _letters(spans: Spans) -> list[tuple[str, frozenset[Style]]]:
    return [(letter, span.styles) for span in spans for letter in span.text if not letter.isspace()]


def _marked(spans: Spans, marks: Sequence[tuple[Style, str]], has_links: bool) -> str:
    if not marks:
        return "".join(_leaf(span, has_links) for span in spans)
    (style, mark), *inner = marks
    parts = []
    for has_style, group in groupby(spans, key=lambda span: style in span.styles):
        words = _marked(tuple(group), inner, has_links)
        core = words.strip()
        parts.append(words.replace(core, f"{_EDGE}{mark}{core}{mark}{_EDGE}", 1) if has_style and core else words)
    return "".join(parts)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _leaf(span: TextSpan, has_links: bool) -> str:
    text = span.text
    if not text.strip():
        return text
    opening, is_wiki, target = span.link.partition("[[")
    if is_wiki and len(opening) <= 1:
        words = "" if text == _wiki_words(target) else "|" + text.replace("[", "(").replace("]", ")")
        text = f"{opening}[[{target}{words}]]"
    if "code" in span.styles:
        ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        space = " " if "`" in text else ""
        text = f"{ticks}{space}{_no_comment(text)}{space}{ticks}"
    elif span.link and not is_wiki:
        text = re.sub(r"[\[\]]", r"\\\g<0>", _escaped(text))
    else:
        text = _escaped(text)
    if span.link and not is_wiki:
        return span.link.replace("[]", f"[{text}]", 1)
    return f"{text[:-1]}\\!" if has_links and text.endswith("!") else text
