"""Hiding under Classic: one roll, opposed by each observer's Spot and Listen."""

from collections.abc import Iterator

from gmscreen.rules.book import Book
from gmscreen.rules.check import Modifier
from gmscreen.rules.stealth import Reroll, StealthRules


class ClassicStealth(StealthRules):
    all_senses = ("Spot", "Listen")
    hearing = "Listen"
    observers_roll = True
    still = "still"
    sniping = "sniping"
    sniping_feet = 10

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        penalties = {name: book.number("stance", name) for name in book.names("stance")}
        self.stances = {**penalties, self.still: 0}

    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]:
        senses = []
        if not blind:
            senses.append("Spot")
        if not deaf:
            senses.append("Listen")
        return tuple(senses)

    def free_move(self, speed: int) -> int:
        return speed // 2

    def reroll(self) -> Reroll:
        return Reroll(stance="fast")

    def watching(self, distance: int) -> Iterator[Modifier]:
        if penalty := distance // self.book.number("stealth", "feet-per-point"):
            yield Modifier(f"{distance} ft away", -penalty)

    def distraction(self, skill: str) -> Iterator[Modifier]:
        if skill in self.all_senses:
            yield Modifier("distracted", self.book.number("stealth", "distracted"))
