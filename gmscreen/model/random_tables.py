"""A table to roll on, and a journey's chance of meeting something from one."""

from typing import Literal

from gmscreen.rules.record import Count, Prose, Record, Sum

WATCH_HOURS = 4
Period = Literal["watch", "day"]


class TableRow(Record, frozen=True):
    low: Sum | None  # None for “3 or less”
    high: Sum | None  # None for “5+”
    text: Prose

    def has(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    @property
    def label(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class RandomTable(Record, frozen=True):
    name: str  # No other table in its scene has it.
    dice: str
    rows: tuple[TableRow, ...]

    def rows_for(self, total: int) -> list[TableRow]:
        """There are none in a gap, and several where rows overlap."""
        return [row for row in self.rows if row.has(total)]


class Encounters(Record, frozen=True):
    """The table is rolled when a die of so many `sides` shows `chance` or less."""

    table: RandomTable  # as it was when chosen, for when its text is gone
    scene: int  # whose text has the table
    chance: Count = 1
    sides: Count = 6
    every: Period = "watch"

    def is_due(self, hour: int) -> bool:
        """Whether the die is thrown after this hour of a day's march. A day's one throw ends its first watch."""
        return hour % WATCH_HOURS == 0 if self.every == "watch" else hour == WATCH_HOURS

    @property
    def odds(self) -> str:
        return f"{self.chance}%" if self.sides == 100 else f"{self.chance} in {self.sides}"

    @property
    def summary(self) -> str:
        return f"{self.table.name}, {self.odds} each {self.every}"
