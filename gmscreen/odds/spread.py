"""A spread is a distribution as whole-number weights, so that there is one division, at the end.

2d2 is the spread {2: 1, 3: 2, 4: 1}.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
NewKey = TypeVar("NewKey", bound=Hashable)


def gather(weighted: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    """A spread from pairs of a key and a weight. The weights of equal keys add up, and zeros are left out."""
    spread: dict[Key, int] = {}
    for key, weight in weighted:
        if weight:
            spread[key] = spread.get(key, 0) + weight
    return spread


def mapped(spread: Mapping[Key, int], function: Callable[[Key], NewKey]) -> dict[NewKey, int]:
    """The spread of what `function` makes of each key, such as outcomes from totals."""
    return gather(zip(map(function, spread), spread.values(), strict=True))


def added(first: Mapping[int, int], second: Mapping[int, int]) -> dict[int, int]:
    """The spread of the sum of two independent numbers."""
    spread: dict[int, int] = {}
    for first_number, first_weight in first.items():
        for second_number, second_weight in second.items():
            total = first_number + second_number
            spread[total] = spread.get(total, 0) + first_weight * second_weight
    return spread


def mixed(parts: Iterable[tuple[int, Mapping[Key, int]]]) -> dict[Key, int]:
    """The spread of choosing one of several spreads, each by its weight, and then drawing from it.

    The spreads are first scaled to one size. A coin that picks a d2 or a d3 scales both to 6: {1: 3, 2: 3} and
    {1: 2, 2: 2, 3: 2}. Together they are {1: 5, 2: 5, 3: 2}.
    """
    parts = list(parts)
    sizes = [sum(spread.values()) for _, spread in parts]
    common_size = lcm(*sizes)
    whole: dict[Key, int] = {}
    for (part_weight, spread), size in zip(parts, sizes, strict=True):
        scale = part_weight * (common_size // size)
        for key, weight in spread.items():
            if weight and scale:
                whole[key] = whole.get(key, 0) + weight * scale
    return whole


def reduced(spread: Mapping[Key, int]) -> dict[Key, int]:
    """The same chances with the smallest weights."""
    divisor = gcd(*spread.values())
    return {key: weight // divisor for key, weight in spread.items() if weight}


def chances(spread: Mapping[Key, int]) -> dict[Key, Fraction]:
    """The chance of each key."""
    size = sum(spread.values())
    return {key: Fraction(weight, size) for key, weight in spread.items()}


def chance(spread: Mapping[Key, int], holds: Callable[[Key], object]) -> Fraction:
    """The chance of a key for which `holds` is true."""
    holding = sum(weight for key, weight in spread.items() if holds(key))
    return Fraction(holding, sum(spread.values()))


def summed(parts: Iterable[Fraction]) -> Fraction:
    """The sum of chances, with one division in place of one for each."""
    parts = list(parts)
    size = lcm(*(part.denominator for part in parts))
    return Fraction(sum(part.numerator * (size // part.denominator) for part in parts), size)


def average(spread: Mapping[int, int] | Mapping[int, Fraction]) -> Fraction:
    """The mean of a spread of numbers, or of their chances."""
    return Fraction(sum(number * weight for number, weight in spread.items()), sum(spread.values()))
