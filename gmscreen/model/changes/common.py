"""What any action may change."""

from typing import Literal

from gmscreen.model.named import Named
from gmscreen.rules.record import Clock, Count, Record

GroupRule = Literal["any", "half", "all"]  # how many of a group must succeed


class BaseChange(Record, frozen=True, tag=True, tag_field="is"):
    """The names of these classes are saved in logs, so they are never renamed."""


class Said(BaseChange, frozen=True):
    """Words for people alone: a note, a line of a rule table, or what was set by hand."""

    text: str
    of: tuple[Named, ...] = ()  # whom it is about, where others rolled too


class Warned(BaseChange, frozen=True):
    """Something that the rules frown on, and do not forbid."""

    text: str


class Notice(BaseChange, frozen=True):
    """A change that needs no figure."""

    kind: Literal["resolved", "setback", "answered", "unanswered", "no change", "no help", "slowed", "ran short"]


class Succeeded(BaseChange, frozen=True):
    rollers: Count
    of: Count


class GroupJudged(BaseChange, frozen=True):
    success: bool
    rule: GroupRule


class Barred(BaseChange, frozen=True):
    who: Named
    task: str


class TookTime(BaseChange, frozen=True):
    """`usual` is the rule table's word, for a time that is not counted in seconds."""

    seconds: Clock | None = None
    usual: str = ""


class ClockReads(BaseChange, frozen=True):
    clock: Clock


class EffectEnded(BaseChange, frozen=True):
    name: str
    bearer: Named | None = None  # None for the scene


class Replayed(BaseChange, frozen=True):
    """An entry that a correction changed, in the words that were shown. `now` is None if it was dropped."""

    number: int
    was: str
    now: str | None
    why: str = ""  # it could no longer be played


CommonChange = (
    Said | Warned | Notice | Succeeded | GroupJudged | Barred | TookTime | ClockReads | EffectEnded | Replayed
)
