"""What the party wins."""

from gmscreen.model.changes.common import BaseChange
from gmscreen.model.named import Named
from gmscreen.rules.record import Count, Sum


class XpEarned(BaseChange, frozen=True):
    """What a fight's defeated are worth. It is the GM's to give or not, so the players never see it."""

    total: Count
    defeated: tuple[Named, ...] = ()
    unrated: tuple[Named, ...] = ()  # defeated, but with no XP, challenge or level
    unseen: tuple[Named, ...] = ()  # defeated, but left out, as their XP would give them away


class XpGiven(BaseChange, frozen=True):
    who: tuple[Named, ...]
    each: Sum


class LootChanged(BaseChange, frozen=True):
    name: str
    change: Sum
    left: Count


SpoilsChange = XpEarned | XpGiven | LootChanged
