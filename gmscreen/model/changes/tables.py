"""What comes of rolling on a table."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.rules.record import Count, Prose, Sum


class RowRolled(BaseChange, frozen=True):
    table: str
    dice: str
    total: Sum
    texts: tuple[Prose, ...]  # none in a gap, and several where rows overlap


class EncounterChecked(BaseChange, frozen=True):
    hour: Count
    total: Sum
    chance: Count
    sides: Count


TableChange = RowRolled | EncounterChecked
