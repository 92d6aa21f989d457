"""The Log."""

from .panel import LogPanel

__all__ = ["LogPanel"]
