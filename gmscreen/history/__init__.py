"""Going back: undoing a step, and playing the evening again with other dice."""
