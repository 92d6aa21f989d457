"""The Stat block panel: what a character's turn needs, with links that load the roller."""

from .panel import StatBlockPanel

__all__ = ["StatBlockPanel"]
