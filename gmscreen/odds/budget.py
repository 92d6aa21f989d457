"""The limit on how much work one question may take."""

from gmscreen import limits
from gmscreen.errors import Refusal

SETTLING = 10  # what one call of `settle` costs, in cases


class TooManyCases(Refusal):
    """The question is too big. Unlike other refusals, it says nothing of what the rules allow."""


class Budget:
    def __init__(self) -> None:
        self._left = limits.ODDS_CASES

    def spend(self, cases: int) -> None:
        self._left -= cases
        if self._left < 0:
            raise TooManyCases("That has too many ways to go to work out at once. Ask about fewer rollers or checks.")
