"""The pieces of HTML that a stat block is made of."""

import re
from html import escape

from ... import theme

SPACE = "&nbsp;"
_BEFORE_ITS_NUMBER = re.compile(r"(?:(?<=[Oo]ngoing)|(?<=heals)|(?<=DC)) (?=[0-9])")


def _escaped(text: str) -> str:
    return _BEFORE_ITS_NUMBER.sub(SPACE, escape(text))


def small(text: str, tone: str = "muted") -> str:
    return f'<span style="font-size: {theme.em(0.92)}px; color: {theme.colour(tone).name()}">{_escaped(text)}</span>'


def large(text: object) -> str:
    return f'<b style="font-size: {theme.em(1.3)}px">{text}</b>'


def plain(text: str) -> str:
    return _escaped(text).replace("\n", "<br>")


def pill(text: str) -> str:
    """The words of a link that is drawn as a pill, with room for its round ends."""
    words = escape(text).replace(" ", SPACE) if len(text) < 36 else escape(text)
    return f'<span style="font-size: {theme.em(0.88)}px">{SPACE * 2}{words}{SPACE * 2}</span>'


def heading(text: str) -> str:
    style = f"font-size: {theme.em(0.85)}px; color: {theme.colour('muted').name()}; letter-spacing: 0.6px"
    return f'<span style="{style}">{text.upper()}</span>'


def line(left: str, right: str = "", above: float = 0.55, under: str = "") -> str:
    """A line with one part at each side, and perhaps some smaller text under both."""
    rows = f'<tr><td>{left}</td><td align="right">{right}</td></tr>'
    if under:
        style = f"font-size: {theme.em(0.92)}px; color: {theme.colour('muted').name()}; line-height: {theme.em(1.4)}px"
        rows += f'<tr><td colspan="2" style="{style}">{under}</td></tr>'
    return f'<table width="100%" cellspacing="0" style="margin-top: {theme.em(above)}px">{rows}</table>'


def figures(by_name: dict[str, str], above: float = 0) -> str:
    """A row of figures, each under its name."""
    gap = f'style="padding-right: {theme.em(1.5)}px; white-space: nowrap"'
    names = "".join(f"<td {gap}>{small(name)}</td>" for name in by_name)
    values = "".join(f"<td {gap}>{value}</td>" for value in by_name.values())
    return f'<table cellspacing="0" style="margin-top: {theme.em(above)}px"><tr>{names}</tr><tr>{values}</tr></table>'
