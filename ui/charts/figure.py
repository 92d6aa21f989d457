"""What a chart shows, in exact numbers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from PySide6.QtGui import QColor

from gmscreen.formatting import amount, exactly

from .. import theme


class Series(NamedTuple):
    name: str
    values: Sequence[Fraction | None]


class Figure(NamedTuple):
    """Outcomes are stacked, the first on top; `bars` is one series, each bar in the colour of its own word."""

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
        values = ((each.name, value) for each in self.series if (value := each.values[place]) is not None)
        lines = (f"{name}: {exactly(value) if self.chances else amount(float(value))}" for name, value in values)
        return "\n".join((f"{self.x_title}: {self.ticks[place]}", *lines))


def stacked(x_title: str, columns: Mapping[str, Mapping[str, Fraction]], order: Sequence[str]) -> Figure:
    series = [Series(o.capitalize(), [column.get(o, Fraction(0)) for column in columns.values()]) for o in order]
    return Figure("stack", x_title, "Chance", list(columns), [each for each in series if any(each.values)])


def bars(x_title: str, chances: Mapping[str, Fraction]) -> Figure:
    return Figure("bars", x_title, "Chance", [k.capitalize() for k in chances], [Series("Chance", [*chances.values()])])


def heat_colour(chance: float) -> QColor:
    """From orange through grey to blue, which every kind of colour vision tells apart."""
    start, end, middle = QColor(theme.FILLS["failure"]), QColor(theme.FILLS["moderate"]), theme.colour("control")
    far, share = (end, 2 * chance - 1) if chance > 0.5 else (start, 1 - 2 * chance)
    mixed = (
        round(part(middle) + (part(far) - part(middle)) * share) for part in (QColor.red, QColor.green, QColor.blue)
    )
    return QColor(*mixed)
