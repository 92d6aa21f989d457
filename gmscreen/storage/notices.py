"""The log entries that storage writes on its own account."""

import time

from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry, Event


def lost(first: int, last: int, reason: str) -> Entry:
    """Stands in for a stretch of the log that cannot be read. It is shown, and never saved."""
    event = Event("note", f"Entries {first} to {last} cannot be read", (reason,))
    return Entry(last, 0, 0, "", event)


def recovered(number: int, campaign: Campaign, when: str) -> Entry:
    event = Event("prep", f"Restored the backup of {when}")
    return Entry(number, campaign.clock, int(time.time()), campaign.scene.name, event)
