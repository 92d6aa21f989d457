"""Fights: initiative, turns and attacks."""
