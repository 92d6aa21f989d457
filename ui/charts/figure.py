"""What a chart shows, in exact numbers."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from PySide6.QtGui import QColor

from gmscreen.formatting import amount, exactly

from .. import theme


class Series(NamedTuple):
    name: str
    values: Sequence[Fraction | None]


class Figure(NamedTuple):
    """A chart's content. Each series has a value, or None, for each tick.

    In a `stack` the first series is on top. `bars` has one series, and colours each bar by its tick's word.
    """

    kind: Literal["stack", "bars", "lines", "heat"]
    x_title: str
    y_title: str
    ticks: Sequence[str]
    series: Sequence[Series]
    chances: bool = True

    def colours(self) -> list[QColor]:
        if self.kind == "lines":
            return [theme.line_colour(number) for number in range(len(self.series))]
        if self.kind == "bars":
            return [QColor(theme.FILLS[theme.tone(tick)]) for tick in self.ticks]
        return theme.spread_fills([each.name for each in self.series])

    def reading(self, place: int) -> str:
        """The exact values at one tick, for a tool tip."""
        lines = [f"{self.x_title}: {self.ticks[place]}"]
        for series in self.series:
            value = series.values[place]
            if value is not None:
                lines.append(f"{series.name}: {exactly(value) if self.chances else amount(float(value))}")
        return "\n".join(lines)


def gaps(count: int) -> list[Fraction | None]:
    """Values for the ticks at which a line is not drawn."""
    return [None for _ in range(count)]


def stacked(x_title: str, columns: Mapping[str, Mapping[str, Fraction]], order: Sequence[str]) -> Figure:
    """A column of outcomes for each tick. An outcome that never happens is left out."""
    series = []
    for outcome in order:
        chances = [column.get(outcome, Fraction(0)) for column in columns.values()]
        if any(chances):
            series.append(Series(outcome.capitalize(), chances))
    return Figure("stack", x_title, "Chance", list(columns), series)


def bars(x_title: str, chances: Mapping[str, Fraction]) -> Figure:
    ticks = [outcome.capitalize() for outcome in chances]
    return Figure("bars", x_title, "Chance", ticks, [Series("Chance", list(chances.values()))])


def heat_colour(chance: float) -> QColor:
    """A chance as a colour from orange through grey to blue, which every kind of colour vision tells apart."""
    middle = theme.colour("control")
    end = QColor(theme.FILLS["moderate" if chance > 0.5 else "failure"])
    share = abs(2 * chance - 1)

    def mixed(channel: Callable[[QColor], int]) -> int:
        return round(channel(middle) + (channel(end) - channel(middle)) * share)

    return QColor(mixed(QColor.red), mixed(QColor.green), mixed(QColor.blue))
