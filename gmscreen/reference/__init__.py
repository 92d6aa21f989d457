"""The rules at hand, in our own words and with a campaign's numbers."""
