"""A picture that is used as a map: its pins, and what the players have seen of it. Places are in its pixels."""

from gmscreen.model.pictures import Picture
from gmscreen.rules.record import Count, Record


class Pin(Record, frozen=True):
    scene: int
    x: Count
    y: Count


class GameMap(Record, frozen=True):
    id: int
    name: str
    picture: Picture
    pins: tuple[Pin, ...] = ()
