"""One `Document` for every format that an adventure or a bestiary comes in, and a reader for each format."""
