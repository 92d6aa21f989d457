"""What a sneak changes."""

from typing import Literal

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Sum

HidingState = Literal["visible", "partly hidden", "exposed", "hidden"]


class HidingNow(BaseChange, frozen=True):
    who: Named
    state: HidingState
    total: Sum | None = None
    hidden_from: tuple[Named, ...] = ()  # filled only for a hider who is partly hidden


class NoticedBy(BaseChange, frozen=True):
    watchers: tuple[Named, ...]
    only_heard_by: tuple[Named, ...] = ()  # the watchers who heard the hider without seeing
    hider: Named | None = None  # told only if several hid at once


class AttackEdge(BaseChange, frozen=True):
    edge: bool
    against: tuple[Named, ...] = ()


StealthChange = HidingNow | NoticedBy | AttackEdge
