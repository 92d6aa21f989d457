"""Exact sums of damage, kept only as far as they leave a PC standing."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, zip_longest
from math import lcm
from operator import mul
from typing import NamedTuple

_MOST_PACKED_BYTES = 48  # Wider weights are faster multiplied one by one.


class Survived(NamedTuple):
    """The ways, out of `size`, to have taken each amount that leaves a PC standing. The other ways are not kept."""

    hit_points: int
    ways: list[int]  # from no damage up. It is never empty, and may stop short of `hit_points`.
    size: int = 1

    def plus(self, other: "Survived") -> "Survived":
        """After more damage, which is independent of this."""
        size = self.size * other.size
        length = min(self.hit_points, len(self.ways) + len(other.ways) - 1)
        width = size.bit_length() // 8 + 1
        if width <= _MOST_PACKED_BYTES:
            return Survived(self.hit_points, _convolved_packed(self.ways, other.ways, length, width), size)
        return Survived(self.hit_points, _convolved(self.ways, other.ways, length), size)

    def chance_with(self, other: "Survived") -> Fraction:
        """The chance to stand after both, which takes only one product for each amount."""
        at_most = list(accumulate(other.ways + [0] * (self.hit_points - len(other.ways))))
        return Fraction(sum(map(mul, self.ways, reversed(at_most))), self.size * other.size)

    def times(self, chance: Fraction) -> "Survived":
        ways = [each * chance.numerator for each in self.ways]
        return Survived(self.hit_points, ways, self.size * chance.denominator)


def of_one_blow(hit_points: int, spread: Mapping[int, int]) -> Survived:
    ways = [spread.get(amount, 0) for amount in range(min(hit_points, max(spread) + 1))]
    return Survived(hit_points, ways, sum(spread.values()))


def either(cases: Sequence[Survived]) -> Survived:
    """The sum of cases that exclude each other."""
    size = lcm(*(case.size for case in cases))
    scaled = (case.times(Fraction(size // case.size)).ways for case in cases)
    return Survived(cases[0].hit_points, list(map(sum, zip_longest(*scaled, fillvalue=0))), size)


def _convolved(first: list[int], second: list[int], length: int) -> list[int]:
    backward = second[::-1]
    last = len(backward) - 1
    ways = [sum(map(mul, first, backward[last - total :])) for total in range(min(length, last))]
    return ways + [sum(map(mul, first[total - last : total + 1], backward)) for total in range(len(ways), length)]


def _convolved_packed(first: list[int], second: list[int], length: int, width: int) -> list[int]:
    """The same by Kronecker substitution: each list is one integer, `width` bytes to a weight, and they multiply."""

    def packed(ways: list[int]) -> int:
        return int.from_bytes(b"".join([each.to_bytes(width, "little") for each in ways]), "little")

    product = (packed(first) * packed(second)).to_bytes(width * (len(first) + len(second)), "little")
    return [int.from_bytes(product[start : start + width], "little") for start in range(0, width * length, width)]
