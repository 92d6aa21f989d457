"""Finding where each stat block begins and ends, and its title, in any edition.

`splitter` does it. `older` (3.5, Pathfinder, 4e and Orcus) and `fifth` tell it the landmarks and titles of their games.
`documents` writes a `Document` as the text that it reads.
"""
