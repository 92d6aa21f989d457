"""The card of a map. Fog is applied to the picture at its full size, so no covered pixel is ever in a card."""

from functools import lru_cache, reduce
from math import ceil
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.errors import Refusal
from gmscreen.model import fog
from gmscreen.model.maps import GameMap
from gmscreen.model.pictures import Picture
from gmscreen.players import cards

if TYPE_CHECKING:
    from PIL.Image import Image

_TILE_CELLS = 32
_RIM = 2  # the cells around a tile that shape its soft edge
_SPAN = _TILE_CELLS + 2 * _RIM
_SPAN_BITS = (1 << _SPAN) - 1
_OWN_BITS = ((1 << _TILE_CELLS) - 1) << _RIM
_FADE = [min(255, max(0, (level - 128) * 3)) for level in range(256)]
_MARGIN = 0.04  # around what is uncovered, as a share of its longer side
_LEAST_FRAME = 0.2  # of the map's longer side, so that a first dab of the brush does not fill the screen

Cells = tuple[int, ...]  # the rows of fog in and around one tile


@lru_cache(maxsize=2)
def pixels_of(path: Path, picture: Picture) -> "Image":
    """A map's picture in RGB, on white where it is transparent."""
    from PIL import Image

    try:
        with Image.open(path, formats=("PNG", "JPEG", "WEBP")) as image:
            if image.size != (picture.width, picture.height):
                raise Refusal("The map’s picture is not the one that was brought in.")
            if not image.has_transparency_data:
                return image.convert("RGB")
            return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        raise Refusal("The map’s picture is damaged.") from None


def _mask(cells: Cells, side: int) -> "Image":
    """How much of each pixel of a tile shows. The edge fades inside what is uncovered, and never beyond it."""
    from PIL import Image, ImageChops, ImageFilter

    coarse = Image.frombytes("1", (_SPAN, _SPAN), fog.as_bytes(cells), "raw", "1;R", fog.ROW_BYTES).convert("L")
    own = (_RIM, _RIM, _RIM + _TILE_CELLS, _RIM + _TILE_CELLS)
    exact = coarse.resize((side, side), Image.Resampling.NEAREST, own)
    soft = coarse.filter(ImageFilter.BoxBlur(1)).resize((side, side), Image.Resampling.BILINEAR, own)
    return ImageChops.darker(exact, soft.point(_FADE))


def _tile(source: "Image", x: int, y: int, side: int, cells: Cells) -> cards.MapTile:
    from PIL import Image

    part = source.crop((x, y, x + side, y + side))
    if any(row != _SPAN_BITS for row in cells):
        part = Image.composite(part, Image.new("RGB", part.size), _mask(cells, side))
    return cards.MapTile(x, y, side, part.tobytes("raw", "RGBX"))


class MapProjection:
    """Which map the players see and how it is framed. It keeps its tiles, so a stroke remakes only those it crossed."""

    def __init__(self) -> None:
        self.map: int | None = None
        self.screen_inches = (34.9, 19.6)  # a 40-inch TV, until the window knows better
        self.centres: dict[int, tuple[float, float]] = {}  # the part that the GM chose of each one-inch map
        self._pointings = 0
        self._picture: Picture | None = None
        self._tiles: dict[tuple[int, int], tuple[Cells, cards.MapTile]] = {}

    def card(self, game_map: GameMap, path: Path | None, spot: fog.Point | None = None) -> cards.MapCard:
        """The card of a map whose picture is at `path`, with a marker at `spot` if there is one."""
        if path is None:
            raise Refusal(f"The picture of {game_map.name} is missing from the campaign’s folder.")
        rows = fog.uncovered_rows(game_map)
        tiles = self._uncovered_tiles(game_map.picture, path, rows)
        self._pointings += spot is not None
        marker = cards.Marker(*spot, self._pointings) if spot else None
        return cards.MapCard(self._frame(game_map, rows), tiles, marker)

    def _uncovered_tiles(self, picture: Picture, path: Path, rows: list[int]) -> tuple[cards.MapTile, ...]:
        source = pixels_of(path, picture)
        grid = fog.FogGrid.over(picture)
        side = grid.cell * _TILE_CELLS
        earlier = self._tiles if picture == self._picture else {}
        padded = [0] * _RIM + [row << _RIM for row in rows] + [0] * _SPAN
        tiles = {}
        for down in range(ceil(grid.rows / _TILE_CELLS)):
            band = padded[down * _TILE_CELLS :][:_SPAN]
            columns_seen = reduce(or_, band[_RIM:-_RIM])
            for across in range(ceil(grid.columns / _TILE_CELLS)):
                shift = across * _TILE_CELLS
                if not columns_seen >> shift & _OWN_BITS:
                    continue
                cells = tuple([row >> shift & _SPAN_BITS for row in band])
                kept = earlier.get((across, down))
                if kept and kept[0] == cells:
                    tiles[across, down] = kept
                else:
                    tiles[across, down] = (cells, _tile(source, across * side, down * side, side, cells))
        self._picture = picture
        self._tiles = tiles
        return tuple(tile for _, tile in tiles.values())

    def _frame(self, game_map: GameMap, rows: list[int]) -> cards.Frame:
        seen = fog.bounds(game_map.picture, rows)
        if seen is None:
            return cards.Frame(0, 0, 1, 1)
        x = seen.x + seen.width / 2
        y = seen.y + seen.height / 2
        if game_map.one_inch:
            # A map that slid at each stroke would leave the miniatures on it behind.
            x, y = self.centres.setdefault(game_map.id, (x, y))
            width, height = (inches * game_map.square for inches in self.screen_inches)
        else:
            margins = 2 * _MARGIN * max(seen.width, seen.height)
            least = _LEAST_FRAME * max(game_map.picture.width, game_map.picture.height)
            width = max(least, seen.width + margins)
            height = max(least * 9 / 16, seen.height + margins)
        return cards.Frame(x - width / 2, y - height / 2, width, height)
