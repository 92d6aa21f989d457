"""Places on a page, in points, with the text upright and y growing downwards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Numbers = TypeVar("Numbers", float, NDArray[np.float64])


@dataclass(slots=True, eq=False)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    def holds(self, other: "Rect", slack: float = 3) -> bool:
        return (
            self.top - slack <= other.top
            and other.bottom <= self.bottom + slack
            and self.left - slack <= other.left
            and other.right <= self.right + slack
        )

    def is_level_with(self, other: "Rect") -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def is_in_line_with(self, other: "Rect") -> bool:
        """Whether one would meet the other if it moved up or down."""
        return self.left < other.right and other.left < self.right


def around(areas: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*[area.edges for area in areas], strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def upright(x: Numbers, y: Numbers, turns: int) -> tuple[Numbers, Numbers]:
    """A point of the PDF's own space, on a page whose text is turned left by so many quarters."""
    if turns == 0:
        return x, -y
    if turns == 1:
        return y, x
    if turns == 2:
        return -x, y
    return -y, -x


def upright_area(bounds: Iterable[float], turns: int) -> Rect:
    """The area of a PDF's left, bottom, right and top."""
    left, bottom, right, top = bounds
    x1, y1 = upright(left, bottom, turns)
    x2, y2 = upright(right, top, turns)
    return Rect(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
