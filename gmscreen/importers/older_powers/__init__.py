"""The powers and traits in the text of a 3.5, Pathfinder or 4e block. Every repeat in a pattern is bounded."""
