"""What is written on a character sheet, under either rule set."""

from collections.abc import Mapping

from gmscreen.rules.record import Record

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


class Training(Record, frozen=True):
    """One skill on a sheet. Classic counts `ranks`; Graded names a `rank`. None is not known."""

    ranks: float | None = None
    rank: str | None = None
    printed: int | None = None
    other: int = 0
    passive: int = 0


class Bonus(Record, frozen=True):
    """A bonus to a skill. One with a `when` is offered as a toggle on the roll."""

    skill: str
    value: int
    when: str = ""


class Sheet(Record, frozen=True):
    abilities: Mapping[str, int | None] = {}
    skills: Mapping[str, Training] = {}
    conditionals: tuple[Bonus, ...] = ()
    quest: int = 0
    acp: int = 0
    race: str = ""
    size: str = "Medium"
    speed: int = 30
    fortitude: int | None = None

    def score(self, ability: str) -> int | None:
        return self.abilities.get(ability, 10)

    def modifier(self, ability: str) -> int:
        score = self.score(ability)
        return 0 if score is None else (score - 10) // 2

    def training(self, skill: str) -> Training:
        return self.skills.get(skill, _UNTRAINED)


_UNTRAINED = Training()


def family(skill: str) -> str:
    """Knowledge, for Knowledge (arcana)."""
    return skill.partition(" (")[0]


def covers(named: str, skill: str) -> bool:
    """Whatever names Craft applies to every craft."""
    return named in (skill, family(skill))
