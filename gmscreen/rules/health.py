"""A character's health, and what it does to rolls and speed."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.profile import Roles
from gmscreen.rules.record import Record, Small, Sum
from gmscreen.rules.sheet import Sheet

AilmentKind = Literal["disease", "injury", "poison", "damage"]
Life = Literal["up", "disabled", "dying", "stable", "dead"]
CONSCIOUS: tuple[Life, ...] = ("up", "disabled")

DAMAGE_TAKEN = "damage"
TEMPORARY = "temp-hp"
EXHAUSTION = "exhaustion"
FATIGUE = "fatigue"
NONLETHAL = "nonlethal"
PENDING_ADVANTAGE = "next-endurance"
WINDED = "winded"
FATIGUE_STEPS = ("", "fatigued", "exhausted")


class Symptom(Record, frozen=True):
    """What an ailment is like at one stage: a text, and a bonus or penalty on some skills or, with none, on all."""

    stage: Small
    text: str = ""
    value: Small = 0
    skills: tuple[str, ...] = ()


class RoadAilment(Record, frozen=True):
    """An ailment that a traveller may catch on this journey."""

    name: str
    kind: AilmentKind
    symptoms: tuple[Symptom, ...] = ()


class Ailment(Record, frozen=True):
    name: str
    kind: AilmentKind
    stage: Small
    target: Target
    treated: bool = False
    due: bool = False
    symptoms: tuple[Symptom, ...] = ()

    @property
    def symptom(self) -> Symptom | None:
        """The symptom of the present stage, if it has one."""
        return next((symptom for symptom in self.symptoms if symptom.stage == self.stage), None)


class Health(Record, frozen=True):
    """`counters` hold the fields that the rule set declares for itself, such as fatigue. One at 0 is left out."""

    ailments: tuple[Ailment, ...] = ()
    life: Life = "up"
    counters: Mapping[str, Sum] = {}

    @property
    def dying(self) -> bool:
        return self.life == "dying"

    def count(self, counter: str) -> int:
        return self.counters.get(counter, 0)

    def with_count(self, counter: str, value: int) -> "Health":
        counters = {**self.counters, counter: value}
        return replace(self, counters={name: held for name, held in sorted(counters.items()) if held})


class HealthRules:
    """What the counters mean. A rule set with other counters overrides what differs."""

    def __init__(self, roles: Roles) -> None:
        self._endurance = roles.endurance

    def modifiers(self, health: Health, ability: str | None) -> Iterator[Modifier]:
        """What fatigue or exhaustion adds to a roll with that key ability."""
        yield from ()

    def advantage(self, health: Health, skill: str) -> int:
        """The levels of advantage that are waiting for the next check of this skill."""
        if skill != self._endurance:
            return 0
        return health.count(PENDING_ADVANTAGE)

    def after_check(self, health: Health, skill: str) -> Health:
        if not self.advantage(health, skill):
            return health
        return health.with_count(PENDING_ADVANTAGE, 0)

    def with_count(self, health: Health, counter: str, value: int) -> Health:
        """Sets a counter and applies whatever follows, such as death by exhaustion."""
        return health.with_count(counter, value)

    def with_advantage(self, health: Health, levels: int) -> Health:
        pending = health.count(PENDING_ADVANTAGE) + levels
        return health.with_count(PENDING_ADVANTAGE, max(-limits.ADVANTAGE, min(limits.ADVANTAGE, pending)))

    def speed(self, sheet: Sheet, health: Health) -> float:
        speed = sheet.speed / 2 if self.weariness(health) == "exhausted" else sheet.speed
        return speed / 2 if health.life == "disabled" else speed

    def weariness(self, health: Health) -> str:
        """The level of fatigue or exhaustion in words, or an empty string."""
        return FATIGUE_STEPS[health.count(FATIGUE)]

    def worn(self, health: Health, damage: int) -> Health:
        """The health of a traveller who has failed against a hazard of the road."""
        fatigue = min(health.count(FATIGUE) + 1, len(FATIGUE_STEPS) - 1)
        nonlethal = min(health.count(NONLETHAL) + damage, limits.AMOUNT)
        return health.with_count(FATIGUE, fatigue).with_count(NONLETHAL, nonlethal)

    def rested(self, health: Health) -> Health:
        for counter in (FATIGUE, NONLETHAL, WINDED):
            health = health.with_count(counter, 0)
        return health

    def labels(self, health: Health) -> Iterator[str]:
        """Each counter that is set, in a word or two."""
        if pending := health.count(PENDING_ADVANTAGE):
            kind = "Adv." if pending > 0 else "Dis."
            levels = f" ×{abs(pending)}" if abs(pending) > 1 else ""
            yield f"{kind}{levels} next"
        if weariness := self.weariness(health):
            yield weariness.title()
        if nonlethal := health.count(NONLETHAL):
            yield f"{nonlethal} nonlethal"
        if health.count(WINDED):
            yield "Second Wind used"
