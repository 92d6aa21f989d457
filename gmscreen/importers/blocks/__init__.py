"""Reading the stat blocks of 3.5, Pathfinder, 4e and Orcus from text, in any layout.

`stat_blocks` leads: it cleans the text, has the splitter cut it into blocks, and reads each into a draft.
"""
