"""What wounds and their care change."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.health import Life
from gmscreen.rules.record import Count, Sum


class Staged(BaseChange, frozen=True):
    who: Named
    ailment: str
    before: Sum
    after: Sum
    symptom: str = ""  # what the new stage is like
    of_a_vehicle: bool = False


class AdvantageWaits(BaseChange, frozen=True):
    """Advantage kept for a character's next check of a skill. `own` means that its own roll caused it."""

    who: Named
    skill: str
    levels: Sum
    own: bool = False


class SecondWind(BaseChange, frozen=True):
    who: Named
    available: bool


class Wounds(BaseChange, frozen=True):
    """`change` is below 0 for damage. With no hit points set, `left` is None and `taken` is all that is known."""

    who: Named
    change: Sum
    life: Life
    was: Life
    left: Sum | None = None
    most: Count = 0
    taken: Count = 0
    nonlethal: Count = 0  # all the nonlethal damage that it now has
    nonlethal_dealt: Count = 0  # how much of `change` was nonlethal


class DeathSaves(BaseChange, frozen=True):
    who: Named
    failures: Count
    successes: Count = 0


CareChange = Staged | AdvantageWaits | SecondWind | Wounds | DeathSaves
