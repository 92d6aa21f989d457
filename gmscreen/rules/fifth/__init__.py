"""Fifth: the System Reference Document 5.2.1. Pass or fail against a DC, with advantage."""
