"""Telling the maps among an adventure's pictures from its illustrations, by their words and by their straight lines."""

import io
import re
from collections.abc import Mapping
from pathlib import Path

from gmscreen.importers.reading import Progress
from gmscreen.model.adventure import Adventure
from gmscreen.model.pictures import Picture

_MAP_WORDS = re.compile(r"\b(?:(?:battle ?)?maps?|floor ?plans?|cartograph\w+)\b", re.IGNORECASE)
_SMALLEST = 200  # pixels on its shorter side
_SIDE = 400  # pixels at which a picture is judged
_EDGE = 14  # the least step in brightness that is an edge
_LINE = 12  # the least length of a straight line
_LEAST_STRAIGHTNESS = 0.12


def likely_maps(adventure: Adventure, files: Mapping[str, bytes | Path], progress: Progress) -> set[str]:
    """The files of the pictures that are probably maps."""
    homes = {picture: room.name for room in adventure.rooms for picture in room.pictures}
    found = set()
    for done, (picture, room_name) in enumerate(homes.items()):
        progress(done, len(homes))
        if _is_map(picture, room_name, files[picture.file]):
            found.add(picture.file)
    return found


def _is_map(picture: Picture, room_name: str, source: bytes | Path) -> bool:
    if min(picture.width, picture.height) < _SMALLEST:
        return False
    return bool(_MAP_WORDS.search(f"{picture.caption} {room_name}")) or straightness(source) >= _LEAST_STRAIGHTNESS


def straightness(source: bytes | Path) -> float:
    """The share of a picture's edges that lie in level or upright lines, as walls and grids do. Its rim is left out."""
    import numpy
    from numpy.lib.stride_tricks import sliding_window_view
    from PIL import Image

    try:
        with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as image:
            image.thumbnail((_SIDE, _SIDE))
            paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    except OSError:
        return 0
    grey = numpy.asarray(paper.convert("L"), dtype=numpy.int16)[_LINE:-_LINE, _LINE:-_LINE]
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
