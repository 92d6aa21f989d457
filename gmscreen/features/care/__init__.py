"""Wounds, healing, dying, ailments, conditions and lasting effects."""
