"""What finding, disarming or springing a trap changes."""

from typing import Literal

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count, Record, Sum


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
    damage_type: str = ""  # of damage that waits for the GM, and that no trait has adjusted yet

    @property
    def is_unjudged(self) -> bool:
        """Whether the damage waits for the GM to say that it hits."""
        return self.attack is not None and self.attack.hits is None


TrapChange = Found | TrapNow | Harmed
