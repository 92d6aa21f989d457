"""Prep's third column: who is in the scene, the risk that is wanted, and the library."""

from .column import CastColumn

__all__ = ["CastColumn"]
