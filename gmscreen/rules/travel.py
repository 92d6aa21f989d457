"""What a rule set must say about an hour on the road, and about Survival."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Literal

from gmscreen.rules.book import Book
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet

FAIR = "fair"
SurvivalTask = Literal["navigate", "shelter", "forage"]


class Hazard(Record, frozen=True):
    """One check that an hour on the road calls for. With no target, the scene's is used."""

    skill: str
    target: Target | None = None
    damage_die: int = 0
    of_weather: bool = False  # the day's shelter helps against it


class Toll(Record, frozen=True):
    """What one check of an hour costs."""

    supplies: float = 0
    ailment: bool = False
    wears: bool = False  # the traveller takes the hazard's damage, and tires


class Shelter(Record, frozen=True):
    """What Survival help earned: grades for one ally this hour, or a bonus for `covers` travellers today."""

    lift: int = 0
    bonus: int = 0
    covers: int = 0
    own_advantage: int = 0
    slows: bool = False


class Foraging(Record, frozen=True):
    days: float
    slows: bool = False
    die: int = 0  # its sides, if one is thrown for more
    ability: str = ""  # whose modifier is added to that die


class TravelRules(ABC):
    weathers: Mapping[str, str]
    shelters_one_ally: bool  # or else the whole party
    has_shelter = True
    paces: tuple[str, ...] = ()  # empty where the slowest traveller sets it
    one_ailment_a_day = True

    def __init__(self, book: Book) -> None:
        self.book = book
        self.terrains = book.names("terrain")
        self.free_hours = book.number("travel", "free-hours")
        self.rest_hours = book.number("travel", "rest-hours")
        self.meal = book.amount("travel", "meal")
        self.one_die = book.switch("travel", "one-die")

    def miles(self, speed: float, terrain: str, pace: str) -> float:
        """How far an hour takes someone of that speed."""
        return speed / self.book.number("travel", "feet-per-mile") * self.book.amount("terrain", terrain)

    def kept_pace(self, terrain: str, pace: str, *, hobbled: bool = False) -> str:
        """The pace that the party really keeps. It is `hobbled` if anyone is at half speed or less."""
        return pace

    def pace_advantage(self, pace: str, skill: str) -> list[int]:
        """The advantage or disadvantage that a pace gives on a skill."""
        return []

    def about_pace(self, terrain: str, pace: str) -> str:
        """What it does, beside the miles."""
        return ""

    def target(self, task: SurvivalTask, terrain: str) -> Target | None:
        """The target of a Survival task, or None to use the scene's."""
        return None

    def forage_objections(self, who: str, trained: bool, weather: str) -> Iterator[str]:
        yield from ()

    def shelter_objections(self, who: str, trained: bool, *, for_self: bool, again: bool) -> Iterator[str]:
        """The reasons that forbid Survival help. `again` means that the helper has already helped this hour."""
        yield from ()

    @abstractmethod
    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]:
        """The checks of the `hour`th hour since a rest, which is the `harsh_hour`th in a row if the weather is bad."""

    @abstractmethod
    def toll(self, outcome: Outcome) -> Toll: ...

    @abstractmethod
    def shelter(self, outcome: Outcome, margin: int) -> Shelter: ...

    @abstractmethod
    def foraged(self, outcome: Outcome, margin: int) -> Foraging: ...
