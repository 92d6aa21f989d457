"""The Travel tracker: the route, the endurance log and the next step."""

from .panel import TravelPanel

__all__ = ["TravelPanel"]
