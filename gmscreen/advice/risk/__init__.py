"""The risk of a fight: what is exact, what is sampled, and the book's own measure."""
