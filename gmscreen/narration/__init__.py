"""Any event in words, gathered from the `words` module of each feature."""
