"""Small forms that each build one request. Any panel may open them."""
