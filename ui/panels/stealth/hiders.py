"""The list of hiders, each with a last known place and a state."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gmscreen.features.stealth.words import TONES
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import hiding_state
from gmscreen.wording.verdicts import figure

from ... import theme
from ...widgets.board import INSET, draw_icon, text_width, wash, write
from ...widgets.nicknames import name_within
from ...widgets.text import badge_width, draw_badge


class HiderBadge(NamedTuple):
    text: str
    tone: str


def badges(campaign: Campaign, who: Character) -> tuple[HiderBadge, ...]:
    """A character's state of hiding, with the kept total, and whether the watchers are wary."""
    position = campaign.position(who)
    state = hiding_state(campaign, who)
    wary = (HiderBadge("Suspected", "weak"),) if position.suspected else ()
    if position.hiding is None:
        return wary or (HiderBadge("Visible", "muted"),)
    return (*wary, HiderBadge(f"{state.capitalize()} {figure(position.hiding.total)}", TONES[state]))


def state_in_words(campaign: Campaign, who: Character) -> str:
    return ", ".join(badge.text for badge in badges(campaign, who))


class HiderFace(NamedTuple):
    """A hider's row. The name gives way only to the badges, and the place to both."""

    name: str
    place: str
    badges: tuple[HiderBadge, ...]
    is_selected: bool

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (self.name, self.place, *(badge.text for badge in self.badges))))

    def paint(self, painter: QPainter, box: QRect) -> None:
        if self.is_selected:
            wash(painter, box.adjusted(0, 1, 0, -1), theme.colour("chosen"))
        words = box.adjusted(INSET, 0, -INSET, 0)
        painter.setFont(theme.font(0.85))
        for text, tone in reversed(self.badges):
            left = words.right() - badge_width(text, painter.fontMetrics())
            draw_badge(painter, left, box.center().y() + 1, text, tone)
            words.setRight(left - 4)
        write(painter, words, name_within(self.name, theme.metrics(bold=True), words.width()), bold=True)
        place = words.adjusted(text_width(self.name, bold=True) + theme.em(0.5), 0, 0, 0)
        if place.width() > theme.em(3):
            write(painter, place, self.place, "muted", 0.92)


class MoreFace(NamedTuple):
    """The ⋯ that opens a row's menu."""

    spoken: str

    def paint(self, painter: QPainter, box: QRect) -> None:
        draw_icon(painter, box.center().x() - theme.em(0.5), box, "ellipsis-vertical")
