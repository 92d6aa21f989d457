"""The HTML that stands within a Markdown text, rewritten as Markdown. The text between the tags stays as it is."""

import re
from collections.abc import Iterator
from html import unescape
from typing import TYPE_CHECKING
from urllib.parse import quote

from gmscreen.importers.document import html
from gmscreen.importers.document.writing import as_comment, markdown_of

if TYPE_CHECKING:
    from bs4 import Tag
    from bs4.element import PageElement

# Only these are tags, so that “<the duke's name>” stays text.
_TAG_NAMES = (
    "a|abbr|article|aside|b|big|blockquote|body|br|caption|center|cite|code|col|colgroup|dd|del|details|div|dl|dt|em"
    "|embed|figcaption|figure|font|footer|h[1-6]|head|header|hr|html|i|iframe|img|ins|li|link|main|mark|meta|object|ol"
    "|p|pre|s|script|section|small|span|strike|strong|style|sub|summary|sup|table|tbody|td|tfoot|th|thead|title|tr|u|ul"
)
_TAG_OR_SIGN = re.compile(
    rf"<(?P<closes>/?)(?P<name>{_TAG_NAMES})(?:\s[^<>=]{{0,40}}=[^<>]*+|\s(?:open|hidden)|\s*)/?>"
    r"|<|&(?!#?\w{2,8};)",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
# The parser closes every tag by itself. This stands before each end tag that the author wrote.
_CLOSED = "\x01"
# And this keeps it from shortening a run of spaces and line breaks between two tags.
_KEPT = "\x02"
_UNCLOSED_IS_TEXT = ("style", "script", "title", "iframe")


def without_html(text: str, keeps_images: bool = True) -> str:
    """A box becomes a Homebrewery block, `{{name` to `}}`, so that both kinds are read in one place."""
    if not any(found["name"] for found in _TAG_OR_SIGN.finditer(text)):
        return _ENTITY.sub(lambda entity: unescape(entity[0]).replace("\xa0", " "), text)
    lowered = text.lower()
    last_ends = {name: lowered.rfind(f"</{name}") for name in _UNCLOSED_IS_TEXT}
    source = _TAG_OR_SIGN.sub(lambda found: _for_parser(found, last_ends), text)
    soup = html.parsed(source + _KEPT)
    for image in () if keeps_images else soup.find_all("img"):
        image.extract()
    written: list[str] = []
    # A stack and no recursion, since tags that are never closed nest without end.
    waiting: list[PageElement | str] = [*reversed(soup.contents)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            written.append(node)
        else:
            waiting += list(_rewritten(node, written))[::-1]  # type: ignore[arg-type]
    return _unmarked("".join(written)).replace("\xa0", " ")


def _unmarked(text: str) -> str:
    return text.replace(_CLOSED, "").replace(_KEPT, "")


def _for_parser(found: re.Match[str], last_ends: dict[str, int]) -> str:
    if not found["name"]:
        return "&lt;" if found[0] == "<" else "&amp;"
    if found["closes"]:
        return _CLOSED + found[0]
    is_unclosed = last_ends.get(found["name"].lower(), found.end()) < found.end()
    return "" if is_unclosed else _KEPT + found[0]


def _is_closed(tag: "Tag") -> bool:
    return bool(tag.contents) and isinstance(tag.contents[-1], str) and tag.contents[-1].endswith(_CLOSED)


def _rewritten(tag: "Tag", written: list[str]) -> Iterator["PageElement | str"]:
    """What takes a tag's place: its children, between the Markdown that opens and closes it."""
    if tag.name in ("style", "script"):
        return
    if tag.name == "img":
        yield _image(tag)
    elif tag.name == "br":
        line = "".join(written[-50:])[-2000:].rpartition("\n")[2]
        yield " " if _unmarked(line).lstrip().startswith(("|", "#", ">")) else "\n"
    elif tag.name == "table" and _is_closed(tag):
        yield _table(tag)
    elif tag.name == "span" and _is_closed(tag) and html.audience_of_tag(tag) == "gm":
        yield as_comment(" ".join(_unmarked(tag.get_text()).split()))
        yield from tag.find_all("img")
    else:
        opening, closing = _marks(tag)
        yield opening
        yield from tag.children
        yield closing if _is_closed(tag) else ""


def _marks(tag: "Tag") -> tuple[str, str]:
    if tag.name in html.EMPHASIS:
        return html.EMPHASIS[tag.name], html.EMPHASIS[tag.name]
    if tag.name in html.HEADINGS:
        return f"\n\n{'#' * html.HEADINGS[tag.name]} ", "\n\n"
    if tag.name in html.CONTAINERS or (tag.name == "p" and html.audience_of_tag(tag) != "unknown"):
        plain = "quote" if tag.name in ("blockquote", "aside") else ""
        secret = "note" if "note" in html.attribute(tag, "class").split() else "secret"
        style = {"players": "descriptive", "gm": secret, "unknown": plain}[html.audience_of_tag(tag)]
        return f"\n{{{{{style}\n", "\n}}\n"
    if tag.name == "li":
        return "\n- ", ""
    if tag.name in ("td", "th"):
        return " ", " "
    return ("\n\n", "\n\n") if tag.name in html.PARAGRAPHS else ("", "")


def _image(tag: "Tag") -> str:
    caption = " ".join(re.sub(r"[\[\]]", " ", html.attribute(tag, "alt")[:300]).split())
    return f"![{caption}]({quote(html.attribute(tag, 'src'), safe='%/:,;+=', errors='replace')})"


def _table(table: "Tag") -> str:
    images = " ".join(map(_image, table.find_all("img")))
    for text in list(table.strings):
        text.replace_with(_unmarked(text))
    markdown = markdown_of(html.blocks_of_tag(table))
    # The cells hold Markdown already, which the reader of HTML has taken for plain words.
    return "\n\n".join(["", re.sub(r"\\([\\*_`\[\]])", r"\1", markdown), images, ""])
