"""What care changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Sum


class Staged(BaseChange, frozen=True):
    who: Named
    ailment: str
    before: Sum
    after: Sum
    symptom: str = ""  # what the new stage is like


class AdvantageWaits(BaseChange, frozen=True):
    """On her next check of that skill. `own` is whether she brought it on herself."""

    who: Named
    skill: str
    levels: Sum
    own: bool = False


class SecondWind(BaseChange, frozen=True):
    who: Named
    available: bool


CareChange = Staged | AdvantageWaits | SecondWind
