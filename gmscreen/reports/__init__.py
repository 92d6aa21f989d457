"""What goes on paper or into a file: recaps, the log, the GM sheet and the handout."""
