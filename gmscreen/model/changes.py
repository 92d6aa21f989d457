"""What an action changed, as facts. `gmscreen.wording` puts them into words; nothing reads the words back."""

from typing import Literal

from gmscreen.model.named import Named
from gmscreen.model.scene import ChallengeState, Fact
from gmscreen.model.status import HidingState
from gmscreen.rules.record import Amount, Clock, Count, Record, Sum


class _Change(Record, frozen=True, tag=True, tag_field="is"):
    """The names of these classes are saved in logs, so they are never renamed."""


class Said(_Change, frozen=True):
    """Words for people alone: a note, a line of a rule table, or what was set by hand."""

    text: str
    of: tuple[Named, ...] = ()  # whom it is about, where others rolled too


class Notice(_Change, frozen=True):
    """A change that needs no figure."""

    kind: Literal["resolved", "setback", "answered", "unanswered", "no change", "no help", "slowed", "ran short"]


class Succeeded(_Change, frozen=True):
    rollers: Count
    of: Count


class Barred(_Change, frozen=True):
    who: Named
    task: str


class TookTime(_Change, frozen=True):
    """`usual` is the rule table's word, for a time that is not counted in seconds."""

    seconds: Clock | None = None
    usual: str = ""


class TookDowntime(_Change, frozen=True):
    who: Named
    hours: Count


class ClockReads(_Change, frozen=True):
    clock: Clock


class EffectEnded(_Change, frozen=True):
    name: str
    bearer: Named | None = None  # None for the scene


class AttitudeMoved(_Change, frozen=True):
    npc: Named
    before: str
    after: str


class Progress(_Change, frozen=True):
    steps: Count
    of: Count = 0


class HidingNow(_Change, frozen=True):
    who: Named
    state: HidingState
    total: Sum | None = None
    hidden_from: tuple[Named, ...] = ()  # told only if she is partly hidden


class NoticedBy(_Change, frozen=True):
    watchers: tuple[Named, ...]


class AttackEdge(_Change, frozen=True):
    edge: bool
    against: tuple[Named, ...] = ()


class Staged(_Change, frozen=True):
    who: Named
    ailment: str
    before: Sum
    after: Sum


class AdvantageWaits(_Change, frozen=True):
    """On her next check of that skill. `own` is whether she brought it on herself."""

    who: Named
    skill: str
    levels: Sum
    own: bool = False


class SecondWind(_Change, frozen=True):
    who: Named
    available: bool


class Overcome(_Change, frozen=True):
    challenge: str


class Stopped(_Change, frozen=True):
    """By too many failures at a challenge."""

    who: Named | None  # None for the whole party


class Tally(_Change, frozen=True):
    successes: Count
    failures: Count
    state: ChallengeState
    needs: Count = 0  # 0 in a log of format 1
    most_failures: Count = 0


class FactsDealt(_Change, frozen=True):
    """All that one investigation has told the party so far."""

    topic: str
    facts: tuple[Fact, ...]
    told: bool  # the players hear the facts, though not the roll
    unfinished: bool = False  # its blanks would give their truth away
    listed: bool = True  # the log lists them, and not only the one that was just written


class Walked(_Change, frozen=True):
    miles: Amount
    lost: bool = False


class SuppliesUsed(_Change, frozen=True):
    days: Amount
    left: Amount | None = None


class Worn(_Change, frozen=True):
    who: Named
    damage: Count
    weariness: str
    worse: bool = False  # she is wearier than she was


class FellIll(_Change, frozen=True):
    who: Named


class Arrived(_Change, frozen=True):
    place: str


class StoppedEarly(_Change, frozen=True):
    hours: Count
    of: Count


class CheckDue(Record, frozen=True):
    who: Named
    ailment: str


class ChecksDue(_Change, frozen=True):
    skill: str
    checks: tuple[CheckDue, ...]


class Course(_Change, frozen=True):
    lost: bool
    map: bool


class Lifted(_Change, frozen=True):
    who: Named
    skill: str
    grades: Count


class Sheltered(_Change, frozen=True):
    travellers: tuple[Named, ...]
    bonus: Sum


class Foraged(_Change, frozen=True):
    days: Amount


class Replayed(_Change, frozen=True):
    """An entry that a correction changed, in the words that were shown. `now` is None if it was dropped."""

    number: int
    was: str
    now: str | None


Change = (
    Said
    | Notice
    | Succeeded
    | Barred
    | TookTime
    | TookDowntime
    | ClockReads
    | EffectEnded
    | AttitudeMoved
    | Progress
    | HidingNow
    | NoticedBy
    | AttackEdge
    | Staged
    | AdvantageWaits
    | SecondWind
    | Overcome
    | Stopped
    | Tally
    | FactsDealt
    | Walked
    | SuppliesUsed
    | Worn
    | FellIll
    | Arrived
    | StoppedEarly
    | ChecksDue
    | Course
    | Lifted
    | Sheltered
    | Foraged
    | Replayed
)
