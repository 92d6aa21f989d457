"""The vocabulary that features share for putting events into words."""
