"""What a fight or a wound changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.health import Life
from gmscreen.rules.record import Count, Sum


class TurnBegins(BaseChange, frozen=True):
    who: Named
    round: Count


class Surprised(BaseChange, frozen=True):
    who: tuple[Named, ...]


class Wounds(BaseChange, frozen=True):
    """`change` is below 0 for damage. With no hit points set, `left` is None and `taken` is all that is known."""

    who: Named
    change: Sum
    life: Life
    was: Life
    left: Sum | None = None
    most: Count = 0
    taken: Count = 0


class DeathSaves(BaseChange, frozen=True):
    who: Named
    failures: Count
    successes: Count = 0


FightChange = TurnBegins | Surprised | Wounds | DeathSaves
