"""Where the party is on the road, and what it has used up today."""

from collections.abc import Mapping
from typing import Literal

from gmscreen.model.random_tables import Encounters
from gmscreen.rules.health import RoadAilment
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Amount, Clock, Count, Record, Small, Sum


class Mark(Record, frozen=True):
    """One traveller's check in the ledger."""

    who: int
    skill: str
    total: Sum
    outcome: str  # its key
    dc: Sum | None = None  # the lowest total that succeeded
    lift: Count = 0  # the grades that Survival help added
    ailment: str = ""  # the new one that a failure brought
    damage: Count = 0
    weariness: str = ""  # what the traveller has become, if wearier than before

    def graded(self, outcomes: tuple[Outcome, ...]) -> Outcome:
        return next((each for each in outcomes if each.key == self.outcome), outcomes[0])


class Hour(Record, frozen=True):
    """A row of the ledger. `hour` counts from the last rest, and is 0 for the rest itself.

    Foraging, navigating, giving shelter and encounters have rows of their own, under the hour after which they came.
    """

    day: Count
    hour: Count
    weather: str
    miles: Amount = 0
    cost: Amount = 0
    supplies: Amount = 0
    marks: tuple[Mark, ...] = ()
    entry: Count = 0  # the log entry that wrote it, or 0 if that is not known
    round: Count = 1  # which of that entry's hours it was
    found: Amount | None = None  # the supplies foraged, in a row of foraging
    short: Amount = 0  # how much of the cost there were no supplies for
    task: Literal["", "navigate", "shelter", "encounter"] = ""
    helped: tuple[int, ...] = ()  # who gained, in a row of shelter
    lost: bool = False  # The players must not learn it.
    met: str = ""  # the table's words, in a row of an encounter

    @property
    def is_marched(self) -> bool:
        return self.hour > 0 and self.found is None and not self.task

    @property
    def is_night(self) -> bool:
        return self.hour == 0 and self.found is None and not self.task

    @property
    def used(self) -> float:
        return round(self.cost - self.short, 6)


class Road(Record, frozen=True):
    journey: str = ""
    goal: Amount = 0
    miles: Amount = 0
    walked: Amount = 0  # what the party believes, lost hours included
    terrain: str = "open"
    weather: str = "fair"
    map: bool = True
    lost: bool = False
    supplies: Amount = 0
    shortfall: Amount = 0
    hours: Count = 0
    harsh_hours: Count = 0
    helpers: tuple[int, ...] = ()  # who has given Survival help for the coming hour
    lifts: Mapping[int, Count] = {}  # the grades that this help adds, by traveller
    ledger: tuple[Hour, ...] = ()
    hindered: Mapping[int, Small] = {}  # the disadvantage for the coming hour of those whose help failed
    pace: str = "normal"  # under rules that let the party choose one
    ailments: tuple[RoadAilment, ...] = ()  # a failed hour draws from these
    navigator: int = 0  # who last set the course
    under_way: bool = False  # the party has marched and not yet stopped, so its pace counts on checks
    counts_supplies: bool = True  # A new campaign cannot run short of them until they have been set.
    encounters: Encounters | None = None
    first_day: Count = 0  # the day on which the ledger began, once its first row has been dropped

    def days_out(self, day: int) -> int:
        """Which day of this journey a day of the campaign is."""
        first = self.first_day or (self.ledger[0].day if self.ledger else day)
        return max(1, day - first + 1)

    @property
    def arrived(self) -> bool:
        return 0 < self.goal <= self.miles


class Day(Record, frozen=True):
    """The once-a-day limits. A day ends with a long rest, or after 24 hours without one."""

    number: Count = 1
    began: Clock = 8 * 3600
    navigated: bool = False
    slowed: bool = False
    foraged: tuple[int, ...] = ()
    sickened: tuple[int, ...] = ()
    sheltered: Mapping[int, Small] = {}


class Downtime(Record, frozen=True):
    """Characters who investigate one after another at the table do so side by side in the world."""

    began: Clock = 0
    ended: Clock = 0
    spent: Mapping[int, Clock] = {}
