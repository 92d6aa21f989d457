"""What can be clicked in the room, and how it is written into the page."""

from html import escape
from typing import Literal, NamedTuple

from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.odds.best_roller import Prospect

from ... import theme
from ...widgets.buttons import Act

_PADDING = "&nbsp;"
_LONGEST_UNBROKEN = 30  # letters


class Link(NamedTuple):
    act: Act
    tip: str = ""
    tone: str = "text"
    mark: str = ""  # before its words, such as a tick
    badge: str = ""  # after them, such as its odds
    loaded: bool = False  # Its roll is in the tray.
    other_act: Act | None = None  # for a right click
    # A bare link has nothing drawn behind it. That of a passage also has a box drawn around its table.
    look: Literal["pill", "bare", "passage"] = "pill"
    words: str = ""


class Links:
    """The links of one page. An anchor's address is a link's place among them, and so never comes from a text."""

    def __init__(self) -> None:
        self.all: list[Link] = []

    def anchor(self, words: str, link: Link, html: str = "") -> str:
        """Adds a link, and gives its HTML. `html` is its words with their formatting, if they have any."""
        self.all.append(link._replace(words=" ".join(filter(None, (link.mark, words, link.badge)))))
        html = html or unbroken(words, words)
        if link.mark:
            html = f"{link.mark}&nbsp;{html}"
        if link.badge:
            html += f'&nbsp;<b style="font-size: {theme.em(1)}px">{escape(link.badge).replace(" ", "&nbsp;")}</b>'
        if link.look != "bare":
            html = f"{_PADDING}{html}{_PADDING}"
        style = f"color: {theme.colour(link.tone).name()}; text-decoration: none"
        return f'<a href="{len(self.all) - 1}" style="{style}">{html}</a>'


def unbroken(words: str, whole: str) -> str:
    """Some words of a link, escaped. A short link is kept on one line."""
    html = escape(words).replace("\n", " ")
    return html.replace(" ", "&nbsp;") if len(whole) <= _LONGEST_UNBROKEN else html


def with_odds(campaign: Campaign, link: Link, prospect: Prospect) -> Link:
    """The link, coloured by its chance and saying whose that is."""
    if prospect.chance is None:
        return link._replace(tone="muted", badge="barred", tip=f"{prospect.objection}\n{link.tip}".strip())
    who = campaign.called(campaign.cast[each] for each in prospect.roll.rollers(campaign))
    odds = percent(prospect.chance)
    tone = theme.chance_tone(float(prospect.chance))
    return link._replace(tone=tone, badge=odds, tip=f"{who}: {odds}\n{link.tip}".strip())


def toned(text: str, tone: str) -> str:
    return f'<span style="color: {theme.colour(tone).name()}">{escape(text)}</span>'
