"""Everything a GM can do, a file a feature. Each request takes a campaign and gives the next, with what happened."""
