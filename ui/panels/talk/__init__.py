"""The Attitude panel: how an NPC stands towards the party, and what may change that."""

from .panel import TalkPanel

__all__ = ["TalkPanel"]
