"""Ailment tracks and their treatment, for a rule set that has them."""

from abc import ABC, abstractmethod

from gmscreen.rules.health import Ailment, AilmentKind, Health
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Record

KINDS: tuple[AilmentKind, ...] = ("disease", "injury", "poison")
DAMAGE: AilmentKind = "damage"  # a vehicle's track


class Treatment(Record, frozen=True):
    """What a healer's check does: a change of stage, and advantage on the patient's next recovery check."""

    stages: int
    advantage: int


class FirstAid(Record, frozen=True):
    """What a try at stabilising does. `second_wind` is None if the outcome does not offer it."""

    text: str
    second_wind: bool | None = None
    allows_surges: bool = False  # whether or not Second Wind is used


class CareRules(ABC):
    first: int  # the stage of a new ailment
    worst: int

    def staged(self, stage: int, change: int) -> int:
        return max(0, min(self.worst, stage + change))

    @abstractmethod
    def may_recover(self, ailment: Ailment) -> bool:
        """Whether the patient's own check can still help."""

    @abstractmethod
    def recovered(self, ailment: Ailment, outcome: Outcome) -> Ailment:
        """The ailment after the patient's own check against it."""

    @abstractmethod
    def next_day(self, ailment: Ailment) -> Ailment: ...

    @abstractmethod
    def treated_since(self, ailment: Ailment) -> str:
        """The time within which it is treated only once, to end a sentence."""

    @abstractmethod
    def treatment(self, skill: str, outcome: Outcome) -> Treatment: ...

    @abstractmethod
    def first_aid(self, health: Health, outcome: Outcome) -> FirstAid: ...
