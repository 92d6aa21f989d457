"""Challenges, investigations, questions, care and magic: a tab for each, sharing one roll."""
