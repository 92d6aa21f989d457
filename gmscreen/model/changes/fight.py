"""What a fight changes."""

from typing import Literal

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count, Sum


class TurnBegins(BaseChange, frozen=True):
    who: Named
    round: Count
    hindrance: str = ""  # why the turn brings no action, such as "paralyzed"


class Surprised(BaseChange, frozen=True):
    who: tuple[Named, ...]


class EffectBegan(BaseChange, frozen=True):
    """A power has left an effect. `description` has its worth and its timer, which are for the GM alone."""

    bearer: Named
    name: str
    description: str


class SaveDue(BaseChange, frozen=True):
    who: Named
    purpose: str  # such as "end Paralyzed"


class ConcentrationEnded(BaseChange, frozen=True):
    who: Named
    spell: str


class Struck(BaseChange, frozen=True):
    """How one attack of a power landed. It is `unjudged` if the victim's defence is not known."""

    who: Named
    whom: Named | None
    landing: Literal["miss", "unjudged", "hit", "critical"]
    confirmation: Sum | None = None  # the total of a threat's second roll
    miss_chance: tuple[Sum, Sum] | None = None  # the face of the d%, and the percentage
    is_open_threat: bool = False  # With no AC known, that roll settled nothing, and a plain hit was dealt.


FightChange = Struck | SaveDue | ConcentrationEnded | EffectBegan | TurnBegins | Surprised
