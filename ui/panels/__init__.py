"""The dockable panels. They hold no game state, and never import each other."""
