"""What is written on a character sheet."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.rules.record import Record, Small, Sum

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


class Training(Record, frozen=True):
    """One skill on a sheet. A rule set either counts `ranks` or names a `rank`. None is not known."""

    ranks: Annotated[float, msgspec.Meta(ge=0, le=limits.NUMBER)] | None = None
    rank: str | None = None
    printed: Small | None = None
    other: Small = 0
    passive: Small = 0


_UNTRAINED = Training()


class Bonus(Record, frozen=True):
    """A bonus to a skill. One with a `when` is offered as a toggle on the roll."""

    skill: str
    value: Small
    when: str = ""


class Sheet(Record, frozen=True):
    """`traits` hold the fields that the rule set declares for itself, such as an armor check penalty."""

    abilities: Mapping[str, Small | None] = {}
    skills: Mapping[str, Training] = {}
    conditionals: tuple[Bonus, ...] = ()
    size: str = "Medium"
    speed: Annotated[int, msgspec.Meta(ge=0, le=limits.AMOUNT)] = 30
    traits: Mapping[str, Sum | str] = {}

    def score(self, ability: str) -> int | None:
        return self.abilities.get(ability, 10)

    def modifier(self, ability: str) -> int:
        score = self.score(ability)
        if score is None:
            return 0
        return (score - 10) // 2

    def training(self, skill: str) -> Training:
        return self.skills.get(skill, _UNTRAINED)

    def number(self, trait: str) -> int | None:
        value = self.traits.get(trait)
        return value if isinstance(value, int) else None

    def word(self, trait: str) -> str:
        return str(self.traits.get(trait, ""))

    def with_trait(self, trait: str, value: int | str | None) -> "Sheet":
        """Sets one of the rule set's own fields. None or an empty word removes it."""
        traits = {name: held for name, held in self.traits.items() if name != trait}
        if value is not None and value != "":
            traits[trait] = value
        return replace(self, traits=traits)


def family(skill: str) -> str:
    """Knowledge, for Knowledge (arcana)."""
    return skill.partition(" (")[0]


def covers(named: str, skill: str) -> bool:
    """Whether a rule that names one skill applies to another: whatever names Craft applies to every craft."""
    return named in (skill, family(skill))
