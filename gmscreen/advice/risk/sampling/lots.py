"""The seeded chance of the sampling, drawn as lots."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gmscreen.advice.risk.sampling.lineup import Weights

LOT_BITS = 12
LOTS = 1 << LOT_BITS  # A table has so many equally likely lots, so its cumulative chances are within 1/8192 of exact.
_MIDDLES = (np.arange(LOTS) + 0.5) / LOTS
_LOTS_A_WORD = 4


class Urn:
    """Draws lots from a seed."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64(seed)

    def lots(self, many: int) -> NDArray[np.uint16]:
        """Numbers below `LOTS`. Cutting them from raw words is several times as fast as `Generator.integers`."""
        words = self._bits.random_raw(many // _LOTS_A_WORD + 1)
        return words.view(np.uint16)[:many] & np.uint16(LOTS - 1)


def lots_of(chances: Iterable[tuple[int, float]]) -> NDArray[np.int32]:
    """`LOTS` numbers in rising order, each as often as its chance deserves."""
    numbers, weights = zip(*sorted(chances), strict=True)
    ends = np.cumsum(weights)
    counts = np.diff(np.searchsorted(_MIDDLES, ends / ends[-1]), prepend=0)
    return np.repeat(np.array(numbers, np.int32), counts)


def shares(weights: Weights, scale: float = 1) -> list[tuple[int, float]]:
    """Exact weights, which may be too large for a float, as chances."""
    total = sum(weights.values())
    return [(number, scale * (ways / total)) for number, ways in weights.items()]
