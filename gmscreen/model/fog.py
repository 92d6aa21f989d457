"""The fog of a map, as a grid of cells that are each covered or not.

The grid is at most 512 cells a side, so the fog's size is bounded however long a map is played. A row is an integer
whose bit `n` is set if column `n` is uncovered. Rows are saved in compressed bands, so that the undo patch of a stroke
holds only the bands that it crossed.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from math import ceil, dist, isqrt
from operator import or_
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.model.maps import GameMap, Rectangle
from gmscreen.model.pictures import Picture

CELLS = 512
ROW_BYTES = CELLS // 8
_BAND_ROWS = 32
_BAND_BYTES = _BAND_ROWS * ROW_BYTES
_STAMPS_A_RADIUS = 4

Point = tuple[int, int]


class FogGrid(NamedTuple):
    """The cells of one picture. A shape takes the cells whose middles lie in it."""

    cell: int  # the side of one, in pixels
    columns: int
    rows: int

    @classmethod
    def over(cls, picture: Picture) -> "FogGrid":
        cell = max(1, ceil(max(picture.width, picture.height) / CELLS))
        return cls(cell, ceil(picture.width / cell), ceil(picture.height / cell))

    def _span(self, start: int, end: int) -> int:
        """The row in which the columns from `start` up to `end` are set."""
        start = max(0, start)
        end = min(self.columns, end)
        return (1 << end) - (1 << start) if start < end else 0

    def _first_from(self, pixel: int) -> int:
        return ceil(pixel / self.cell - 0.5)

    def everything(self) -> list[int]:
        return [self._span(0, self.columns)] * self.rows

    def rectangles(self, rectangles: Iterable[Rectangle]) -> list[int]:
        rows = [0] * self.rows
        for each in rectangles:
            span = self._span(self._first_from(each.x), self._first_from(each.x + each.width))
            for row in range(self._first_from(each.y), min(self.rows, self._first_from(each.y + each.height))):
                rows[row] |= span
        return rows

    def stroke(self, points: Sequence[Point], radius: int) -> list[int]:
        """The cells under a round brush that is drawn through these points."""
        reach = min(radius // self.cell, 2 * CELLS)
        half_widths = [(down, isqrt(reach**2 + reach // 2 - down**2)) for down in range(-reach, reach + 1)]
        step = self.cell * max(1, reach / _STAMPS_A_RADIUS)
        rows = [0] * self.rows
        for column, row in {(x // self.cell, y // self.cell) for x, y in _along(points, step)}:
            for down, half in half_widths:
                if 0 <= row + down < self.rows:
                    rows[row + down] |= self._span(column - half, column + half + 1)
        return rows


def _along(points: Sequence[Point], step: float) -> Iterator[Point]:
    """The ends of a path, and places on it that are about `step` apart."""
    yield from points[:1]
    walked = 0.0
    for (x, y), (next_x, next_y) in pairwise(points):
        length = dist((x, y), (next_x, next_y))
        for stamp in range(int(walked / step) + 1, int((walked + length) / step) + 1):
            share = (stamp * step - walked) / length
            yield round(x + (next_x - x) * share), round(y + (next_y - y) * share)
        walked += length
    yield from points[-1:]


def uncovered_rows(game_map: GameMap) -> list[int]:
    grid = FogGrid.over(game_map.picture)
    rows: list[int] = []
    for band in range(ceil(grid.rows / _BAND_ROWS)):
        packed = game_map.uncovered.get(band)
        rows += _unpacked(packed) if packed else [0] * _BAND_ROWS
    return [row & whole for row, whole in zip(rows, grid.everything(), strict=False)]


def _unpacked(packed: bytes) -> list[int]:
    try:
        data = zlib.decompressobj().decompress(packed, _BAND_BYTES)
    except zlib.error:
        raise Refusal("The map’s fog is damaged.") from None
    return [int.from_bytes(data[start : start + ROW_BYTES], "little") for start in range(0, _BAND_BYTES, ROW_BYTES)]


def as_bytes(rows: Iterable[int]) -> bytes:
    """The rows as a bitmap of `ROW_BYTES` a line, with the first column in the lowest bit."""
    return b"".join([row.to_bytes(ROW_BYTES, "little") for row in rows])


def packed(rows: Sequence[int]) -> Mapping[int, bytes]:
    """The rows as a map saves them. A band that is all fog is left out."""
    bands = (rows[start : start + _BAND_ROWS] for start in range(0, len(rows), _BAND_ROWS))
    return {number: zlib.compress(as_bytes(band)) for number, band in enumerate(bands) if any(band)}


def bounds(picture: Picture, rows: Sequence[int]) -> Rectangle | None:
    """The smallest rectangle that holds all that is uncovered, if anything is."""
    used = [number for number, row in enumerate(rows) if row]
    if not used:
        return None
    cell = FogGrid.over(picture).cell
    columns = reduce(or_, rows)
    left = ((columns & -columns).bit_length() - 1) * cell
    top = used[0] * cell
    right = min(picture.width, columns.bit_length() * cell)
    bottom = min(picture.height, (used[-1] + 1) * cell)
    return Rectangle(left, top, right - left, bottom - top)
