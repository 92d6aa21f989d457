"""Playing one fight thousands of times at once, in NumPy, from the exact tables of play."""
