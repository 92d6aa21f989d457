"""Maps: `editing` has the maps, their pins and their grids, and `uncovering` has the fog."""
