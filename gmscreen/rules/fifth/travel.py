"""Travel pace, forced marches and extreme weather."""

from collections.abc import Iterator

from gmscreen.rules.book import Book
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.sheet import Sheet
from gmscreen.rules.travel import FAIR, Foraging, Hazard, Shelter, SurvivalTask, Toll, TravelRules


class FifthTravel(TravelRules):
    shelters_one_ally = False
    has_shelter = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.weathers = {FAIR: "Fair", "bad": "Extreme cold", "heat": "Extreme heat"}
        self.paces = book.names("pace")
        self._advantages = {pace: read_bonuses(book.text("pace-advantage", pace)) for pace in self.paces}

    def kept_pace(self, terrain: str, pace: str, *, hobbled: bool = False) -> str:
        fastest = self.book.text("terrain", terrain)
        return min(pace, fastest, "slow" if hobbled else pace, key=lambda each: self.book.amount("pace", each))

    def pace_advantage(self, pace: str, skill: str) -> list[int]:
        return [bonus.value for bonus in self._advantages[pace] if bonus.skill == skill]

    def miles(self, speed: float, terrain: str, pace: str) -> float:
        return self.book.amount("pace", self.kept_pace(terrain, pace)) if speed else 0

    def about_pace(self, terrain: str, pace: str) -> str:
        kept = self.kept_pace(terrain, pace)
        _, effect = self.book.cells("pace", kept)
        held_back = f"The terrain allows no more than a {kept} pace. " if kept != pace else ""
        return f"{held_back}{effect}"

    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]:
        if hour > self.free_hours:
            yield self._hazard("forced march", hour - self.free_hours)
        if weather != FAIR:
            yield self._hazard("heat" if weather == "heat" else "cold", harsh_hour)

    def _hazard(self, row: str, hour: int) -> Hazard:
        first_dc, step = map(int, self.book.cells("hazard", row))
        return Hazard("Constitution save", Target(dcs=(first_dc + step * (hour - 1),)))

    def toll(self, outcome: Outcome) -> Toll:
        return Toll(wears=not outcome.success)

    def target(self, task: SurvivalTask, terrain: str) -> Target:
        _, forage, navigate = self.book.cells("terrain", terrain)
        return Target(dcs=(int(forage if task == "forage" else navigate),))

    def shelter(self, outcome: Outcome, margin: int) -> Shelter:
        return Shelter()

    def foraged(self, outcome: Outcome, margin: int) -> Foraging:
        if not outcome.success:
            return Foraging(0)
        return Foraging(0, die=self.book.number("travel", "forage-die"), ability="wis")
