"""What an hour on the road asks, and what Survival gives: C17, G14 and G15."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping

from gmscreen.rules.book import Book
from gmscreen.rules.check import FAILURE, Modifier, Target, succeeded
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet

FAIR = "fair"
FORTITUDE = "Fortitude"
FATIGUE = ("", "fatigued", "exhausted")


class Hazard(Record, frozen=True):
    """One check of an hour. Without a target it is the scene's."""

    skill: str
    target: Target | None = None
    damage_die: int = 0


class Toll(Record, frozen=True):
    supplies: float = 0
    ailment: bool = False
    fatigue: bool = False


class Shelter(Record, frozen=True):
    """What Survival help earned: grades for one ally this hour, or a bonus for `covers` travellers today."""

    lift: int = 0
    bonus: int = 0
    covers: int = 0
    own_advantage: int = 0


class TravelRules(ABC):
    weathers: Mapping[str, str]
    needs_training: bool
    forage_in_any_weather: bool
    slows: bool  # foraging and sheltering halve the day's pace
    helps_one_ally: bool

    def __init__(self, book: Book) -> None:
        self.book = book
        self.terrains = book.names("terrain")
        self.free_hours = book.number("travel", "free-hours")

    def miles(self, speed: float, terrain: str) -> float:
        return speed / self.book.number("travel", "feet-per-mile") * self.book.amount("terrain", terrain)

    def weariness(self, fatigue: int, ability: str | None) -> Iterator[Modifier]:
        yield from ()

    def target(self, task: str) -> Target | None:
        """For navigate, shelter or forage. None leaves it to the scene."""
        return None

    @abstractmethod
    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]: ...

    @abstractmethod
    def toll(self, outcome: str) -> Toll: ...

    @abstractmethod
    def shelter(self, outcome: str, margin: int) -> Shelter: ...

    @abstractmethod
    def foraged(self, outcome: str, margin: int) -> float: ...


class ClassicTravel(TravelRules):
    weathers: Mapping[str, str] = {FAIR: "Fair", "bad": "Harsh cold", "heat": "Harsh heat"}
    needs_training = helps_one_ally = False
    forage_in_any_weather = slows = True

    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]:
        if sheet.score("con") is None:
            return
        if hour > self.free_hours:
            yield self._hazard("Stamina", "forced march", hour - self.free_hours)
        if weather != FAIR:
            yield self._hazard(FORTITUDE, "heat" if weather == "heat" else "cold", harsh_hour)

    def _hazard(self, skill: str, row: str, hour: int) -> Hazard:
        first, step, die = map(int, self.book.cells("hazard", row))
        return Hazard(
            skill, Target(dcs=(first,), shifts=(Modifier(f"hour {hour}", step * (hour - 1)),) * (hour > 1)), die
        )

    def toll(self, outcome: str) -> Toll:
        return Toll(fatigue=outcome == FAILURE)

    def weariness(self, fatigue: int, ability: str | None) -> Iterator[Modifier]:
        if fatigue and ability in ("str", "dex"):
            yield Modifier(FATIGUE[fatigue], self.book.number("fatigue", FATIGUE[fatigue]))

    def target(self, task: str) -> Target | None:
        return Target(dcs=(self.book.number("survival", f"{task}-dc"),))

    def shelter(self, outcome: str, margin: int) -> Shelter:
        if not succeeded(outcome):
            return Shelter()
        return Shelter(bonus=self.book.number("survival", "shelter-bonus"), covers=1 + margin)

    def foraged(self, outcome: str, margin: int) -> float:
        return 1 + margin // self.book.number("survival", "forage-step") if succeeded(outcome) else 0


class GradedTravel(TravelRules):
    weathers: Mapping[str, str] = {FAIR: "Fair", "bad": "Inclement"}
    needs_training = helps_one_ally = True
    forage_in_any_weather = slows = False

    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]:
        if hour > self.free_hours or weather != FAIR:
            yield Hazard("Endurance")

    def toll(self, outcome: str) -> Toll:
        return Toll(self.book.amount("march-cost", outcome), ailment=outcome == FAILURE)

    def shelter(self, outcome: str, margin: int) -> Shelter:
        if outcome == FAILURE:
            return Shelter(own_advantage=-1)
        return Shelter(lift=self.book.number("shelter", outcome))

    def foraged(self, outcome: str, margin: int) -> float:
        return self.book.amount("forage", outcome)
