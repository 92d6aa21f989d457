"""The live scene as the GM reads it at the table."""

from .panel import RoomPanel

__all__ = ["RoomPanel"]
