"""The strip under the docks: the one place for dice, and the one place for the answer."""
