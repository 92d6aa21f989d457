"""Which places on a chart's axes get a label."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from ..widgets.text import short
from .figure import Figure

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_CHANCE_STEPS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001)
_MOST_WORDS = 14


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
        return [Tick(rows - number - 0.5, short(series.name, 10)) for number, series in enumerate(figure.series)]
    if figure.chances:
        step = next((step for step in _CHANCE_STEPS if step <= span.high / 2), span.high)
        last = int(span.high / step + 1e-9)  # 0.3 / 0.1 is just under 3
        return [Tick(number * step, f"{number * step * 100:.3g}%") for number in range(last + 1)]
    step = next((step for step in _STEPS if span.size / step <= 4), round(span.size / 3))
    numbers = range(int(span.low / step), int(span.high / step) + 1)
    return [Tick(number * step, f"{number * step:g}") for number in numbers]


def level(labels: Sequence[str | int], metrics: QFontMetrics, width: int) -> list[Tick]:
    """Words are all shown, cut to fit. Numbers are thinned to round ones."""
    room_each = width / len(labels)
    ticks = [Tick(place, str(label)) for place, label in enumerate(labels)]
    if len(labels) <= _MOST_WORDS and isinstance(labels[0], str):
        cut = Qt.TextElideMode.ElideRight
        return [Tick(tick.place, metrics.elidedText(tick.label, cut, int(room_each))) for tick in ticks]
    widest = max(metrics.horizontalAdvance(str(label)) for label in (labels[0], labels[-1], "000"))
    step = next((step for step in _STEPS if step * room_each >= widest), _STEPS[-1])
    # From 3 in steps of 5, the first label is two places on, at 5.
    first = -labels[0] % step if isinstance(labels[0], int) else 0
    return ticks[first::step]
