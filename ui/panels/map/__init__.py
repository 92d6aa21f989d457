"""The Map panel."""

from .panel import MapPanel

__all__ = ["MapPanel"]
