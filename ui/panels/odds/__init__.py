"""The exact odds of whichever roll the GM is setting up, anywhere in the window."""

from .panel import OddsPanel

__all__ = ["OddsPanel"]
