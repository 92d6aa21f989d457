"""What fatigue does under Classic."""

from collections.abc import Iterator

from gmscreen.rules.book import Book
from gmscreen.rules.check import Modifier
from gmscreen.rules.health import Health, HealthRules
from gmscreen.rules.profile import Roles


class ClassicHealth(HealthRules):
    def __init__(self, roles: Roles, book: Book) -> None:
        super().__init__(roles)
        self._book = book

    def modifiers(self, health: Health, ability: str | None) -> Iterator[Modifier]:
        weariness = self.weariness(health)
        if weariness and ability in ("str", "dex"):
            yield Modifier(weariness, self._book.number("fatigue", weariness))
