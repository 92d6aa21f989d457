"""How each rule set moves an NPC on its ladder: C16 and G7."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.check import FAILURE, LOSE, Band, Check
from gmscreen.rules.record import Record


class Swing(Record, frozen=True):
    attitude: str
    progress: int = 0
    setback: bool = False  # the GM is offered a step of progress back


class AttitudeRules(ABC):
    skills: tuple[str, ...]
    objectives: tuple[str, ...] = ()
    has_target: bool  # or else the NPC's attitude sets the numbers
    rushed: int | None = None  # the penalty, where talk can be rushed
    resolves_at = 0  # the progress that ends a conflict, where progress is counted

    def __init__(self, book: Book) -> None:
        self.book = book
        self.ladder = book.names("help-cost")
        self.middle = self.ladder[len(self.ladder) // 2]

    def cost(self, attitude: str) -> str:
        return self.book.text("help-cost", attitude)

    @abstractmethod
    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        """The check as this NPC makes it."""

    @abstractmethod
    def swing(self, attitude: str, check: Check, total: int, outcome: str) -> Swing: ...


class ClassicAttitude(AttitudeRules):
    skills = ("Diplomacy",)
    has_target = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.rushed = book.number("talk", "rushed")

    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        lowest = map(int, self.book.cells("diplomacy", attitude))
        bands = tuple(map(Band, self.ladder[1:], lowest))
        return replace(check, bands=bands, floor=self.ladder[0], target=f"from {attitude}")

    def swing(self, attitude: str, check: Check, total: int, outcome: str) -> Swing:
        return Swing(attitude if outcome in (FAILURE, LOSE) else outcome)


class GradedAttitude(AttitudeRules):
    objectives = ("bargain", "deceive", "intimidate")
    has_target = True

    def __init__(self, book: Book, skills: tuple[str, ...]) -> None:
        super().__init__(book)
        self.skills = skills
        self.resolves_at = book.number("talk", "resolves-at")

    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        if objective != "deceive":
            return check
        bands = tuple(replace(band, lowest=max(band.lowest, insight + 1)) for band in check.bands)
        return replace(check, bands=bands, target=f"{check.target}, over passive Insight {insight}")

    def swing(self, attitude: str, check: Check, total: int, outcome: str) -> Swing:
        if outcome != FAILURE:
            return Swing(
                self._moved(attitude, self.book.number("steps", outcome)), self.book.number("talk", "progress")
            )
        if check.bands[0].lowest - total >= self.book.number("talk", "blunder-margin"):
            return Swing(self._moved(attitude, -self.book.number("talk", "blunder-steps")), setback=True)
        return Swing(attitude)

    def _moved(self, attitude: str, steps: int) -> str:
        return self.ladder[max(0, min(len(self.ladder) - 1, self.ladder.index(attitude) + steps))]
