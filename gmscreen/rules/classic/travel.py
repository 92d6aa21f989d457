"""The road under Classic: forced marches, harsh weather and Survival."""

from collections.abc import Iterator

from gmscreen.rules.book import Book
from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.classic.skills import FORTITUDE
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.sheet import Sheet
from gmscreen.rules.travel import FAIR, Foraging, Hazard, Shelter, SurvivalTask, Toll, TravelRules


class ClassicTravel(TravelRules):
    shelters_one_ally = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.weathers = {FAIR: "Fair", "bad": "Harsh cold", "heat": "Harsh heat"}

    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]:
        if sheet.score("con") is None:
            return
        if hour > self.free_hours:
            yield self._hazard("Stamina", "forced march", hour - self.free_hours)
        if weather != FAIR:
            yield self._hazard(FORTITUDE, "heat" if weather == "heat" else "cold", harsh_hour)

    def _hazard(self, skill: str, row: str, hour: int) -> Hazard:
        first_dc, step, damage_die = map(int, self.book.cells("hazard", row))
        shifts = (Modifier(f"hour {hour}", step * (hour - 1)),) if hour > 1 else ()
        return Hazard(skill, Target(dcs=(first_dc,), shifts=shifts), damage_die, of_weather=skill == FORTITUDE)

    def toll(self, outcome: Outcome) -> Toll:
        return Toll(wears=not outcome.success)

    def target(self, task: SurvivalTask, terrain: str) -> Target | None:
        return Target(dcs=(self.book.number("survival", f"{task}-dc"),))

    def shelter(self, outcome: Outcome, margin: int) -> Shelter:
        if not outcome.success:
            return Shelter(slows=True)
        return Shelter(bonus=self.book.number("survival", "shelter-bonus"), covers=1 + margin, slows=True)

    def foraged(self, outcome: Outcome, margin: int) -> Foraging:
        if not outcome.success:
            return Foraging(0, slows=True)
        return Foraging(1 + margin // self.book.number("survival", "forage-step"), slows=True)
