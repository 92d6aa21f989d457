"""Hiding under Classic: one roll, opposed by each observer's Spot and Listen (C15)."""

from collections.abc import Iterator

from gmscreen.rules.book import Book
from gmscreen.rules.check import Modifier
from gmscreen.rules.stealth import Reroll, StealthRules


class ClassicStealth(StealthRules):
    all_senses = ("Spot", "Listen")
    hearing = "Listen"
    observers_roll = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.stances = {name: book.number("stance", name) for name in book.names("stance")}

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

    def watching(self, distance: int, distracted: bool) -> Iterator[Modifier]:
        if penalty := distance // self.book.number("stealth", "feet-per-point"):
            yield Modifier(f"{distance} ft away", -penalty)
        if distracted:
            yield Modifier("distracted", self.book.number("stealth", "distracted"))
