"""A fight's sampled forecast as a chart by round, and its figures as they are written."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from gmscreen.advice.risk.forecast import FightForecast, SampledFights

from .figure import UNDECIDED, Figure, Series

_LEAST_ROUNDS = 6
_MOST_COLUMNS = 10
_NEARLY_ALL = 0.97


def by_round(sampled: SampledFights, forecast: FightForecast) -> Figure:
    """The share of fights that are won, lost and still on after each round. Both ways of playing have one axis."""
    length = max(_LEAST_ROUNDS, _rounds_worth_showing(forecast.spread), _rounds_worth_showing(forecast.ganged))
    every = ceil(length / _MOST_COLUMNS)
    places = range(every - 1, length + every - 1, every)
    won = [_share(sampled, sampled.won_by_round, place) for place in places]
    lost = [_share(sampled, sampled.lost_by_round, place) for place in places]
    return _figure([sampled.first_round + place for place in places], won, lost)


def blank(like: Figure | None) -> Figure:
    """The chart with nothing in it, to hold its place while the fights are played."""
    rounds = like.ticks if like else range(1, _LEAST_ROUNDS + 1)
    nothing = [Fraction(0)] * len(rounds)
    return _figure(list(rounds), nothing, nothing)


def _figure(rounds: Sequence[str | int], won: list[Fraction], lost: list[Fraction]) -> Figure:
    going_on = [max(Fraction(0), 1 - one - other) for one, other in zip(won, lost, strict=True)]
    series = [Series("Lost", lost), Series("Still fighting", going_on), Series("Won", won)]
    title = "How the sampled fights stand after each round"
    return Figure("stack", title, "Round", rounds, series, ("failure", UNDECIDED, "strong"), values_are="samples")


def _rounds_worth_showing(sampled: SampledFights) -> int:
    ended = (won + lost for won, lost in zip(sampled.won_by_round, sampled.lost_by_round, strict=True))
    return next((number for number, share in enumerate(ended, 1) if share >= _NEARLY_ALL), len(sampled.won_by_round))


def _share(sampled: SampledFights, shares: Sequence[float], place: int) -> Fraction:
    share = shares[min(place, len(shares) - 1)] if shares else 0
    return Fraction(round(100 * sampled.rounded(share)), 100)


def sampled_percent(sampled: SampledFights, share: float) -> str:
    """A sampled share where there is little room, such as “76%” or “>99%”."""
    return sampled.percent(share).replace("under ", "<").replace("over ", ">")


def chance_to_win(forecast: FightForecast) -> str:
    """The range between the two ways of playing the enemies, such as “70–80%”."""
    low, high = (sampled_percent(forecast.spread, won) for won in sorted((forecast.spread.won, forecast.ganged.won)))
    return span_of(low, high)


def span_of(low: str, high: str) -> str:
    """Two percentages as one range. Each end keeps its sign, as in “<1–2%”."""
    return low if low == high else f"{low.removesuffix('%')}–{high}"
