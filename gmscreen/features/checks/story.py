"""The recap of checks: each that was about something, and the rest together."""

from collections import Counter
from functools import partial

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.changes.common import GroupJudged, Said
from gmscreen.model.events import Event
from gmscreen.model.rolls import Roll
from gmscreen.names import either, listed
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight, names

_MOST_TOLD_SINGLY = 3
_MOST_SKILLS = 3


def how_it_went(event: Event, what: str = "") -> str:
    """Such as “Ash succeeded at Climb, and Bo failed”. Without `what` it names the skills."""
    rolls = [roll for roll in event.rollers if roll.outcome]
    what = what or either(dict.fromkeys(roll.skill for roll in rolls))
    if event.whom:
        what += f" against {names(event.whom)}"
    passed = names(roll.who for roll in rolls if roll.succeeded)
    failed = names(roll.who for roll in rolls if not roll.succeeded)
    if not passed:
        return f"{failed} failed at {what}"
    if not failed:
        return f"{passed} succeeded at {what}"
    if judged := event.first_of(GroupJudged):
        return f"{passed} succeeded at {what}, {'enough' if judged.success else 'too few'} for the group"
    return f"{passed} succeeded at {what}, and {failed} failed"


class NotableCheck(Thread):
    """A prepared check, or one in the room's text. The last try is told."""

    weight = Weight.NOTABLE

    def __init__(self, name: str, passage: str) -> None:
        self._name = name
        self._passage = passage
        self._tries: list[Event] = []

    def add(self, event: Event) -> None:
        self._tries.append(event)

    def sentences(self) -> list[str]:
        last = self._tries[-1]
        told = how_it_went(last, self._name)
        if len(self._tries) > 1:
            told += f" (the last of {len(self._tries)} tries)"
        if self._passage:
            return [f"{told}: “{self._passage}”"]
        meanings = [said.text for said in last.all_of(Said)]
        return [f"{told}: {' '.join(meanings)}" if meanings else told]


class OtherChecks(Thread):
    weight = Weight.SLIGHT

    def __init__(self) -> None:
        self._events: list[Event] = []

    def add(self, event: Event) -> None:
        self._events.append(event)

    def sentences(self) -> list[str]:
        if len(self._events) <= _MOST_TOLD_SINGLY:
            return [how_it_went(event) for event in self._events]
        rolls: list[Roll] = [roll for event in self._events for roll in event.rollers if roll.outcome]
        skills = Counter(roll.skill for roll in rolls)
        commonest = listed(skill for skill, _ in skills.most_common(_MOST_SKILLS))
        which = f"mostly {commonest}" if len(skills) > _MOST_SKILLS else f"of {commonest}"
        return [f"Of {count(len(rolls), 'check')}, {which}, {sum(roll.succeeded for roll in rolls)} succeeded"]


def tell(chapter: Chapter, event: Event, passage: str = "") -> None:
    """Add a check. `passage` is the sentence of the room's text that asked for it."""
    if event.action not in (Action.CHECK, Action.PREPARED_CHECK) or not any(roll.outcome for roll in event.rollers):
        return
    name = event.subject if event.action is Action.PREPARED_CHECK else ""
    if name or passage or event.first_of(Said):
        about = ("check", name or passage or event.subject)
        chapter.thread(about, partial(NotableCheck, name, passage)).add(event)
    else:
        chapter.thread("checks", OtherChecks).add(event)
