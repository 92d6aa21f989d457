"""What the road changes."""

from typing import Literal

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Amount, Count, Record, Sum


class Walked(BaseChange, frozen=True):
    miles: Amount
    lost: bool = False


class SuppliesUsed(BaseChange, frozen=True):
    days: Amount
    left: Amount | None = None


class Worn(BaseChange, frozen=True):
    who: Named
    damage: Count
    weariness: str
    worse: bool = False  # the traveller is wearier than before


class FellIll(BaseChange, frozen=True):
    who: Named
    ailment: str = ""  # its name, if it was drawn from the journey's list


class Arrived(BaseChange, frozen=True):
    place: str


class StoppedEarly(BaseChange, frozen=True):
    hours: Count
    of: Count


class Halted(BaseChange, frozen=True):
    """Why a march of no set length stopped, where nothing else that befell it says."""

    reason: Literal["day done", "supplies out", "no course"]


class CheckDue(Record, frozen=True):
    who: Named
    ailment: str


class ChecksDue(BaseChange, frozen=True):
    skill: str
    checks: tuple[CheckDue, ...]


class Course(BaseChange, frozen=True):
    lost: bool
    map: bool


class Lifted(BaseChange, frozen=True):
    who: Named
    skill: str
    grades: Count


class Sheltered(BaseChange, frozen=True):
    travellers: tuple[Named, ...]
    bonus: Sum


class Foraged(BaseChange, frozen=True):
    days: Amount


class Refreshed(BaseChange, frozen=True):
    """What a long rest did for one PC."""

    who: Named
    healed: Count = 0
    woke: bool = False
    was_weary: str = ""
    weariness: str = ""


TravelChange = (
    Walked
    | SuppliesUsed
    | Worn
    | FellIll
    | Arrived
    | StoppedEarly
    | Halted
    | ChecksDue
    | Course
    | Lifted
    | Sheltered
    | Foraged
    | Refreshed
)
