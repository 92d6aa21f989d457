"""Hiding under Graded: one roll against every enemy's passive Perception."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.stealth import Hiding, Reroll, StealthRules


class GradedStealth(StealthRules):
    all_senses = ("Perception",)
    observers_roll = False
    has_hidden_keyword = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self._per_enemy = book.switch("stealth", "per-enemy")

    def noticed(self, hiding: Hiding, noticers: Sequence[int] | None, enemies: Collection[int]) -> Hiding | None:
        if not self._per_enemy:
            return None
        return super().noticed(hiding, noticers, enemies)

    def broken(self, hiding: Hiding, noticers: Sequence[int] | None, enemies: Collection[int]) -> Hiding | None:
        """Exposes the hider, who keeps the benefits until the action ends."""
        if noticers is None or (hiding.exposed and not hiding.exposed_by):
            return replace(hiding.unexposed(), exposed=True)
        witnesses = tuple(dict.fromkeys((*hiding.exposed_by, *noticers)))
        return replace(hiding, exposed=True, exposed_to=witnesses if self._per_enemy else (), exposed_by=witnesses)

    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]:
        return self.all_senses

    def free_move(self, speed: int) -> int:
        return self.book.number("stealth", "free-move")

    def reroll(self) -> Reroll:
        return Reroll(advantage=-self.book.number("stealth", "move-disadvantage"))
