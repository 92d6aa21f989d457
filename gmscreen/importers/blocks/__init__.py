"""Stat blocks as text, in any layout. They are found by landmarks, since a PDF keeps neither lines nor tabs.

`stat_blocks` leads: it cleans the text, has `splitting` cut it into blocks, and reads each into a draft.
"""
