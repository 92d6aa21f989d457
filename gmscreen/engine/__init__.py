"""How any request is played, and how any roll is planned, thrown and settled. It knows no feature."""
