"""Journeys: marching, navigating, foraging, resting and camping."""
