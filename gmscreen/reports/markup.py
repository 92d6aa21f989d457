"""Markdown as the plain HTML that Qt shows and prints, with nothing in it to load or follow."""

from typing import TYPE_CHECKING

from gmscreen.prose.markdown import READ_ALOUD_MARK, parser

if TYPE_CHECKING:
    from markdown_it.token import Token

BOX_OPEN = '<table width="100%"><tr><td class="aloud">'
BOX_CLOSE = "</td></tr></table>"


def html(markdown: str, heading: str = "") -> str:
    """Render Markdown, keeping only the words of links and images. `heading` is a tag to use for all headings."""
    tokens = parser().parse(markdown)
    boxed: list[bool] = []  # for each quote that is open
    for place, token in enumerate(tokens):
        if token.children:
            token.children = _words_alone(token.children)
        elif heading and token.type in ("heading_open", "heading_close"):
            token.tag = heading
        elif token.type == "blockquote_open":
            boxed.append(_take_read_aloud_mark(tokens[place + 1 : place + 3]))
            if boxed[-1]:
                _make_html(token, BOX_OPEN)
        elif token.type == "blockquote_close" and boxed.pop():
            _make_html(token, BOX_CLOSE)
    return str(parser().renderer.render(tokens, parser().options, {}))


def _words_alone(tokens: list["Token"]) -> list["Token"]:
    kept = []
    for token in tokens:
        if token.type == "image":
            kept += _words_alone(token.children or [])
        elif token.type not in ("link_open", "link_close"):
            kept.append(token)
    return kept


def _take_read_aloud_mark(opening: list["Token"]) -> bool:
    """Takes the mark off the opening of a quote, and says whether it was there."""
    words = opening[-1].children
    if not words or not words[0].content.startswith(READ_ALOUD_MARK):
        return False
    words[0].content = words[0].content.removeprefix(READ_ALOUD_MARK)
    return True


def _make_html(token: "Token", text: str) -> None:
    token.type = "html_block"
    token.content = text
