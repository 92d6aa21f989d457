"""What the players may see: types with no place for a secret, and the functions that fill them."""
