"""Telling the maps among an adventure's pictures from its illustrations, by their words, straight lines and grids."""

import io
import re
from collections.abc import Mapping
from heapq import nlargest
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.importers.reading import Progress
from gmscreen.model.adventure import Adventure

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

_MAP_WORDS = re.compile(r"\b(?:(?:battle ?)?maps?|floor ?plans?|cartograph\w+)\b", re.IGNORECASE)
_SMALLEST = 200  # pixels on its shorter side
_LARGE = 600
_SIDE = 400  # pixels at which a picture is judged
_EDGE = 14  # the least step in brightness that is an edge
_LINE = 12  # the least length of a straight line
_SURELY_A_MAP = 0.12  # straightness
_POSSIBLY_A_MAP = 0.02
_GRID_SIDE = 800  # pixels at which a faint grid still shows
_SMALLEST_SQUARE = 10
_FEWEST_SQUARES = 6
_SURELY_A_GRID = 0.4  # regularity; paintings stay near 0.1


def likely_maps(adventure: Adventure, files: Mapping[str, bytes | Path], progress: Progress) -> set[str]:
    """The files of the pictures that are probably maps.

    A map that was drawn by hand has few straight lines, so if there is no other, the straightest large picture will do.
    """
    homes = {picture: room.name for room in adventure.rooms for picture in room.pictures}
    scores = {}
    for done, (picture, room_name) in enumerate(homes.items()):
        progress(done, len(homes))
        if min(picture.width, picture.height) >= _SMALLEST:
            is_named = _MAP_WORDS.search(f"{picture.caption} {room_name}") is not None
            scores[picture] = 1 if is_named else _likeness(files[picture.file])
    sure = {picture.file for picture, score in scores.items() if score >= _SURELY_A_MAP}
    possible = [each for each in scores if scores[each] >= _POSSIBLY_A_MAP and min(each.width, each.height) >= _LARGE]
    return sure or {picture.file for picture in nlargest(1, possible, key=scores.__getitem__)}


def _likeness(source: bytes | Path) -> float:
    """How much a picture looks like a map: 1 if it has a grid, and otherwise its straightness."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as image:
            image.thumbnail((_GRID_SIDE, _GRID_SIDE))
            paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")
    except OSError:
        return 0
    if _regularity(paper) >= _SURELY_A_GRID:
        return 1
    paper.thumbnail((_SIDE, _SIDE))
    return _straightness(paper)


def _regularity(paper: "Bitmap") -> float:
    """How well thin lines repeat at one spacing both across and down, as a grid does however faintly it is painted."""
    import numpy

    grey = numpy.asarray(paper, dtype=numpy.int16)
    largest_square = min(grey.shape) // _FEWEST_SQUARES
    if largest_square <= _SMALLEST_SQUARE:
        return 0
    repeats = []
    for view in (grey, grey.T):
        lines = numpy.sign(2 * view[2:-2] - view[:-4] - view[4:]).mean(axis=1)
        lines -= lines.mean()
        by_spacing = numpy.correlate(lines, lines, "full")[len(lines) - 1 :]
        repeats.append(by_spacing[_SMALLEST_SQUARE:largest_square] / (by_spacing[0] or 1))
    return float(numpy.minimum(*repeats).max())


def _straightness(paper: "Bitmap") -> float:
    """The share of a picture's edges that lie in level or upright lines, as walls do. Its rim is left out."""
    import numpy
    from numpy.lib.stride_tricks import sliding_window_view

    grey = numpy.asarray(paper, dtype=numpy.int16)[_LINE:-_LINE, _LINE:-_LINE]
    if min(grey.shape) <= _LINE:
        return 0
    shares = []
    for view in (grey, grey.T):
        steps = numpy.diff(view, axis=0)
        lines = sum(
            sliding_window_view(edges, _LINE, axis=1).all(axis=2).sum() for edges in (steps > _EDGE, steps < -_EDGE)
        )
        shares.append(float(lines) / max(1, int((abs(steps) > _EDGE).sum())))
    return min(shares)  # A horizon or a row of trees runs only one way.
