"""The sampled forecast of a fight: who wins, how long it takes, and who is likely to drop."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from gmscreen import limits
from gmscreen.advice.risk.sampling.fights import Endings, Fights
from gmscreen.advice.risk.sampling.lining_up import lineup_of
from gmscreen.advice.risk.sampling.tables import MoveTables
from gmscreen.advice.risk.sides import sides_of
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

FIGHTS = 10_000
MOST_FIGHTS = 100_000
LAST_ROUND = 50  # A fight that outlasts it is a stalemate, which is neither won nor lost.
_SEED = 20  # The same question always gets the same answer.
_STEPS = (1, 2, 5, 10, 20, 50)  # in percent
_STANDARD_ERRORS = 1.96  # 19 times in 20

Stop = Callable[[], bool] | None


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


def forecast(
    campaign: Campaign, scene: int, fights: int = FIGHTS, stop: Stop = None, library: Library | None = None
) -> FightForecast:
    """A scene's fight, or the rest of it, played both ways. Spells count only with a `library`.

    It raises `ForecastStoppedError` soon after `stop` first returns true.
    """
    sampler = _Sampler(campaign, scene, fights, stop, library)
    return FightForecast(sampler.sample(gang_up=False), sampler.sample(gang_up=True))


def forecast_one_way(
    campaign: Campaign,
    scene: int,
    fights: int = FIGHTS,
    stop: Stop = None,
    library: Library | None = None,
    *,
    gang_up: bool = False,
) -> SampledFights:
    """One half of `forecast`, with the same figures, in about half the time."""
    return _Sampler(campaign, scene, fights, stop, library).sample(gang_up=gang_up)


class _Sampler:
    def __init__(self, campaign: Campaign, scene: int, fights: int, stop: Stop, library: Library | None) -> None:
        limits.within("The number of fights", fights, 1, MOST_FIGHTS)
        self._fights = fights
        self._stop = stop
        sides = sides_of(campaign, scene, library)
        self._party = [each.who for each in sides.party]
        self._lineup = lineup_of(campaign, sides, self._check)
        self._tables = MoveTables(self._lineup)

    def _check(self) -> None:
        if self._stop and self._stop():
            raise ForecastStoppedError

    def sample(self, *, gang_up: bool) -> SampledFights:
        fights = Fights(self._lineup, self._tables, self._fights, _SEED, gang_up=gang_up, check=self._check)
        return self._summed_up(fights.play(LAST_ROUND))

    def _summed_up(self, endings: Endings) -> SampledFights:
        party_down = endings.is_down[:, : len(self._party)]
        is_lost = party_down.all(axis=1)
        ended = endings.rounds > 0
        last = int(endings.rounds.max()) if ended.all() else LAST_ROUND
        won, lost = (
            tuple((np.bincount(endings.rounds[these], minlength=last + 1)[1:].cumsum() / self._fights).tolist())
            for these in (~is_lost, is_lost)
        )
        return SampledFights(
            fights=self._fights,
            won=won[-1],
            lost=lost[-1],
            rounds=float(endings.rounds[ended].mean()) if ended.any() else LAST_ROUND,
            won_by_round=won,
            lost_by_round=lost,
            drops=dict(zip((who.id for who in self._party), party_down.mean(axis=0).tolist(), strict=True)),
            anyone_drops=float(party_down[:, [who.pc for who in self._party]].any(axis=1).mean()),
            first_round=self._lineup.order.first_round,
        )
