"""Sentences for the changes that any action may make."""

from collections.abc import Iterable

from gmscreen.formatting import day_and_time, duration
from gmscreen.model.changes import common as changes
from gmscreen.model.named import Named
from gmscreen.names import listed

_NOTICES = {
    "resolved": "The conflict is resolved",
    "setback": "You may take a step of progress back",
    "answered": "Answer it",
    "unanswered": "No answer, and the question is spent",
    "no change": "No change",
    "no help": "No help comes of it",
    "slowed": "Half pace for the rest of the day",
    "ran short": "Supplies ran short",
}
_JUDGED = {"any": "one was enough", "half": "half were needed", "all": "all were needed"}


def names(characters: Iterable[Named]) -> str:
    return listed(who.name for who in characters)


def sentence(change: changes.CommonChange) -> str:
    match change:
        case changes.Said(text, of):
            return f"{names(of)}: {text}" if of else text
        case changes.Warned(text):
            return f"Warning: {text}"
        case changes.Notice(kind):
            return _NOTICES[kind]
        case changes.Succeeded(rollers, of):
            return f"{rollers} of {of} succeed"
        case changes.GroupJudged(success, rule):
            return f"The group {'succeeds' if success else 'fails'}: {_JUDGED[rule]}"
        case changes.Barred(who, task):
            return f"{who.name} cannot try “{task}” again"
        case changes.TookTime():
            return f"Time: {_time(change)}"
        case changes.ClockReads(clock):
            return day_and_time(clock)
        case changes.EffectEnded(name, bearer):
            return f"{name} ends for {bearer.name}" if bearer else f"{name} ends"
        case changes.Replayed(number, was, None, why) if why:
            return f"Entry {number} is taken out: {was} It could no longer be played: {why}"
        case changes.Replayed(number, was, None):
            return f"Entry {number} is taken out: {was}"
        case changes.Replayed(number, was, now):
            return f"Entry {number} was: {was} It is now: {now}"


def _time(change: changes.TookTime) -> str:
    if change.seconds is None:
        return "as the GM says" if change.usual == "varies" else change.usual
    return duration(change.seconds) if change.seconds else "no action"
