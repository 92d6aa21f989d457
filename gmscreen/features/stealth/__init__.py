"""Hiding, moving while hidden, being given away, and searching.

A rule that needs a roll goes in `sneaking`, and one that ends or changes hiding without a roll in `exposure`.
What differs between rule sets is asked of `gmscreen.rules.stealth`, and `gmscreen.model.hiding` says who is hidden
from whom.
"""
