"""Scenes: preparing and starting them, who is in which, and the clock."""
