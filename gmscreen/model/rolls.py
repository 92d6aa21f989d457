"""One character's roll, as the log keeps it."""

from gmscreen.model.draws import Role
from gmscreen.model.named import Named
from gmscreen.rules.check import Modifier
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Count, Record, Sum


class _Remark(Record, frozen=True, tag=True, tag_field="is"):
    pass


class TotalAgainst(_Remark, frozen=True):
    """The total was different against this skill, as a small hider's is against Spot."""

    total: Sum
    skill: str


class Tie(_Remark, frozen=True):
    opponent: Named
    decided_by: str  # the rule set's name for the step that broke it; empty if a tie simply loses


class BeforeHelp(_Remark, frozen=True):
    outcome: Outcome


class FailsOutright(_Remark, frozen=True):
    because: str  # such as "paralyzed"


class MissChance(_Remark, frozen=True):
    """The d% of an attacker who cannot see the target. A face at or under `percent` turns a hit into a miss."""

    face: Sum
    percent: Sum


class Resisted(_Remark, frozen=True):
    """A failed save that Legendary Resistance has made a success."""


class WrittenRemark(_Remark, frozen=True):
    """From a log of format 1, which kept only the words."""

    text: str


Remark = Resisted | TotalAgainst | Tie | BeforeHelp | FailsOutright | MissChance | WrittenRemark


class Roll(Record, frozen=True):
    who: Named
    skill: str
    total: Sum
    outcome: Outcome | None = None  # None for free dice
    role: Role = Role.ROLLER
    faces: tuple[Sum, ...] = ()
    kept: Sum | None = None  # the die that counted, or the number taken; None for a called total
    called: Sum | None = None
    edge: Count = 0
    real: bool = False  # the faces came from the table
    pc: bool = False
    secret: bool = False
    modifiers: tuple[Modifier, ...] = ()
    target: str = ""
    remarks: tuple[Remark, ...] = ()
    lost_to: tuple[Named, ...] = ()
    unopposed: Outcome | None = None  # the outcome if no opponent had won
    round: Count = 1  # the hour of a march
    die: Count = 20  # its sides

    @property
    def succeeded(self) -> bool:
        return self.outcome is not None and self.outcome.success

    @property
    def natural(self) -> int | None:
        """The face of the die that counted, if one was thrown."""
        return self.kept if self.faces else None
