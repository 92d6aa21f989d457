"""How each rule set hides a character: C15, and G8 with G9."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping

from gmscreen.rules.book import Book
from gmscreen.rules.check import Modifier
from gmscreen.rules.record import Record

COVERS = ("none", "basic", "superior")


class Reroll(Record, frozen=True):
    advantage: int = 0
    stance: str = ""


class StealthRules(ABC):
    all_senses: tuple[str, ...]
    observers_roll: bool  # or else the hider meets their passives
    per_enemy: bool
    lingers: bool  # her own action leaves her exposed until it ends
    cover_to_hide: str
    stances: Mapping[str, int] = {}

    def __init__(self, book: Book) -> None:
        self.book = book
        self.cover_to_hide = book.text("stealth", "cover-to-hide")

    @abstractmethod
    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]: ...

    @abstractmethod
    def free_move(self, speed: int) -> int:
        """The feet she may move without a new roll."""

    @abstractmethod
    def reroll(self) -> Reroll:
        """What a longer move costs."""

    def watching(self, distance: int, distracted: bool) -> Iterator[Modifier]:
        yield from ()


class ClassicStealth(StealthRules):
    all_senses = ("Spot", "Listen")
    observers_roll = per_enemy = True
    lingers = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.stances = {name: book.number("stance", name) for name in book.names("stance")}

    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]:
        return tuple(sense for sense, lacks in zip(self.all_senses, (blind, deaf), strict=True) if not lacks)

    def free_move(self, speed: int) -> int:
        return speed // 2

    def reroll(self) -> Reroll:
        return Reroll(stance="fast")

    def watching(self, distance: int, distracted: bool) -> Iterator[Modifier]:
        if steps := distance // self.book.number("stealth", "feet-per-point"):
            yield Modifier(f"{distance} ft away", -steps)
        if distracted:
            yield Modifier("distracted", self.book.number("stealth", "distracted"))


class GradedStealth(StealthRules):
    all_senses = ("Perception",)
    observers_roll = False
    lingers = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.per_enemy = book.switch("stealth", "per-enemy")

    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]:
        return self.all_senses

    def free_move(self, speed: int) -> int:
        return self.book.number("stealth", "free-move")

    def reroll(self) -> Reroll:
        return Reroll(advantage=-self.book.number("stealth", "move-disadvantage"))
