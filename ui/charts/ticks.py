"""Which places on a chart's axes get a label."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QFontMetrics

from gmscreen.formatting import amount

from .figure import Figure

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_CHANCE_STEPS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001)
_LABEL_GAP = 8


class Tick(NamedTuple):
    place: float
    label: str


class AxisRange(NamedTuple):
    """The least and greatest values on the upright axis."""

    low: float
    high: float

    @property
    def size(self) -> float:
        return self.high - self.low


def upright(figure: Figure, span: AxisRange) -> list[Tick]:
    if figure.values_are != "amounts":
        step = next((step for step in _CHANCE_STEPS if step <= span.high / 2), span.high)
        last = int(span.high / step + 1e-9)  # 0.3 / 0.1 is just under 3
        return [Tick(number * step, f"{number * step * 100:.3g}%") for number in range(last + 1)]
    step = next((step for step in _STEPS if span.size / step <= 4), round(span.size / 3))
    numbers = range(int(span.low / step), int(span.high / step) + 1)
    return [Tick(number * step, amount(number * step)) for number in numbers]


def along(labels: Sequence[str | int], metrics: QFontMetrics, width: float, taken: tuple[float, float]) -> list[Tick]:
    """The numbers under a chart, thinned to round ones. None comes between the two `taken` distances from the left."""
    room_each = width / len(labels)
    widest = max(metrics.horizontalAdvance(str(label)) for label in (labels[0], labels[-1], "00"))
    step = next((step for step in _STEPS if step * room_each >= widest + _LABEL_GAP), _STEPS[-1])
    first = -int(labels[0]) % step  # From 3 in steps of 5, the first label is two places on, at 5.
    clearance = (widest + _LABEL_GAP) / 2
    left, right = taken
    return [
        Tick(place, str(labels[place]))
        for place in range(first, len(labels), step)
        if not left - clearance < (place + 0.5) * room_each < right + clearance
    ]
