"""The sampled forecast of a fight: who wins, how long it takes, and who is likely to drop."""

import math
from collections.abc import Mapping
from typing import NamedTuple

FIGHTS = 10_000
LAST_ROUND = 50  # A fight that outlasts it is a stalemate, which is neither won nor lost.
_STEPS = (1, 2, 5, 10, 20, 50)  # in percent
_STANDARD_ERRORS = 1.96  # 19 times in 20


class ForecastStoppedError(Exception):
    """The caller's `stop` said that the forecast is no longer wanted."""


class SampledFights(NamedTuple):
    """How the fights came out under one way of playing the enemies. Every figure is a share of `fights`."""

    fights: int
    won: float
    lost: float
    rounds: float  # the mean length of those that ended, counting the present round as the first
    won_by_round: tuple[float, ...]  # by the end of each round, from `first_round` on. The last is `won`.
    lost_by_round: tuple[float, ...]
    drops: Mapping[int, float]  # the chance to reach 0 hit points, by the id of each PC and ally
    anyone_drops: float  # the chance that at least one PC does
    first_round: int = 1

    @property
    def stalemate(self) -> float:
        return max(0.0, round(1 - self.won - self.lost, 9))

    @property
    def error(self) -> float:
        """How far any share may be from the truth, 19 times in 20. It is that of an even chance, the widest."""
        return _STANDARD_ERRORS * 0.5 / math.sqrt(self.fights)

    @property
    def step(self) -> int:
        """The finest step, in percent, in which a share is worth showing."""
        return next((step for step in _STEPS if step >= 100 * self.error), _STEPS[-1])

    def rounded(self, share: float) -> float:
        return round(100 * share / self.step) * self.step / 100

    def percent(self, share: float) -> str:
        """A share as it is shown, such as "76%". A sample never shows that something is certain or impossible."""
        if 100 * share < self.step:
            return f"under {self.step}%"
        if 100 * share > 100 - self.step:
            return f"over {100 - self.step}%"
        return f"{self.rounded(share):.0%}"


class FightForecast(NamedTuple):
    spread: SampledFights  # Each enemy picks its victim at random.
    ganged: SampledFights  # They all go for the weakest.
    left_out: tuple[str, ...] = ()  # what the fighters can do that the sampling does not play
