"""The luck of the evening: each player's real dice against what fair dice do."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import NamedTuple

from gmscreen.model.log import Line
from gmscreen.rules.check import D20

EXPECTED = Fraction(D20 + 1, 2)
MOST_DICE = 300  # the newest of each player's; an evening has a tenth of that


class Luck(NamedTuple):
    who: str
    faces: tuple[int, ...]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.faces), len(self.faces))

    @property
    def running(self) -> list[Fraction]:
        """How far over what was to be expected she stood, before the first die and after each."""
        return list(accumulate((face - EXPECTED for face in self.faces), initial=Fraction(0)))

    @property
    def as_good(self) -> Fraction:
        """The chance that so many fair dice add up to this much or more."""
        dice, short = len(self.faces), D20 * len(self.faces) - sum(self.faces)
        # Inclusion and exclusion over the dice that would have to fall short by a whole d20.
        ways = sum((-1) ** k * comb(dice, k) * comb(short - k * D20 + dice, dice) for k in range(short // D20 + 1))
        return Fraction(ways, D20**dice)


def luck(lines: Iterable[Line]) -> list[Luck]:
    """Luckiest first. Every face counts, the dropped one of an advantage too; the app's dice do not."""
    faces: dict[str, list[int]] = {}
    for line in lines:
        for roll in () if line.struck else line.entry.event.rolls:
            if roll.real and roll.pc:
                faces.setdefault(roll.who, []).extend(roll.faces)
    return sorted((Luck(who, tuple(own[-MOST_DICE:])) for who, own in faces.items()), key=lambda each: -each.mean)
