"""Exact chances, found by running the rules over every face of the dice with integer weights."""
