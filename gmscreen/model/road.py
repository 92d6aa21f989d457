"""Where the party is on the road, and what it has used up today."""

from collections.abc import Mapping

from gmscreen.rules.record import Record


class Mark(Record, frozen=True):
    """One traveller's check in the ledger."""

    who: int
    skill: str
    total: int
    outcome: str


class Hour(Record, frozen=True):
    """A row of the ledger. `hour` counts from the last rest, and is 0 for the rest itself."""

    day: int
    hour: int
    weather: str
    miles: float = 0
    cost: float = 0
    supplies: float = 0
    marks: tuple[Mark, ...] = ()


class Road(Record, frozen=True):
    journey: str = ""
    goal: float = 0
    miles: float = 0
    walked: float = 0  # what the party believes, lost hours included
    terrain: str = "open"
    weather: str = "fair"
    map: bool = True
    lost: bool = False
    supplies: float = 0
    shortfall: float = 0
    hours: int = 0
    harsh_hours: int = 0
    helpers: tuple[int, ...] = ()  # who has given Survival help for the coming hour
    lifts: Mapping[int, int] = {}
    ledger: tuple[Hour, ...] = ()


class Day(Record, frozen=True):
    """The once-a-day limits. A day ends with a long rest, or after 24 hours without one."""

    number: int = 1
    began: int = 8 * 3600
    navigated: bool = False
    slowed: bool = False
    foraged: tuple[int, ...] = ()
    sickened: tuple[int, ...] = ()
    sheltered: Mapping[int, int] = {}


class Downtime(Record, frozen=True):
    """Characters who investigate one after another at the table do so side by side in the world."""

    began: int = 0
    ended: int = 0
    spent: Mapping[int, int] = {}
