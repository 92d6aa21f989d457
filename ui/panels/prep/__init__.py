"""Prep: the scenes, and the chosen one's text, cast and odds, side by side. Choosing a scene does not start it."""
