"""Picking out what was prepared in a rehearsal, when all that was played in it is thrown away."""

from collections.abc import Iterable
from typing import cast

from gmscreen import catalogue
from gmscreen.catalogue import AnyRequest, KeepRehearsed, RehearsedStep
from gmscreen.history import steps
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry


def preparation(rehearsed: Campaign, newest_first: Iterable[Entry]) -> KeepRehearsed | None:
    """Build the request that repeats a rehearsal's preparation steps, or return None if it had none."""
    kept = []
    for entry in newest_first:
        assert entry.step and entry.step.request
        rehearsed = steps.before(rehearsed, entry)
        if request := catalogue.read(entry.step.request).as_preparation(rehearsed, entry.event):
            kept.append(RehearsedStep(cast(AnyRequest, request), rehearsed.live, rehearsed.next_id))
    return KeepRehearsed(tuple(reversed(kept))) if kept else None
