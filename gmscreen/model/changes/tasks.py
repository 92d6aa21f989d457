"""What a challenge or an investigation changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.model.scene import ChallengeState, Fact
from gmscreen.rules.record import Count


class Overcome(BaseChange, frozen=True):
    challenge: str


class Stopped(BaseChange, frozen=True):
    """A character has failed too often to go on with a challenge."""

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


TasksChange = Overcome | Stopped | Tally | FactsDealt | TookDowntime
