"""Markdown as the plain words that it shows."""

import re
from collections.abc import Iterable

from markdown_it.token import Token

from gmscreen.prose.markdown import parser

_LINK = re.compile(r"\[([^\[\]\n]{0,300})\]\([^()\n]{0,2000}\)")
_ITALICS = re.compile(r"\*{1,2}(?=\S)([^*]{1,5000})\*{1,2}")
_MARKS = re.compile(r"[*`~]+|(?<!\w)_+|_+(?!\w)|\\(?=\W)")


def unmarked(text: str) -> str:
    """A quick reading without emphasis or link addresses. It also copes with marks that are never closed."""
    return _MARKS.sub("", _LINK.sub(r"\1", text))


def shown(markdown: str, italics: bool = False) -> str:
    """The words as a reader sees them, with an empty line between paragraphs. `italics` keeps those, as `*`."""
    paragraphs = []
    for token in parser().parse(markdown):
        if token.type == "inline":
            paragraphs.append(_words(token.children or (), italics))
        elif token.type == "list_item_open":
            paragraphs.append(f"{token.info}{token.markup}\0")
        elif token.content:
            paragraphs.append(f"{token.info} {token.content}".strip())
    return "\n\n".join(filter(None, paragraphs)).replace("\0\n\n", " ").replace("\0", "")


def without_italics(words: str) -> str:
    """What `shown` gave with its italics, as it is without them."""
    return _ITALICS.sub(r"\1", words)


def _words(tokens: Iterable[Token], italics: bool) -> str:
    marks = {"softbreak": " ", "hardbreak": "\n"}
    if italics:
        marks |= {"em_open": "*", "em_close": "*"}
    return "".join(marks.get(token.type, token.content) for token in tokens).strip()


def is_all_italic(paragraph: str) -> bool:
    if not paragraph.startswith(("*", "_")) or not paragraph.rstrip(".").endswith(("*", "_")):
        return False
    if paragraph.startswith(("**", "__")) and paragraph[2:3] not in "*_":
        return False
    depth = 0
    for token in parser().parseInline(paragraph)[0].children or ():
        if token.type in ("em_open", "em_close"):
            depth += token.nesting
        elif not depth and token.content.strip(" ."):
            return False
    return True
