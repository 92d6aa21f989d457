"""The Fight tracker: the order, the turns and the wounds."""

from .panel import FightPanel

__all__ = ["FightPanel"]
