"""How a roll is gone about: the options that every roll has."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.rules.check import ExtraDice, Modifier, Target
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
    extras: tuple[ExtraDice, ...] = ()
    when: tuple[str, ...] = ()  # the conditional bonuses that hold
    advantage: int = 0
    cancelled: bool = False  # both advantage and disadvantage were given, and `advantage` is their difference
    ability: str = ""  # in place of the skill's own
    edge: bool = False
    edge_face: int | None = None
    take: int | None = None
    impossible: bool = False
    task: str = ""
    seconds: int | None = None  # how long it takes, if not the skill's usual time
    helpers: tuple[Helper, ...] = ()
    opponents: tuple[Opponent, ...] = ()
    secret: bool | None = None  # None leaves it to the kind of roll
    given: tuple[Given, ...] = ()  # the rollers' dice, in their order
    named: Mapping[int, tuple[Given, ...]] = {}  # or by roller
    loose: Mapping[int, tuple[Given, ...]] = {}  # for the plan's loose dice, by their `at`
    extra_faces: Mapping[int, tuple[int, ...]] = {}  # real faces for each roller's extra dice, in their order

    @property
    def has_dice(self) -> bool:
        return self != self.unthrown()

    def is_secret(self, *, by_pcs: bool) -> bool:
        """Whether the roll is kept from the players. Unless the GM says which, only an NPC's is."""
        return not by_pcs if self.secret is None else self.secret

    def unthrown(self) -> "Approach":
        """A copy without any real dice."""
        return replace(
            self,
            given=(),
            named={},
            loose={},
            extra_faces={},
            edge_face=None,
            helpers=tuple(replace(helper, given=()) for helper in self.helpers),
            opponents=tuple(replace(opponent, given=()) for opponent in self.opponents),
        )

    def for_anyone(self) -> "Approach":
        """A copy for another roller: without this one's dice, helpers and conditional bonuses."""
        return replace(self, given=(), named={}, extra_faces={}, edge_face=None, helpers=(), when=())

    def of_the_task(self) -> "Approach":
        """Only what describes the task, for the next roller: none of the last one's dice, help, luck or opponents."""
        return Approach(self.target, self.shifts, task=self.task, secret=self.secret)
