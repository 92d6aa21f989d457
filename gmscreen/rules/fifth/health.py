"""What levels of exhaustion do under Fifth."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.check import Modifier
from gmscreen.rules.health import EXHAUSTION, Health, HealthRules
from gmscreen.rules.profile import Roles
from gmscreen.rules.sheet import Sheet


class FifthHealth(HealthRules):
    def __init__(self, roles: Roles, book: Book) -> None:
        super().__init__(roles)
        self._book = book

    def modifiers(self, health: Health, ability: str | None) -> Iterator[Modifier]:
        if level := health.count(EXHAUSTION):
            yield Modifier(EXHAUSTION, level * self._book.number("exhaustion", "d20"))

    def speed(self, sheet: Sheet, health: Health) -> float:
        return max(0, sheet.speed + health.count(EXHAUSTION) * self._book.number("exhaustion", "speed"))

    def weariness(self, health: Health) -> str:
        if health.life == "dead" and health.count(EXHAUSTION):
            return "dead of exhaustion"
        return f"at exhaustion {health.count(EXHAUSTION)}" if health.count(EXHAUSTION) else ""

    def with_count(self, health: Health, counter: str, value: int) -> Health:
        kills = self._book.number("exhaustion", "kills")
        if counter == EXHAUSTION and value >= kills:
            return replace(health.with_count(counter, kills), life="dead")
        return health.with_count(counter, value)

    def worn(self, health: Health, damage: int) -> Health:
        return self.with_count(health, EXHAUSTION, health.count(EXHAUSTION) + 1)

    def rested(self, health: Health) -> Health:
        if health.life == "dead":
            return health
        return health.with_count(EXHAUSTION, max(0, health.count(EXHAUSTION) - 1))

    def labels(self, health: Health) -> Iterator[str]:
        if level := health.count(EXHAUSTION):
            yield f"Exhaustion {level}"
