"""What a chart shows, in exact numbers."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtGui import QColor

from gmscreen.formatting import amount, exactly
from gmscreen.rules.outcome import Outcome, Tone

from .. import theme
from ..widgets.outcomes import in_a_word

Label = TypeVar("Label", str, int)


class Series(NamedTuple):
    name: str
    values: Sequence[Fraction | None]


class Figure(NamedTuple):
    """A chart's content. Each series has a value, or None, for each tick.

    In a `stack` the first series is on top. `bars` has one series, and a colour for each tick.
    """

    kind: Literal["stack", "bars", "lines", "heat"]
    x_title: str
    y_title: str
    ticks: Sequence[str | int]
    series: Sequence[Series]
    chances: bool = True
    tones: Sequence[Tone] = ()  # of each series of a stack, or of each bar

    def colours(self) -> list[QColor]:
        if self.kind == "lines":
            return [theme.line_colour(number) for number in range(len(self.series))]
        if self.kind == "bars":
            return [QColor(theme.FILLS[tone]) for tone in self.tones]
        return theme.spread_fills(self.tones)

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


def stacked(x_title: str, columns: Mapping[Label, Mapping[Outcome, Fraction]], order: Sequence[Outcome]) -> Figure:
    """A column of outcomes for each tick. An outcome that never happens is left out."""
    series = []
    tones = []
    for outcome in order:
        chances = [column.get(outcome, Fraction(0)) for column in columns.values()]
        if any(chances):
            series.append(Series(in_a_word(outcome), chances))
            tones.append(outcome.tone)
    return Figure("stack", x_title, "Chance", list(columns), series, tones=tones)


def bars(x_title: str, shares: Mapping[Outcome, Fraction], ticks: Sequence[str | int]) -> Figure:
    tones = [outcome.tone for outcome in shares]
    return Figure("bars", x_title, "Chance", ticks, [Series("Chance", list(shares.values()))], tones=tones)


def heat_colour(chance: float) -> QColor:
    """A chance as a colour from orange through grey to blue, which every kind of colour vision tells apart."""
    middle = theme.colour("control")
    end = QColor(theme.FILLS["moderate" if chance > 0.5 else "failure"])
    share = abs(2 * chance - 1)

    def mixed(channel: Callable[[QColor], int]) -> int:
        return round(channel(middle) + (channel(end) - channel(middle)) * share)

    return QColor(mixed(QColor.red), mixed(QColor.green), mixed(QColor.blue))
