"""The party's experience and loot."""

from collections.abc import Mapping

from gmscreen.rules.record import Count, Record


class Loot(Record, frozen=True):
    name: str
    count: Count = 1

    @property
    def text(self) -> str:
        return self.name if self.count == 1 else f"{self.count:,} {self.name}"


class Spoils(Record, frozen=True):
    xp: Mapping[int, Count] = {}  # by PC
    loot: tuple[Loot, ...] = ()
    offered: Count = 0  # the XP of the last fight, until some is given
