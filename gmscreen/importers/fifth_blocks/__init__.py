"""Fifth-edition stat blocks, of 2014 and 2024. Every layout is first made plain text, which one reader reads."""
