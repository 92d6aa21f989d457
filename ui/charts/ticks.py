"""Which places on a chart's axes get a label."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QFontMetrics

from ..widgets.nicknames import nicknames
from .figure import Figure

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_CHANCE_STEPS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001)
_LABEL_GAP = 8


class Tick(NamedTuple):
    place: float
    label: str


class Span(NamedTuple):
    """The least and greatest values on the upright axis."""

    low: float
    high: float

    @property
    def size(self) -> float:
        return self.high - self.low


def upright(figure: Figure, span: Span) -> list[Tick]:
    if figure.kind == "heat":
        rows = len(figure.series)
        short_names = nicknames(series.name for series in figure.series)
        return [Tick(rows - number - 0.5, short_names[series.name]) for number, series in enumerate(figure.series)]
    if figure.chances:
        step = next((step for step in _CHANCE_STEPS if step <= span.high / 2), span.high)
        last = int(span.high / step + 1e-9)  # 0.3 / 0.1 is just under 3
        return [Tick(number * step, f"{number * step * 100:.3g}%") for number in range(last + 1)]
    step = next((step for step in _STEPS if span.size / step <= 4), round(span.size / 3))
    numbers = range(int(span.low / step), int(span.high / step) + 1)
    return [Tick(number * step, f"{number * step:g}") for number in numbers]


def level(labels: Sequence[str | int], metrics: QFontMetrics, width: int) -> list[Tick]:
    """Numbers are thinned to round ones. Words are shortened if they are crowded, and then thinned."""
    room_each = width / len(labels)
    if isinstance(labels[0], str):
        return _words([str(label) for label in labels], metrics, room_each)
    ticks = [Tick(place, str(label)) for place, label in enumerate(labels)]
    widest = max(metrics.horizontalAdvance(str(label)) for label in (labels[0], labels[-1], "000"))
    step = next((step for step in _STEPS if step * room_each >= widest), _STEPS[-1])
    # From 3 in steps of 5, the first label is two places on, at 5.
    first = -labels[0] % step
    return ticks[first::step]


def _words(words: list[str], metrics: QFontMetrics, room_each: float) -> list[Tick]:
    if _room_needed(words, metrics) > room_each:
        short_names = nicknames(words)
        words = [short_names[word] for word in words]
    # From the right, because the last column often sums up the others. None may hang over an end of the axis.
    shown: list[Tick] = []
    free_until = room_each * len(words)
    for place in reversed(range(len(words))):
        middle = (place + 0.5) * room_each
        half_width = metrics.horizontalAdvance(words[place]) / 2
        if half_width <= middle <= free_until - half_width:
            shown.insert(0, Tick(place, words[place]))
            free_until = middle - half_width - _LABEL_GAP
    return shown


def _room_needed(words: list[str], metrics: QFontMetrics) -> int:
    return max(metrics.horizontalAdvance(word) for word in words) + _LABEL_GAP
