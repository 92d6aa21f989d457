"""The log in words. Events are facts, and this is the one place where they become sentences."""
