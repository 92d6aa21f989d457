"""Stat blocks, party sheets and other programs' exports, read into characters. Start at `source`."""
