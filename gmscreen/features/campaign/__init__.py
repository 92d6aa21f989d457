"""The campaign as a whole: its name, notes, house rules and backups."""
