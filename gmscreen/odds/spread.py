"""A distribution as whole-number weights, so that there is one division, at the end."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
J = TypeVar("J", bound=Hashable)


def gather(weighted: Iterable[tuple[K, int]]) -> dict[K, int]:
    spread: dict[K, int] = {}
    for key, weight in weighted:
        if weight:
            spread[key] = spread.get(key, 0) + weight
    return spread


def mapped(spread: Mapping[K, int], function: Callable[[K], J]) -> dict[J, int]:
    return gather((function(key), weight) for key, weight in spread.items())


def added(first: Mapping[int, int], second: Mapping[int, int]) -> dict[int, int]:
    """The sum of two independent numbers."""
    spread: dict[int, int] = {}
    for one, weight in first.items():
        for other, more in second.items():
            spread[one + other] = spread.get(one + other, 0) + weight * more
    return spread


def mixed(parts: Iterable[tuple[int, Mapping[K, int]]]) -> dict[K, int]:
    """One of several spreads, each chosen with its weight."""
    sized = [(weight, spread, sum(spread.values())) for weight, spread in parts]
    common = lcm(*(size for _, _, size in sized))
    return gather((key, w * weight * (common // size)) for weight, spread, size in sized for key, w in spread.items())


def reduced(spread: Mapping[K, int]) -> dict[K, int]:
    divisor = gcd(*spread.values())
    return {key: weight // divisor for key, weight in spread.items() if weight}


def chances(spread: Mapping[K, int]) -> dict[K, Fraction]:
    size = sum(spread.values())
    return {key: Fraction(weight, size) for key, weight in spread.items()}


def chance(spread: Mapping[K, int], holds: Callable[[K], object]) -> Fraction:
    return Fraction(sum(weight for key, weight in spread.items() if holds(key)), sum(spread.values()))
