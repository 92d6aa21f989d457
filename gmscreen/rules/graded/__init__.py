"""Graded: failure, or a weak, moderate or strong success."""
