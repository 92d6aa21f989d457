"""Care in words."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import care as changes
from gmscreen.model.events import Event
from gmscreen.rules.outcome import Tone
from gmscreen.wording.verdicts import Verdict, gladness


def sentence(change: changes.CareChange) -> str:
    match change:
        case changes.Staged():
            return f"{_stage(change)}: {change.symptom}" if change.symptom else _stage(change)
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


class Progress(NamedTuple):
    word: str
    tone: Tone


def progress(change: changes.Staged) -> Progress:
    """How an ailment went, in a word."""
    if change.after == 0:
        return Progress("Cured", "strong")
    if change.after == change.before:
        return Progress("No better", "weak")
    return Progress("Better", "moderate") if change.after < change.before else Progress("Worse", "failure")


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    if not event.rollers:
        return plain
    if staged := event.first_of(changes.Staged):
        word, tone = progress(staged)
        return replace(plain, headline=word, tone=gladness(campaign, staged.who, tone))
    if event.action is Action.STABILIZE:
        state = "is stable" if event.rollers[0].succeeded else "is still dying"
        return replace(plain, headline=f"{event.whom[0].name} {state}")
    if waits := event.first_of(changes.AdvantageWaits):
        return replace(plain, headline="It helps" if waits.levels > 0 else "It does harm")
    return replace(plain, headline="No change")
