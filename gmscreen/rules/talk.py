"""An NPC's ladder of attitudes, and what a rule set must say about moving on it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal

from gmscreen.rules.book import Book
from gmscreen.rules.check import Check, Target
from gmscreen.rules.outcome import Outcome, Tone
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet


class Swing(Record, frozen=True):
    """What one check does to a talk."""

    attitude: str
    progress: int = 0
    setback: bool = False  # the GM is offered a step of progress back


class Cowing(Record, frozen=True):
    """What a threat does to an attitude."""

    meanwhile: str
    afterwards: str


class Contest(Record, frozen=True):
    """An approach that the NPC rolls against."""

    resisted_by: str  # a skill or an ability
    adds_level: bool = False
    cows: Mapping[str, Cowing] = {}  # what a win does, by the attitude before; empty for a lie


class TalkRules(ABC):
    skills: tuple[str, ...]
    tones: Mapping[str, Tone]  # by attitude
    has_target: bool  # or else the NPC's attitude sets the numbers
    moves_attitude = True  # or else a check only gets the NPC to do as it is urged
    rebuff_seconds = 0  # after a failure, before that speaker may use that skill on it again
    objectives: tuple[str, ...] = ()
    rushed: int | None = None  # the penalty, where talk can be rushed
    resolves_at = 0  # the progress that ends a conflict, where progress is counted
    lie_from_insight = True  # or else a failed lie is measured from the scene's threshold alone
    second_try: Literal["free", "warned", "forbidden"] = "free"  # on one NPC in one conversation

    def __init__(self, book: Book) -> None:
        self.book = book
        self.ladder = book.names("help-cost")
        self.middle = self.ladder[len(self.ladder) // 2]
        self.contests: Mapping[str, Contest] = {}  # by skill
        self._endings: dict[str, tuple[Outcome, ...]] = {}

    @property
    def ways(self) -> tuple[str, ...]:
        """Every skill and objective that may work well or badly on an NPC."""
        return (*self.skills, *self.contests, *self.objectives)

    @property
    def usual_attitudes(self) -> tuple[str, ...]:
        """The steps that a creature is most often prepared with: the worst, the middle and plain friendliness."""
        return tuple(step for step in self.ladder if step in (self.ladder[0], self.middle, "Friendly"))

    def lowest_totals(self, attitude: str) -> dict[str, int]:
        """The lowest total for each step that can be missed, where the attitude sets the numbers."""
        return {}

    def target(self, npc: Sheet) -> Target | None:
        """The target of a talk, or None to use the scene's."""
        return None

    def advantage(self, attitude: str) -> int:
        return 0

    def cost(self, attitude: str) -> str:
        return self.book.text("help-cost", attitude)

    def tone(self, attitude: str) -> Tone:
        return self.tones.get(attitude, "neutral")

    def endings(self, start: str) -> tuple[Outcome, ...]:
        """Each step as the outcome of a talk that starts at `start`. To rise is a success, as is to stay on top."""
        if start not in self._endings:
            lowest_success = min(self.ladder.index(start) + 1, len(self.ladder) - 1)
            self._endings[start] = tuple(
                Outcome(step.lower(), step, place >= lowest_success, self.tone(step))
                for place, step in enumerate(self.ladder)
            )
        return self._endings[start]

    @abstractmethod
    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        """The check as an NPC of this attitude and passive insight makes it."""

    @abstractmethod
    def swing(self, attitude: str, check: Check, total: int, outcome: Outcome) -> Swing: ...
