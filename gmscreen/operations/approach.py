"""How a roll is gone about: the words that work in every command that rolls."""

from collections.abc import Mapping

from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.record import Record


class Given(Record, frozen=True):
    """A number from the table: the face of a real d20, or a total that a player called out."""

    value: int
    called: bool = False


class Helper(Record, frozen=True):
    who: tuple[int, ...]
    given: tuple[Given, ...] = ()


class Opponent(Record, frozen=True):
    who: tuple[int, ...]
    skill: str
    given: tuple[Given, ...] = ()
    passive: bool = False


class Approach(Record, frozen=True):
    target: Target | None = None
    shifts: tuple[Modifier, ...] = ()  # conditions on the target, whichever it turns out to be
    circumstances: tuple[Modifier, ...] = ()
    when: tuple[str, ...] = ()  # the conditional bonuses that hold
    advantage: int = 0
    edge: bool = False
    edge_face: int | None = None
    take: int | None = None
    impossible: bool = False
    task: str = ""
    seconds: int | None = None  # how long it takes, if not the skill's usual time
    helpers: tuple[Helper, ...] = ()
    opponents: tuple[Opponent, ...] = ()
    secret: bool | None = None  # None leaves it to the kind of roll
    given: tuple[Given, ...] = ()
    named: Mapping[int, tuple[Given, ...]] = {}
