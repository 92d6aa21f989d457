"""Odds that span features: who should roll, how hard a scene is, and which choices to offer."""
