"""The Skill roller."""

from .panel import RollerPanel

__all__ = ["RollerPanel"]
