"""The check that every rule set builds, and the one way that it is graded, for rolls and odds alike."""

from collections.abc import Iterable, Mapping
from typing import Literal

from gmscreen import limits
from gmscreen.rules.outcome import FAILURE, Outcome
from gmscreen.rules.record import Record, Sum

D20 = 20
RollKind = Literal["checks", "saves", "attacks"]


class Modifier(Record, frozen=True):
    label: str
    value: Sum


class ExtraDice(Record, frozen=True):
    """Dice beside the d20, such as the 1d4 of a blessing. A `sign` of -1 takes them off the total."""

    count: int
    sides: int
    sign: int = 1
    label: str = ""

    @property
    def name(self) -> str:
        return self.label or f"{self.count}d{self.sides}"


class Target(Record, frozen=True):
    """What a check is rolled against: a level, or the DCs themselves. `shifts` are the task's conditions."""

    level: int | None = None
    dcs: tuple[int, ...] = ()
    shifts: tuple[Modifier, ...] = ()

    @property
    def place(self) -> int | None:
        """Where it stands on the rule set's scale. Three thresholds of the GM's own stand nowhere."""
        if len(self.dcs) == 1:
            return self.dcs[0]
        return self.level


class Band(Record, frozen=True):
    """An outcome, and the lowest total that earns it."""

    outcome: Outcome
    lowest: int


class Side(Record, frozen=True):
    """All that a contest may ask of one side."""

    total: Sum
    modifier: Sum
    score: Sum
    decided: int = 0  # 1 if it wins whatever the totals are, as on a save's natural 20, and -1 if it loses

    @property
    def standing(self) -> int:
        """The total to compare: out of any other's reach, if the contest is already decided."""
        return self.total + self.decided * 4 * limits.SUM


class Check(Record, frozen=True):
    """One character's roll, with everything known but the dice."""

    skill: str
    sheet: tuple[Modifier, ...] = ()  # what a player adds from the character sheet
    situation: tuple[Modifier, ...] = ()  # what the GM holds, which counts on a called total too
    bands: tuple[Band, ...] = ()  # worst first
    floor: Outcome = FAILURE  # the outcome under the first band
    target: str = ""
    advantage: int = 0
    edge: int = 0  # the sides of the Edge die, if there is one
    extras: tuple[ExtraDice, ...] = ()
    take: int | None = None
    lift: int = 0  # grades added by help
    score: int = 10
    facing: Mapping[str, int] = {}  # how the sheet's total differs against an opposing skill
    naturals_decide: bool = False  # a natural 1 fails and a natural 20 succeeds
    die: int = D20  # its sides
    least_die: int = 1  # what a lower die counts as
    natural_outcomes: Mapping[int, Outcome] = {}  # by face, where a natural 1 or 20 has an outcome of its own
    fails_because: str = ""  # the condition that makes it fail whatever the die shows
    miss_chance: int = 0  # the percentage of an attack's hits that miss after all

    @property
    def dice(self) -> int:
        """How many d20s are thrown."""
        if self.take is not None:
            return 0
        return 1 + abs(self.advantage)

    @property
    def modifier(self) -> int:
        return add_up(self.sheet) + add_up(self.situation)

    def kept(self, faces: Iterable[int]) -> int:
        """The die that counts, or the number that is taken."""
        if self.take is not None:
            return self.take
        if self.advantage < 0:
            return max(self.least_die, min(faces))
        return max(self.least_die, *faces)

    def grade(self, total: int, natural: int | None = None) -> Outcome:
        """The best band that the total meets. `natural` is the face of the die that counted, if one was thrown."""
        if self.fails_because:
            return self.floor
        if natural is not None and natural in self.natural_outcomes:
            return self.natural_outcomes[natural]
        reached = 0
        for band in self.bands:
            if total >= band.lowest:
                reached += 1
        if self.naturals_decide and natural == 1:
            reached = 0
        elif self.naturals_decide and natural == D20:
            reached = max(reached, min(1, len(self.bands)))
        if self.lift:
            reached = min(reached + self.lift, len(self.bands))
        if reached == 0:
            return self.floor
        return self.bands[reached - 1].outcome

    def gain_over(self, opponent: int) -> int:
        """What the total gains against that one opponent."""
        return 0

    def side(self, total: int, against: str, opponent: int = 0) -> Side:
        return self.sides([total], against, opponent)[0]

    def sides(self, totals: Iterable[int], against: str, opponent: int = 0) -> list[Side]:
        """Each total as it stands in a contest against that skill."""
        shift = self.facing.get(against, 0)
        modifier = self.modifier + shift
        if not self.naturals_decide and not self.fails_because:
            return [Side(total + shift, modifier, self.score) for total in totals]
        return [Side(total + shift, modifier, self.score, self.decides(self.natural_of(total))) for total in totals]

    def decides(self, natural: int | None) -> int:
        """1 if this face wins a contest outright, -1 if it loses outright, and otherwise 0."""
        if self.fails_because or (self.naturals_decide and natural == 1):
            return -1
        return int(self.naturals_decide and natural == D20)

    def natural_of(self, total: int) -> int | None:
        """The face that gave a total, if no other die is in it."""
        if self.extras or self.edge or not self.dice:
            return None
        return total - self.modifier


def add_up(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.value
    return total
