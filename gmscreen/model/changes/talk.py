"""What a talk changes."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count


class AttitudeMoved(BaseChange, frozen=True):
    npc: Named
    before: str
    after: str


class Progress(BaseChange, frozen=True):
    steps: Count
    of: Count = 0


TalkChange = AttitudeMoved | Progress
