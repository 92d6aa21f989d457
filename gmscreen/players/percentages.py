"""Whole percentages for the shares of a whole, rounded so that they add up to 100."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from gmscreen.formatting import percent


def percentages(chances: Sequence[Fraction], headline: Collection[int] = ()) -> list[str]:
    """Percentages that add up to 100. Those at the places in `headline` also add up to their own rounded total."""
    inside = {place: chance for place, chance in enumerate(chances) if place in headline}
    outside = {place: chance for place, chance in enumerate(chances) if place not in headline}
    for_headline = int(sum(inside.values()) * 100 + Fraction(1, 2))
    points = _apportioned(inside, for_headline) | _apportioned(outside, 100 - for_headline)
    return [_written(points[place], chance) for place, chance in enumerate(chances)]


def agreeing(chances: Sequence[Fraction], headline: Fraction | None) -> list[str]:
    """Percentages that agree with a headline, which is the last few shares or else a single one."""
    rest = sum(chances)
    for place, chance in enumerate(chances):
        if rest == headline:
            return percentages(chances, range(place, len(chances)))
        rest -= chance
    return percentages(chances, [chances.index(headline)] if headline in chances else [])


def _apportioned(chances: dict[int, Fraction], total: int) -> dict[int, int]:
    """Share out `total` points: round each chance down, and give what is left to the largest remainders."""
    points = {place: int(chance * 100) for place, chance in chances.items()}
    inexact = [place for place, chance in chances.items() if chance * 100 % 1]
    inexact.sort(key=lambda place: chances[place] * 100 % 1, reverse=True)
    for place in inexact[: total - sum(points.values())]:
        points[place] += 1
    return points


def _written(points: int, chance: Fraction) -> str:
    if points == 0 and chance > 0:
        return "<1%"
    if points == 100 and chance < 1:
        return ">99%"
    return percent(Fraction(points, 100))
