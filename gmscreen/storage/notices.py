"""Log entries that come from storage itself, and not from a request."""

import time

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event
from gmscreen.model.log import Entry


def lost(first: int, last: int, reason: str) -> Entry:
    """Make a placeholder for log entries that cannot be read. It is shown, but never saved."""
    event = Event(Action.TITLED, subject=f"Entries {first} to {last} cannot be read", changes=(Said(reason),))
    return Entry(last, 0, 0, "", event)


def recovered(number: int, campaign: Campaign, when: str) -> Entry:
    """Make the entry which records that a damaged campaign was recovered from a backup."""
    event = Event(Action.RESTORE, subject=when)
    return Entry(number, campaign.clock, int(time.time()), campaign.scene.name, event)
