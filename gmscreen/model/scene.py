"""A scene, and all that can be prepared in it."""

from collections.abc import Mapping

from gmscreen.model.character import Effect
from gmscreen.rules.check import Target
from gmscreen.rules.record import Record


class Concealed(Record, frozen=True):
    name: str
    dc: int


class Challenge(Record, frozen=True):
    name: str
    needs: int
    target: Target
    shared: bool = False
    skills: tuple[str, ...] = ()  # those the GM expects; any may be tried
    successes: int = 0
    failures: Mapping[int, int] = {}

    def failures_of(self, who: int) -> int:
        return sum(self.failures.values()) if self.shared else self.failures.get(who, 0)

    def state(self, who: int, most_failures: int) -> str:
        if self.successes >= self.needs:
            return "won"
        return "lost" if self.failures_of(who) >= most_failures else "open"


class Fact(Record, frozen=True):
    text: str  # empty for a blank that the GM has still to fill
    true: bool
    dealt: bool = False


class Finding(Record, frozen=True):
    """What one investigation told the party, in the order they heard it."""

    who: str
    source: str
    clock: int
    facts: tuple[Fact, ...]
    told: bool = True  # False if even the texts are kept from the players


class Topic(Record, frozen=True):
    name: str
    facts: tuple[Fact, ...] = ()
    findings: tuple[Finding, ...] = ()


class Prepared(Record, frozen=True):
    name: str
    skills: tuple[str, ...]
    target: Target | None = None
    texts: Mapping[str, str] = {}  # by outcome
    secret: bool = False


class Route(Record, frozen=True):
    """A journey that begins when its scene first goes live."""

    name: str
    miles: float
    terrain: str = "open"
    weather: str = "fair"
    map: bool = True
    begun: bool = False


class Scene(Record, frozen=True):
    id: int
    name: str
    target: Target
    threat: bool = False
    cast: tuple[int, ...] = ()
    notes: str = ""
    read_aloud: str = ""
    concealed: tuple[Concealed, ...] = ()
    effects: tuple[Effect, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    topics: tuple[Topic, ...] = ()
    prepared: tuple[Prepared, ...] = ()
    route: Route | None = None
