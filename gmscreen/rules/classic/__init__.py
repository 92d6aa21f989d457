"""Classic: the d20 skill rules, pass or fail against a DC."""
