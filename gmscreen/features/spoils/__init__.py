"""What the party wins: experience and loot."""
