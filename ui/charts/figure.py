"""What a chart shows, in exact numbers."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtGui import QColor

from gmscreen.formatting import amount, exactly, percent
from gmscreen.odds.curves import success
from gmscreen.rules.outcome import Outcome

from .. import theme

Label = TypeVar("Label", str, int)
UNDECIDED = "undecided"  # the tone of the part of a stack that has no outcome yet
_NEVER_QUITE = Fraction(1, 1000)  # A sample does not show that something is impossible or certain.
Shares = Mapping[Outcome, Fraction]  # the chance of each outcome, worst first


class Series(NamedTuple):
    name: str
    values: Sequence[Fraction | None]


class Figure(NamedTuple):
    """A chart's content. Each series has a value, or None, for each tick.

    A `stack` has a column for each tick, and `rows` a bar across. In both, the series are outcomes, worst first.
    `bars` has one series, and a tone for each tick. `heat` has a row of numbered cells for each series.
    """

    kind: Literal["stack", "rows", "bars", "lines", "heat"]
    title: str  # the question that it answers
    axis: str  # what the ticks count, such as DC
    ticks: Sequence[str | int]
    series: Sequence[Series]
    tones: Sequence[str] = ()
    notes: Sequence[str] = ()  # the words beside each of the `rows`
    # A risk is the chance of something bad. A sample is a share of many trials, and is never called exact.
    values_are: Literal["chances", "risks", "amounts", "samples"] = "chances"
    marker: int | None = None  # the tick that stands for the roll as it is set
    is_movable: bool = False

    def colours(self) -> list[QColor]:
        if self.kind == "lines":
            return [theme.line_colour(number) for number in range(len(self.series))]
        if UNDECIDED in self.tones:
            return [theme.colour("line") if tone == UNDECIDED else QColor(theme.FILLS[tone]) for tone in self.tones]
        if self.kind == "stack":
            return theme.spread_fills(self.tones)
        return [QColor(theme.FILLS[tone]) for tone in self.tones]

    def written(self, value: Fraction) -> str:
        if self.values_are == "samples":
            return percent(min(max(value, _NEVER_QUITE), 1 - _NEVER_QUITE))
        return amount(round(float(value), 2)) if self.values_are == "amounts" else percent(value)

    def tone_of(self, chance: Fraction) -> str:
        return theme.chance_tone(float(1 - chance if self.values_are == "risks" else chance))

    def reading(self, place: int) -> str:
        """The values at one tick, for a tool tip."""
        lines = [f"{self.axis} {self.ticks[place]}{', sampled' if self.values_are == 'samples' else ''}".strip()]
        is_exact = self.values_are in ("chances", "risks")
        for series in self.series:
            value = series.values[place]
            if value or (value == 0 and self.kind != "rows"):
                lines.append(f"{series.name}: {exactly(value) if is_exact else self.written(value)}")
        return "\n".join(lines)


def outcome_word(outcome: Outcome) -> str:
    """An outcome's name on a chart."""
    return theme.starred(outcome.label.removesuffix(" success"), outcome.tone)


def stacked(title: str, axis: str, columns: Mapping[Label, Shares], order: Iterable[Outcome] = ()) -> Figure:
    """A column of outcomes for each tick. An outcome that never happens is left out."""
    series = []
    tones = []
    for outcome in dict.fromkeys((*order, *(outcome for column in columns.values() for outcome in column))):
        chances = [column.get(outcome, Fraction(0)) for column in columns.values()]
        if any(chances):
            series.append(Series(outcome_word(outcome), chances))
            tones.append(outcome.tone)
    return Figure("stack", title, axis, list(columns), series, tones)


def rows(title: str, bars: Mapping[str, Shares], notes: Sequence[str] = ()) -> Figure:
    """A bar across for each name, split among its outcomes. Without `notes`, each has its chance of success."""
    notes = notes or [percent(success(bar)) for bar in bars.values()]
    return stacked(title, "", bars)._replace(kind="rows", notes=notes)


def histogram(title: str, axis: str, heights: Mapping[int, Fraction], tones: Sequence[str] = ()) -> Figure:
    series = [Series("Chance", list(heights.values()))]
    return Figure("bars", title, axis, list(heights), series, tones or ["neutral"] * len(heights))
