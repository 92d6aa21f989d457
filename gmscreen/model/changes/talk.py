"""What a talk changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count, Sum


class AttitudeMoved(BaseChange, frozen=True):
    npc: Named
    before: str
    after: str
    known: tuple[str, str] | None = None  # the two as the players believe them, if a secret roll came earlier


class AttitudeSet(BaseChange, frozen=True):
    """The GM set an attitude by hand, which the players do not see."""

    npc: Named
    before: str
    after: str


class Progress(BaseChange, frozen=True):
    steps: Count
    of: Count = 0


class LieNeeded(BaseChange, frozen=True):
    """The lowest total with which a failed lie would have been believed."""

    total: Sum


class Cowed(BaseChange, frozen=True):
    by: Named
    afterwards: str


class FearEnded(BaseChange, frozen=True):
    npc: Named
    attitude: str


class Urged(BaseChange, frozen=True):
    npc: Named
    agrees: bool


TalkChange = Urged | AttitudeMoved | AttitudeSet | Progress | LieNeeded | Cowed | FearEnded
