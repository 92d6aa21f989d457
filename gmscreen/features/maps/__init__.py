"""Maps: `editing` has the maps, pins and grids, `uncovering` the fog, `candidates` new pictures."""
