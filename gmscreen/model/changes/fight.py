"""What a fight changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count


class TurnBegins(BaseChange, frozen=True):
    who: Named
    round: Count


class Surprised(BaseChange, frozen=True):
    who: tuple[Named, ...]


FightChange = TurnBegins | Surprised
