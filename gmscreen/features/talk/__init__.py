"""Changing an NPC's attitude, and lying to it or threatening it."""
