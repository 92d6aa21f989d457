"""Skill checks, contests, prepared checks and free dice."""
