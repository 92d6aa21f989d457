"""Outcomes as the GM sees them. The players' window draws cards, and never imports this."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtGui import QPainter, QPaintEvent

from gmscreen.formatting import exactly
from gmscreen.rules.outcome import Outcome

from .. import theme
from .drawn import Band, Strip, draw_bands
from .text import tip


def in_a_word(outcome: Outcome) -> str:
    """An outcome where its label has no room: Weak, for Weak success."""
    return outcome.key.capitalize()


class Bands(Strip):
    """The chance of each outcome, as one bar."""

    def __init__(self) -> None:
        super().__init__("Chances", 1.7)
        self.chances: Mapping[Outcome, Fraction] = {}

    def put(self, chances: Mapping[Outcome, Fraction]) -> None:
        if chances != self.chances:
            self.chances = chances
            description = "\n".join(f"{each.label}: {exactly(chance)}" for each, chance in chances.items())
            self.setToolTip(tip(description))
            self.setAccessibleDescription(description)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.9, bold=True))
            bands = [Band((each.label, in_a_word(each)), each.tone, chance) for each, chance in self.chances.items()]
            draw_bands(painter, self.rect().toRectF(), bands)
