"""A picture that is used as a map: its pins, and what the players have seen of it. Places are in its pixels."""

from collections.abc import Mapping

from gmscreen.model.pictures import Picture
from gmscreen.rules.record import Amount, Count, Record


class Rectangle(Record, frozen=True):
    x: Count
    y: Count
    width: Count
    height: Count


class Pin(Record, frozen=True):
    """Where a scene lies on a map. `area` is what one click uncovers of it."""

    scene: int
    x: Count
    y: Count
    area: tuple[Rectangle, ...] = ()


class GameMap(Record, frozen=True):
    id: int
    name: str
    picture: Picture
    pins: tuple[Pin, ...] = ()
    uncovered: Mapping[int, bytes] = {}  # packed by `gmscreen.model.fog`
    square: Amount = 0  # the side of a grid square, once it has been measured
    one_inch: bool = False  # The players' screen shows each square an inch wide.

    def pin_of(self, scene: int) -> Pin | None:
        return next((pin for pin in self.pins if pin.scene == scene), None)
