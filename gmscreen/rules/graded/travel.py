"""The road under Graded: an Endurance check for each hard hour, and Survival."""

from collections.abc import Iterator

from gmscreen.rules.book import Book
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.sheet import Sheet
from gmscreen.rules.travel import FAIR, Foraging, Hazard, Shelter, Toll, TravelRules


class GradedTravel(TravelRules):
    shelters_one_ally = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.weathers = {FAIR: "Fair", "bad": "Inclement"}
        self.one_ailment_a_day = book.switch("travel", "one-ailment")

    def hazards(self, sheet: Sheet, hour: int, weather: str, harsh_hour: int) -> Iterator[Hazard]:
        if hour > self.free_hours or weather != FAIR:
            yield Hazard("Endurance")

    def toll(self, outcome: Outcome) -> Toll:
        return Toll(self.book.amount("march-cost", outcome.key), ailment=not outcome.success)

    def forage_objections(self, who: str, trained: bool, weather: str) -> Iterator[str]:
        if weather != FAIR:
            yield "Foraging needs fair weather."
        if not trained:
            yield f"{who} must be trained in Survival to forage."

    def shelter_objections(self, who: str, trained: bool, *, for_self: bool, again: bool) -> Iterator[str]:
        if not trained:
            yield f"{who} must be trained in Survival to help an ally."
        if for_self:
            yield f"{who} can only help someone else."
        if again:
            yield f"{who} has already helped an ally for this hour."

    def shelter(self, outcome: Outcome, margin: int) -> Shelter:
        if not outcome.success:
            return Shelter(own_advantage=-1)
        return Shelter(lift=self.book.number("shelter", outcome.key))

    def foraged(self, outcome: Outcome, margin: int) -> Foraging:
        return Foraging(self.book.amount("forage", outcome.key))
