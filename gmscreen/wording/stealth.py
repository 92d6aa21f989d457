"""A sneak in words."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import stealth as changes
from gmscreen.model.events import Event
from gmscreen.wording.common import names
from gmscreen.wording.verdicts import Verdict


def sentence(change: changes.StealthChange) -> str:
    match change:
        case changes.HidingNow():
            return _hiding(change)
        case changes.NoticedBy(watchers):
            return f"Noticed by {names(watchers)}"
        case changes.AttackEdge(edge=False):
            return ""
        case changes.AttackEdge(_, against):
            return f"The attack has Edge against {names(against)}" if against else "The attack has Edge"


def _hiding(change: changes.HidingNow) -> str:
    name = change.who.name
    match change.state:
        case "visible":
            return f"{name} is visible"
        case "exposed":
            return f"{name} is exposed until the action ends"
        case "hidden":
            return f"{name} is hidden, Stealth {change.total}"
        case "partly hidden":
            return f"{name} is hidden only from {names(change.hidden_from)}"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    return plain
