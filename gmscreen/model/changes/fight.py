"""What a fight changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count


class TurnBegins(BaseChange, frozen=True):
    who: Named
    round: Count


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


FightChange = SaveDue | ConcentrationEnded | EffectBegan | TurnBegins | Surprised
