"""The luck of the evening: each player's real dice against what fair dice do."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import NamedTuple

from gmscreen.model.log import Line
from gmscreen.rules.check import D20

EXPECTED = Fraction(D20 + 1, 2)  # the mean of a fair d20
MOST_DICE = 300  # only so many of a player's newest dice count; an evening has a tenth of that


class Luck(NamedTuple):
    """The d20s that one player threw, oldest first."""

    who: str
    faces: tuple[int, ...]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.faces), len(self.faces))

    @property
    def running(self) -> list[Fraction]:
        """How far the sum stood above that of average dice, before the first die and after each."""
        return list(accumulate((face - EXPECTED for face in self.faces), initial=Fraction(0)))

    @property
    def as_good(self) -> Fraction:
        """The chance that so many fair dice add up to this much or more.

        Each die falls short of 20 by 0 to 19, and we count the throws that fall short by no more than these in all.
        If a die could fall short by any amount, there would be comb(shortfall + dice, dice) of them. Those in which
        a die falls short by 20 or more are impossible, and are taken out by inclusion and exclusion.

        A 9 and a 10 fall short by 21. That gives comb(23, 2) = 253 throws. With 20 of the 21 set aside for one die,
        comb(3, 2) = 3 are impossible, and it may be either die. So 253 − 2 × 3 = 247 of the 400 are as good.
        """
        dice = len(self.faces)
        shortfall = D20 * dice - sum(self.faces)
        ways = 0
        for impossible_dice in range(shortfall // D20 + 1):
            shortfall_left = shortfall - impossible_dice * D20
            throws = comb(dice, impossible_dice) * comb(shortfall_left + dice, dice)
            if impossible_dice % 2 == 0:
                ways += throws
            else:
                ways -= throws
        return Fraction(ways, D20**dice)


def luck(lines: Iterable[Line]) -> list[Luck]:
    """Each player's luck, luckiest first. Every real face counts, even one that advantage dropped; the app's do not."""
    faces_by_player: dict[int | str, list[int]] = {}
    latest_names = {}
    for line in lines:
        if not line.counts:
            continue
        for roll in line.entry.event.rolls:
            if roll.real and roll.pc:
                player = roll.who.id or roll.who.name  # An entry of format 1 knows a player by name alone.
                faces_by_player.setdefault(player, []).extend(roll.faces)
                latest_names[player] = roll.who.name
    players = [Luck(latest_names[player], tuple(faces[-MOST_DICE:])) for player, faces in faces_by_player.items()]
    return sorted(players, key=lambda player: player.mean, reverse=True)
