"""A talk in words."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import talk as changes
from gmscreen.model.character import Exchange
from gmscreen.model.events import Event
from gmscreen.wording.verdicts import Verdict


def sentence(change: changes.TalkChange) -> str:
    match change:
        case changes.AttitudeMoved(_, before, after):
            return f"Still {before}" if before == after else f"{before} → {after}"
        case changes.Progress(steps, of):
            return f"progress {steps} of {of}" if of else f"progress {steps}"


def exchange(said: Exchange) -> str:
    """A line of an NPC's history."""
    if said.outcome is None:
        return said.note
    aim = f" to {said.objective}" if said.objective else ""
    return f"{said.speaker}, {said.skill}{aim}: {said.total} {said.outcome.key}"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    return plain
