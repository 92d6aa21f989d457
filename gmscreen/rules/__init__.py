"""The two rule sets. Pure: nothing here knows a campaign, a file or a window."""
