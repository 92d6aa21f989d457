"""The dice of a step, as they are kept so that it can be played again."""

from enum import StrEnum
from typing import NamedTuple

from gmscreen.rules.check import D20
from gmscreen.rules.record import Count, Record, Small, Sum


class Role(StrEnum):
    """What a draw, or a roll, is for."""

    ROLLER = "roller"
    HELPER = "helper"
    OPPONENT = "opponent"
    FREE = "free"  # a term of a dice expression
    LOOSE = "loose"  # a term of damage, of healing or of a trap's attack
    EDGE = "edge"
    EXTRA = "extra"
    COIN = "coin"
    TIME = "time"
    DAMAGE = "damage"
    ORDER = "order"  # a shuffle, whose faces are the new order


class DrawKey(NamedTuple):
    """Identifies a draw within its step, so that a replay finds it again whatever else has changed."""

    round: int
    role: Role
    who: int
    what: str


class Draw(Record, frozen=True):
    """Some dice of one kind, or the total that a player called in their place."""

    role: Role
    who: int = 0
    what: str = ""
    faces: tuple[Sum, ...] = ()
    count: Count = 1
    sides: Count = D20
    called: Small | None = None
    real: bool = False  # rolled by a person, and not by the app
    round: Count = 1  # the hour of a march
    resisted: bool = False  # If this save fails, Legendary Resistance makes it a success.

    @property
    def key(self) -> DrawKey:
        return DrawKey(self.round, self.role, self.who, self.what)
