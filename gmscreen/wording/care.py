"""Care in words."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import care as changes
from gmscreen.model.events import Event
from gmscreen.wording.verdicts import Verdict


def sentence(change: changes.CareChange) -> str:
    match change:
        case changes.Staged():
            return _stage(change)
        case changes.AdvantageWaits(who, skill, levels, own):
            leaning = "advantage" if levels > 0 else "disadvantage"
            if own:
                return f"{who.name}’s own {skill} check has {leaning}"
            return f"{leaning.capitalize()} on {who.name}’s next {skill} check"
        case changes.SecondWind(who, available):
            return f"{who.name} may use Second Wind" if available else "Second Wind is already used"


def _stage(change: changes.Staged) -> str:
    if change.after == change.before:
        return f"{change.ailment} holds at stage {change.after}"
    if change.after == 0:
        return f"{change.ailment} is cured"
    return f"{change.ailment}: stage {change.before} → {change.after}"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    return plain
