"""Naming an outcome where there is little room."""

from gmscreen.rules.outcome import Outcome


def in_a_word(outcome: Outcome) -> str:
    """The first word of its label: Weak, for Weak success."""
    return outcome.label.split()[0]
