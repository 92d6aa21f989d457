"""Ailment tracks, Medicine and Repair (G16 to G18)."""

from gmscreen.rules.book import Book
from gmscreen.rules.record import Record

KINDS = ("disease", "injury", "poison")
DAMAGE = "damage"  # a vehicle's track
ENDURANCE = "Endurance"


class Treatment(Record, frozen=True):
    stages: int
    advantage: int


class CareRules:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.worst = book.number("ailment", "worst-stage")
        self.first = min(self.worst, book.number("ailment", "first-stage"))

    def staged(self, stage: int, change: int) -> int:
        return max(0, min(self.worst, stage + change))

    def recovery(self, outcome: str) -> int:
        return self.book.number("recovery", outcome)

    def treatment(self, skill: str, outcome: str) -> Treatment:
        return Treatment(*map(int, self.book.cells("mending" if skill == "Repair" else "treatment", outcome)))
