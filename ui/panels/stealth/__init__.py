"""The Stealth panel: who hides, who watches, and what each can do next."""

from .panel import StealthPanel

__all__ = ["StealthPanel"]
