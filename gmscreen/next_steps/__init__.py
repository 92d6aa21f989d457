"""What a GM most likely does next, after each kind of action. A feature offers its own, in the file of its name."""
