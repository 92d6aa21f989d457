"""A PC or an NPC: the sheet, and everything in force on them."""

from collections.abc import Mapping
from typing import Literal

from gmscreen.rules.check import Side, Target
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet, covers

Until = Literal["", "scene", "rest"]


class Effect(Record, frozen=True):
    """It ends with `until`, at the clock time `ends`, or by hand. With no skills it covers all."""

    name: str
    value: int
    skills: tuple[str, ...] = ()
    until: Until = ""
    ends: int | None = None

    def covers(self, skill: str) -> bool:
        return not self.skills or any(covers(named, skill) for named in self.skills)


class Hiding(Record, frozen=True):
    total: int
    sides: Mapping[str, Side] = {}  # the roll as each sense meets it; empty if the total was set by hand
    noticed: tuple[int, ...] = ()
    exposed: bool = False
    exposed_to: tuple[int, ...] = ()  # who notices when the action ends; empty for everyone


class Turn(Record, frozen=True):
    """A line of an NPC's history on the ladder."""

    clock: int
    text: str
    attitude: str
    setback: bool = False


class Standing(Record, frozen=True):
    attitude: str | None = None  # None is the middle of the ladder
    progress: int = 0
    sways: Mapping[str, int] = {}  # a skill or an objective, to 1 or -1
    history: tuple[Turn, ...] = ()


class Ailment(Record, frozen=True):
    name: str
    kind: Literal["disease", "injury", "poison", "damage"]
    stage: int
    target: Target
    treated: bool = False
    due: bool = False


class Health(Record, frozen=True):
    ailments: tuple[Ailment, ...] = ()
    next_endurance: int = 0
    fatigue: int = 0
    nonlethal: int = 0
    dying: bool = False
    winded: bool = False  # Second Wind is used


class Character(Record, frozen=True):
    id: int
    name: str
    pc: bool = False
    sheet: Sheet = Sheet()
    notes: str = ""
    away: bool = False
    ally: bool = False
    deaf: bool = False
    blind: bool = False
    construct: bool = False
    vehicle: bool = False
    unseen: bool = False  # the players do not know that this NPC exists
    distracted: bool = False
    suspected: bool = False
    distance: int = 0
    cover: Literal["none", "basic", "superior"] = "superior"
    place: str = ""  # where she was last known to be
    hiding: Hiding | None = None
    standing: Standing = Standing()
    health: Health = Health()
    effects: tuple[Effect, ...] = ()
    failed: tuple[tuple[str, str], ...] = ()  # skill and task, for the retry rule

    @property
    def with_party(self) -> bool:
        return self.pc or self.ally
