"""What a challenge, an investigation or a trap changes."""

from typing import Literal

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.model.scene import ChallengeState, Fact
from gmscreen.rules.record import Count, Record, Sum


class Overcome(BaseChange, frozen=True):
    challenge: str


class Stopped(BaseChange, frozen=True):
    """By too many failures at a challenge."""

    who: Named | None  # None for the whole party


class Tally(BaseChange, frozen=True):
    successes: Count
    failures: Count
    state: ChallengeState
    needs: Count = 0  # 0 in a log of format 1
    most_failures: Count = 0


class FactsDealt(BaseChange, frozen=True):
    """All that one investigation has told the party so far."""

    topic: str
    facts: tuple[Fact, ...]
    told: bool  # the players hear the facts, though not the roll
    unfinished: bool = False  # its blanks would give their truth away
    listed: bool = True  # the log lists them, and not only the one that was just written


class TookDowntime(BaseChange, frozen=True):
    who: Named
    hours: Count


class Found(BaseChange, frozen=True):
    thing: str
    by: tuple[Named, ...]  # nobody, if the look failed


class TrapNow(BaseChange, frozen=True):
    trap: str
    state: Literal["hidden", "found", "disarmed", "sprung"]


class TrapAttack(Record, frozen=True):
    total: Sum
    face: Count | None = None  # None if the total was called
    armor: Sum | None = None
    hits: bool | None = None  # None if the GM must judge it


class Harmed(BaseChange, frozen=True):
    """What a trap did to one victim."""

    who: Named
    damage: Sum
    saved: bool = False
    attack: TrapAttack | None = None

    @property
    def is_unjudged(self) -> bool:
        """Whether the damage waits for the GM to say that it hits."""
        return self.attack is not None and self.attack.hits is None


TasksChange = Overcome | Stopped | Tally | FactsDealt | TookDowntime | Found | TrapNow | Harmed
