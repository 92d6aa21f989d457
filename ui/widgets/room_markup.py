"""A room's text as HTML for Qt. Every tag is ours, and every word of the GM's is escaped."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from gmscreen.prose.formatted import PASSAGE, Edge, Formatted, StyledRun

from .. import theme
from .links import ICON_SPACE, PASSAGE_LEFT, PASSAGE_TOP, Links, PlacedLink, unbroken

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SERIF = "Georgia, 'Noto Serif', 'DejaVu Serif', serif"


class TextPage(NamedTuple):
    html: str
    numbers: dict[int, int]  # each placed link's number, by where it starts in the text


def text_html(room: Formatted, placed: Sequence[PlacedLink], links: Links, show: Callable[[int], str]) -> TextPage:
    """`placed` is in order, without overlaps. `show` makes the link that shows a passage to the players."""
    numbers: dict[int, int] = {}
    starts = [each.start for each in placed]
    parts: list[str] = []
    run: list[StyledRun] = []
    for piece in room.pieces:
        if isinstance(piece, StyledRun):
            run.append(piece)
            continue
        if run:
            within = placed[bisect_left(starts, run[0].start) : bisect_left(starts, run[-1].end)]
            numbers.update((each.start, number) for number, each in enumerate(within, len(links.all)))
            parts.extend(_run_html(room.text, run, within, links))
            run = []
        parts.append(_opening(piece, show) if piece.opens else _closing(piece.tag))
    return TextPage("".join(parts), numbers)


def _opening(edge: Edge, show: Callable[[int], str]) -> str:
    if edge.tag == PASSAGE:
        return _passage_opening(show(edge.number))
    if edge.tag in _HEADINGS:
        return '<p class="heading">'
    if edge.tag == "table":
        return '<table cellspacing="0" style="border-collapse: collapse; margin-bottom: 8px">'
    if edge.tag in ("td", "th"):
        return f'<{edge.tag} class="cell" align="left">'
    if edge.tag == "ol":
        return f'<ol start="{edge.number}">'
    return f"<{edge.tag}>"


def _passage_opening(show_link: str) -> str:
    """A table, behind which the view draws a box. The link floats in its corner, and is as wide whatever it says."""
    corner = f"padding: 0 0 0 {theme.em(ICON_SPACE)}px; font-size: {theme.em(0.92)}px; white-space: nowrap"
    return (
        '<table width="100%" cellspacing="0" style="margin-top: 2px; margin-bottom: 10px">'
        f'<tr><td style="padding: {PASSAGE_TOP}px 10px {PASSAGE_TOP}px {PASSAGE_LEFT}px">'
        f'<table style="float: right" width="{theme.em(6.6)}" cellspacing="0">'
        f'<tr><td align="right" style="{corner}">{show_link}</td></tr></table>'
        f'<div style="font-family: {_SERIF}; font-size: {theme.em(1.15)}px">'
    )


def _closing(tag: str) -> str:
    if tag == PASSAGE:
        return "</div></td></tr></table>"
    return "</p>" if tag in _HEADINGS else f"</{tag}>"


def _run_html(text: str, run: list[StyledRun], placed: Sequence[PlacedLink], links: Links) -> Iterator[str]:
    """The words of one paragraph or cell. A link that runs on into the next is cut short where this one ends."""
    done = run[0].start
    end = run[-1].end
    for each in placed:
        yield _styled(text, run, range(done, each.start))
        done = min(each.end, end)
        words = text[each.start : done]
        yield links.anchor(" ".join(words.split()), each.link, _styled(text, run, range(each.start, done), words))
    yield _styled(text, run, range(done, end))


def _styled(text: str, run: list[StyledRun], span: range, link_words: str = "") -> str:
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
