"""The rule sets, each a folder, and what they share. Nothing here knows a campaign, a file or a window."""
