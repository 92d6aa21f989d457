"""A room's text as HTML for Qt. Every tag is ours, and every word of the GM's is escaped."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from gmscreen.prose.formatted import PASSAGE, Edge, Formatted, Words

from ... import theme
from .links import Link, Links, toned, unbroken

PASSAGE_LEFT = 13  # the padding of a passage's first cell, in pixels
PASSAGE_TOP = 5
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class Placed(NamedTuple):
    """A link, and its place in the room's plain text."""

    start: int
    end: int
    link: Link


def page(body: str) -> str:
    muted = theme.colour("muted").name()
    spacing = f"line-height: {theme.em(1.75)}px"
    return f"""<style>
        body {{ font-size: {theme.em(1.08)}px; color: {theme.colour("text").name()}; }}
        p {{ margin-top: 0; margin-bottom: 6px; {spacing}; }}
        li, td, th {{ {spacing}; }}
        ul, ol {{ margin-top: 0; margin-bottom: 6px; margin-left: {theme.em(1.8)}px; -qt-list-indent: 0; }}
        blockquote {{ margin: 0 0 6px {theme.em(1.2)}px; font-style: italic; }}
        .heading {{ font-weight: bold; margin-top: 4px; margin-bottom: 1px; }}
        .section {{ font-size: {theme.em(0.92)}px; color: {muted}; letter-spacing: 1px; margin: 2px 0 0 0; }}
        .tight {{ margin-bottom: 2px; }}
        .cell {{ border-bottom: 1px solid {theme.colour("line").name()}; padding: 1px 8px 1px 0; }}
        </style><body>{body}</body>"""


def text_html(room: Formatted, placed: Sequence[Placed], links: Links, show: Callable[[int], str]) -> str:
    """`placed` is in order, without overlaps. `show` makes the link that shows a passage to the players."""
    parts: list[str] = []
    run: list[Words] = []
    for piece in room.pieces:
        if isinstance(piece, Words):
            run.append(piece)
            continue
        if run:
            parts.extend(_run_html(room.text, run, placed, links))
            run = []
        parts.append(_opening(piece, show) if piece.opens else _closing(piece.tag))
    return "".join(parts)


def _opening(edge: Edge, show: Callable[[int], str]) -> str:
    if edge.tag == PASSAGE:
        label = f'<p class="section">{toned("READ ALOUD", "weak")}</p>'
        return (
            '<table width="100%" cellspacing="0" style="margin-top: 2px; margin-bottom: 8px">'
            f'<tr><td style="padding: {PASSAGE_TOP}px 0 0 {PASSAGE_LEFT}px">{label}</td>'
            f'<td align="right" style="padding: {PASSAGE_TOP}px 7px 0 0">{show(edge.number)}</td></tr>'
            f'<tr><td colspan="2" style="padding: 0 8px 6px {PASSAGE_LEFT}px; font-size: {theme.em(1.17)}px">'
        )
    if edge.tag in _HEADINGS:
        return '<p class="heading">'
    if edge.tag == "table":
        return '<table cellspacing="0" style="border-collapse: collapse; margin-bottom: 8px">'
    if edge.tag in ("td", "th"):
        return f'<{edge.tag} class="cell" align="left">'
    if edge.tag == "ol":
        return f'<ol start="{edge.number}">'
    return f"<{edge.tag}>"


def _closing(tag: str) -> str:
    if tag == PASSAGE:
        return "</td></tr></table>"
    return "</p>" if tag in _HEADINGS else f"</{tag}>"


def _run_html(text: str, run: list[Words], placed: Sequence[Placed], links: Links) -> Iterator[str]:
    """The words of one paragraph or cell. A link that runs on into the next is cut short where this one ends."""
    done = run[0].start
    end = run[-1].end
    for each in placed:
        if not run[0].start <= each.start < end:
            continue
        yield _styled(text, run, range(done, each.start))
        done = min(each.end, end)
        words = text[each.start : done]
        yield links.anchor(" ".join(words.split()), each.link, _styled(text, run, range(each.start, done), words))
    yield _styled(text, run, range(done, end))


def _styled(text: str, run: list[Words], span: range, link_words: str = "") -> str:
    parts = []
    for piece in run:
        words = text[max(piece.start, span.start) : min(piece.end, span.stop)]
        if not words:
            continue
        html = unbroken(words, link_words) if link_words else escape(words).replace("\n", "<br>")
        for tag in piece.styles:
            html = f"<{tag}>{html}</{tag}>"
        parts.append(html)
    return "".join(parts)
