"""The game as the GM has it before her: the selection, the loaded roll and what to do next. It has no Qt."""
