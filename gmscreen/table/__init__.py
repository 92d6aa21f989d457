"""The game as it lies before the GM: the selection, the loaded roll and what to do next. It has no Qt."""
