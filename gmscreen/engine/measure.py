"""What a question of odds asks. Each request that rolls names its measure, and `gmscreen.odds` works it out."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from gmscreen.model.campaign import Campaign
from gmscreen.rules.dice import Expression
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Record

if TYPE_CHECKING:
    from gmscreen.engine.rolling import Rolling


class Grade(Record, frozen=True):
    """How one roll comes out. `won` and `lost` are a contest's outcomes in the feature's own words."""

    won: Outcome
    lost: Outcome
    event: str


class Settled(Record, frozen=True):
    """There is nothing to roll."""

    subject: str
    outcomes: tuple[Outcome, ...]
    outcome: Outcome
    event: str


class Known(Record, frozen=True):
    """The request has worked its own chances out, the worst outcome first."""

    subject: str
    chances: Mapping[Outcome, Fraction]
    event: str
    damage: Fraction | None = None  # the mean, to its one victim
    drops: Fraction | None = None  # the chance that it brings that victim down
    dies: Fraction | None = None  # the chance that it kills a victim who is down already
    counts_failures: bool = False  # Its outcomes are how many fail, and `event` is that anyone does, as for `Failing`.


class Successes(Record, frozen=True):
    """How many checks succeed. The row ends early where the rules forbid another try, or with `until_failure`."""

    times: int
    until_failure: bool = False
    enough: int | None = None  # the successes that a group needs, if not all


class Anyone(Record, frozen=True):
    """Whether any check succeeds, trying until one does."""

    times: int
    nobody: Outcome
    somebody: Outcome
    event: str


class Ending(Record, frozen=True):
    """How things stand after some rolls. `roll` gives the next, or None if it is over."""

    subject: str
    outcomes: tuple[Outcome, ...]  # worst first
    event: str
    most_rolls: int
    roll: Callable[[Campaign], "Rolling | None"]
    read: Callable[[Campaign], Outcome]
    meaning: str = ""  # what the outcomes are of, where their names do not say


class Failing(Record, frozen=True):
    """How many rollers fail at least once, if `roll` is made so many times."""

    subject: str
    times: int
    roll: "Rolling"


class Total(Record, frozen=True):
    """The total of free dice."""

    dice: Expression
    times: int
    secret: bool


Measure = Grade | Settled | Known | Successes | Anyone | Ending | Failing | Total


def is_of_failing(measure: Measure) -> bool:
    """Whether the headline of its odds is the chance that someone fails."""
    return isinstance(measure, Failing) or (isinstance(measure, Known) and measure.counts_failures)
