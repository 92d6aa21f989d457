"""Challenges, investigations, set questions and magic."""
