"""The fight: its order, its turns and its wounds."""

from .panel import FightPanel

__all__ = ["FightPanel"]
