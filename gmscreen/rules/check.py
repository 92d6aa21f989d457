"""The neutral check that both rule sets build, and the one way it resolves, for rolls and odds alike."""

from collections.abc import Iterable, Mapping

from gmscreen.rules.record import Record

D20 = 20
FAILURE = "failure"
WIN, LOSE = "win", "lose"


class Modifier(Record, frozen=True):
    label: str
    value: int


class Target(Record, frozen=True):
    """A Graded level, or the DCs themselves: one in Classic, three in Graded. `shifts` are the task's conditions."""

    level: int | None = None
    dcs: tuple[int, ...] = ()
    shifts: tuple[Modifier, ...] = ()

    @property
    def place(self) -> int | None:
        """Where it stands on the scale. Three thresholds of the GM's own stand nowhere."""
        return self.dcs[0] if len(self.dcs) == 1 else self.level


class Band(Record, frozen=True):
    outcome: str
    lowest: int


class Side(Record, frozen=True):
    """All that a contest may ask of one side."""

    total: int
    modifier: int
    score: int


class Check(Record, frozen=True):
    """`sheet` is what a player adds herself; `moment` is what the GM holds, and counts on a called total too."""

    skill: str
    sheet: tuple[Modifier, ...] = ()
    moment: tuple[Modifier, ...] = ()
    bands: tuple[Band, ...] = ()
    floor: str = FAILURE
    target: str = ""
    advantage: int = 0
    edge: int = 0  # the sides of the extra die
    take: int | None = None
    lift: int = 0  # grades added by help
    score: int = 10
    facing: Mapping[str, int] = {}  # how the sheet's total differs against an opposing skill

    @property
    def dice(self) -> int:
        return 0 if self.take is not None else 1 + abs(self.advantage)

    @property
    def modifier(self) -> int:
        return add_up(self.sheet) + add_up(self.moment)

    def kept(self, faces: Iterable[int]) -> int:
        if self.take is not None:
            return self.take
        return min(faces) if self.advantage < 0 else max(faces)

    def outcome(self, total: int, *, helped: bool = True) -> str:
        """The best band that the total meets."""
        reached = 0
        for place, band in enumerate(self.bands, 1):
            if total >= band.lowest:
                reached = place
        if helped and self.lift:
            reached = min(reached + self.lift, len(self.bands))
        return self.bands[reached - 1].outcome if reached else self.floor

    def side(self, total: int, against: str) -> Side:
        shift = self.facing.get(against, 0)
        return Side(total + shift, self.modifier + shift, self.score)


def add_up(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def succeeded(outcome: str) -> bool:
    return outcome not in (FAILURE, LOSE)
