"""Every way that the dice thrown inside `settle` can fall, such as damage or a check's 1d4 hours."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.engine.dice import NO_CHANCE, Dice
from gmscreen.engine.loose import expression_of
from gmscreen.errors import Refusal
from gmscreen.model.draws import Draw, Role
from gmscreen.odds.budget import TooManyCases
from gmscreen.odds.dice import totals
from gmscreen.odds.spread import chances
from gmscreen.rules.dice import expression


@lru_cache(maxsize=64)
def _total_chances(text: str) -> Mapping[int, Fraction] | None:
    """The chance of each total, lowest first. It is None where one die counts, since its face may be a natural 20."""
    dice = expression(text)
    if sum(term.keep for term in dice.terms) == 1:
        return None
    try:
        return chances(totals(dice))
    except Refusal as refusal:
        raise TooManyCases(str(refusal)) from None


class ScriptedDice(Dice):
    """Dice that follow a script of choices. Past its end they fall as low as they can, or as high.

    Each choice is the face of one die, or the whole total of loose dice: 5d6 has 26 totals, and 7,776 throws.
    """

    def __init__(self, script: tuple[int, ...] = (), *, high: bool = False) -> None:
        super().__init__(NO_CHANCE)
        self.chance = Fraction(1)
        self.ways = 1  # how many throws there are of the dice that were asked for
        self._script = script
        self._high = high
        self._choices: list[tuple[int, int]] = []  # each choice made, and how many options it had
        self._called = 0

    def _choose(self, options: int) -> int:
        choice = options - 1 if self._high else 0
        if len(self._choices) < len(self._script):
            choice = self._script[len(self._choices)]
        self._choices.append((choice, options))
        self.ways *= options
        return choice

    def _filled(self, wanted: Draw) -> Draw:
        if wanted.real or wanted.role is not Role.LOOSE:
            return super()._filled(wanted)
        text = expression_of(wanted)
        by_total = _total_chances(text)
        if by_total is None:
            return super()._filled(wanted)
        is_first_term = wanted.what.removeprefix(text).split()[0] == "#0"
        if is_first_term:
            self._called = list(by_total)[self._choose(len(by_total))]
            self.chance *= by_total[self._called]
        return replace(wanted, called=self._called)

    def _faces(self, wanted: Draw) -> tuple[int, ...]:
        if wanted.role is Role.ORDER:
            return tuple(range(wanted.count))  # A shuffle only sets the order in which things are told.
        self.chance /= wanted.sides**wanted.count
        return tuple(1 + self._choose(wanted.sides) for _ in range(wanted.count))

    def next_script(self) -> tuple[int, ...] | None:
        """The script of the next throw, or None after the last. It counts up like an odometer."""
        for place, (choice, options) in reversed(list(enumerate(self._choices))):
            if choice + 1 < options:
                return (*(earlier for earlier, _ in self._choices[:place]), choice + 1)
        return None


def later_throws(first: ScriptedDice) -> Iterator[ScriptedDice]:
    """Dice for each throw after the lowest, which has been used. Each must be used before the next is asked for."""
    dice = first
    while (script := dice.next_script()) is not None:
        dice = ScriptedDice(script)
        yield dice
