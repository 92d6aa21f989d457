"""The Hide action."""

from collections.abc import Collection, Sequence

from gmscreen import limits
from gmscreen.rules.book import Book
from gmscreen.rules.stealth import CoverLevel, Hiding, Reroll, StealthRules

_COVER_NAMES = {"basic": "Half cover", "superior": "¾ cover"}


class FifthStealth(StealthRules):
    all_senses = ("Perception",)
    observers_roll = False
    search_wins_ties = True
    rerolls_to_move = False
    hidden_condition = "invisible"

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self._per_enemy = book.switch("stealth", "as-in-2014")
        self.hide_dc = None if self._per_enemy else book.number("stealth", "hide-dc")

    def cover_name(self, cover: CoverLevel) -> str:
        return _COVER_NAMES.get(cover, "No cover") if "superior" in self.covers else super().cover_name(cover)

    def noticed(self, hiding: Hiding, noticers: Sequence[int] | None, enemies: Collection[int]) -> Hiding | None:
        return super().noticed(hiding, noticers, enemies) if self._per_enemy else None

    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]:
        return () if deaf and blind else self.all_senses

    def free_move(self, speed: int) -> int:
        return limits.AMOUNT

    def reroll(self) -> Reroll:
        return Reroll()
