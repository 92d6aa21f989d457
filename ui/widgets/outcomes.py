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
    return outcome.label.split()[0]


class Bands(Strip):
    """The chance of each outcome, as one bar."""

    def __init__(self) -> None:
        super().__init__("Chances", 1.7)
        self.chances: Mapping[Outcome, Fraction] = {}
        self._needs: dict[str, int] = {}

    def put(self, chances: Mapping[Outcome, Fraction], needs: Mapping[Outcome, int]) -> None:
        """`needs` is the lowest face for each outcome, where that is known."""
        by_label = {outcome.label: face for outcome, face in needs.items()}
        if chances != self.chances or by_label != self._needs:
            self.chances = chances
            self._needs = by_label
            description = "\n".join(f"{each.label}: {exactly(chance)}" for each, chance in chances.items())
            self.setToolTip(tip(description))
            self.setAccessibleDescription(description)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.9, bold=True))
            draw_bands(
                painter, self.rect().toRectF(), [self._band(outcome) for outcome in self.chances], self._headline()
            )

    def _headline(self) -> Fraction:
        """The chance of success. Of a count it is that of any failure, or else that of all succeeding."""
        chances = list(self.chances.items())
        wanted = [chance for outcome, chance in chances if outcome.success]
        wanted = wanted or [chance for outcome, chance in chances if outcome.tone == "failure"]
        return sum(wanted or [chance for _, chance in chances[-1:]], Fraction(0))

    def _band(self, outcome: Outcome) -> Band:
        names = [outcome.label, in_a_word(outcome)]
        face = self._needs.get(outcome.label, 1)
        if face > 1:
            names = [*(f"{name} on {face}+" for name in names), names[-1]]
        return Band(tuple(names), outcome.tone, self.chances[outcome])
