"""Stat blocks as text, in any layout: found by their landmarks, since a PDF keeps neither lines nor tabs."""
