"""What can be clicked in a text, and how it is written into the page."""

import re
from collections.abc import Iterable
from html import escape
from typing import Literal, NamedTuple

from gmscreen.advice.best_roller import RollerProspect
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign

from .. import theme
from .buttons import Act

_UNBREAKABLE_SPACE = "\N{NO-BREAK SPACE}"
_BEFORE_A_NUMBER = re.compile(r" (?=[0-9])")
_LONGEST_UNBROKEN = 18  # letters
PASSAGE_LEFT = 15  # the padding of a passage's cell, in pixels
PASSAGE_TOP = 9
BADGE_SCALE = 0.92
ICON_SPACE = 1.7  # what a page must leave free before a link that has an icon, in heights of the text


class Link(NamedTuple):
    """Some words that act when clicked, and how they look."""

    act: Act
    tip: str = ""
    tone: str = "text"
    badge: str = ""  # after its words, such as its odds
    loaded: bool = False  # Its roll is in the roller.
    other_act: Act | None = None  # for a right click
    # A "passage" is bare, and stands in a table within the passage's own. An "icon" shows none of its words.
    # The stat block has three more: a "row" takes the clicks of its whole table, and a "pip" is one use of a counter.
    look: Literal["underlined", "bare", "passage", "icon", "row", "pill", "pip"] = "underlined"
    icon: str = ""  # a lucide name, drawn to the left of its words
    icon_tone: str = ""  # if not that of its words
    text: str = ""  # its own words, which `Links.anchor` fills in

    @property
    def words(self) -> str:
        """All that it says, with its badge."""
        return " ".join(filter(None, (self.text, self.badge)))

    @property
    def suffix(self) -> str:
        """The badge as it is written, so that no line can break in it or before it."""
        return self.badge and f" {self.badge}".replace(" ", _UNBREAKABLE_SPACE)


class Links:
    """The links of one page, numbered from `first`. An anchor's address is that number, and never comes from a text."""

    def __init__(self, first: int = 0) -> None:
        self.first = first
        self.all: list[Link] = []

    def anchor(self, words: str, link: Link, html: str = "") -> str:
        """Adds a link, and gives its HTML. `html` is its words with their formatting, if they have any."""
        self.all.append(link._replace(text=words))
        if link.look == "icon":
            html = _UNBREAKABLE_SPACE
        html = html or unbroken(words, words)
        if link.badge:
            html += f'<b style="font-size: {theme.em(BADGE_SCALE)}px">{escape(link.suffix)}</b>'
        style = f"color: {theme.colour(link.tone).name()}; text-decoration: none"
        return f'<a href="{self.first + len(self.all) - 1}" style="{style}">{html}</a>'


def unbroken(words: str, whole: str) -> str:
    """Some words of a link, escaped. A short link is kept on one line, and a number with the word before it."""
    html = escape(words).replace("\n", " ")
    return html.replace(" ", "&nbsp;") if len(whole) <= _LONGEST_UNBROKEN else _BEFORE_A_NUMBER.sub("&nbsp;", html)


def with_odds(campaign: Campaign, link: Link, prospect: RollerProspect) -> Link:
    """The link, coloured by its chance and saying whose that is."""
    if prospect.chance is None and prospect.is_allowed:
        return link._replace(tone="accent", tip=f"No odds. {prospect.objection}\n{link.tip}".strip())
    if prospect.chance is None:
        return link._replace(tone="muted", badge="barred", tip=f"{prospect.objection}\n{link.tip}".strip())
    who = campaign.called(campaign.cast[each] for each in prospect.roll.rollers(campaign))
    odds = percent(prospect.chance)
    tone = theme.chance_tone(float(prospect.chance))
    return link._replace(tone=tone, badge=odds, tip=f"{who}: {odds}\n{link.tip}".strip())


def toned(text: str, tone: str) -> str:
    """A text, escaped, in one of the theme's colours."""
    return f'<span style="color: {theme.colour(tone).name()}">{escape(text)}</span>'


class PlacedLink(NamedTuple):
    """A link, and its place in a plain text."""

    start: int
    end: int
    link: Link


def styled_page(body: str) -> str:
    """A whole page for a `LinkView`, in the theme's sizes and colours."""
    muted = theme.colour("muted").name()
    spacing = f"line-height: {theme.em(1.75)}px"
    # As a rule of the style sheet, Qt would put this on every nested tag, over what that inherits.
    plain = f"font-size: {theme.em(1.08)}px; color: {theme.colour('text').name()}"
    return f"""<style>
        p {{ margin-top: 0; margin-bottom: 8px; {spacing}; }}
        li, td, th {{ {spacing}; }}
        ul, ol {{ margin-top: 0; margin-bottom: 6px; margin-left: {theme.em(1.8)}px; -qt-list-indent: 0; }}
        blockquote {{ margin: 0 0 6px {theme.em(1.2)}px; font-style: italic; }}
        .heading {{ font-weight: bold; margin-top: 4px; margin-bottom: 1px; }}
        .section {{ font-size: {theme.em(0.85)}px; color: {muted}; letter-spacing: 0.6px; margin: 2px 0 0 0; }}
        .tight {{ margin-bottom: 2px; }}
        .cell {{ border-bottom: 1px solid {theme.colour("line").name()}; padding: 1px 8px 1px 0; }}
        </style><body style="{plain}">{body}</body>"""


def without_overlaps(placed: Iterable[PlacedLink]) -> list[PlacedLink]:
    """In the order of the text. Of two that overlap, the one that was given first is kept."""
    taken: set[int] = set()
    kept = []
    for each in placed:
        span = range(each.start, each.end)
        if span and taken.isdisjoint(span):
            taken.update(span)
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)
