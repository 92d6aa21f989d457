"""What each condition does, as read from a rule set's table."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.rules.book import Book, Row
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.check import RollKind
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Bonus, covers

# Rolls that are no skill, under the names that stand where a skill's would.
ATTACK = "Attack"
INITIATIVE = "Initiative"

# What else a condition's bonus or advantage may name.
DEFENCE = "Defence"
ATTACK_ON_OTHERS = "Attack on others"  # on anyone but whoever caused the condition
OPENING = "Opening"  # a penalty to defence that does not stack with other openings
DAMAGE_DEALT = "Damage dealt"
DAMAGE_RECEIVED = "Damage taken"
TOP_SPEED = "Top speed"
MISS_CHANCE = "Miss chance"  # the percentage of the bearer's hits that miss after all
CONCEALMENT = "Concealment"  # the same, of hits on the bearer

PRONE = "prone"
UNCONSCIOUS = "unconscious"


class Trait(StrEnum):
    """What a condition does that is not a number. The values are typed in the table, and saved with house rules."""

    FEAR = "fear"  # of several such conditions, only the worst penalty counts
    NO_AGILITY_BONUS = "no Agility bonus to AC"
    NO_AGILITY_BONUS_OUTSIDE = "no Agility bonus to AC against others"
    ZERO_AGILITY_TO_AC = "Agility 0 to AC"
    ZERO_AGILITY = "Agility 0"
    ZERO_STRENGTH = "Strength 0"
    UNSEEN = "unseen"  # against a target that can see: the attack bonus counts, and its Agility bonus does not
    CANNOT_ATTACK = "cannot attack"
    SPARES_SOURCE = "cannot attack its source"
    HEEDS_SOURCE = "its source has advantage in talk"
    NEEDS_SOURCE = "ends when its source cannot act"
    STAYS_PRONE = "prone afterwards"
    DEALS_HALF = "deals half damage"
    TAKES_HALF = "takes half damage"
    POISON_PROOF = "cannot be poisoned"


def by_range(name: str, ranged: bool) -> str:
    """The name of a bonus that counts only in melee or only at range, such as "Melee defence"."""
    return f"{'Ranged' if ranged else 'Melee'} {name.lower()}"


class Condition(Record, frozen=True):
    name: str
    checks: int = 0
    saves: int = 0
    attacks: int = 0
    others: tuple[Bonus, ...] = ()  # on a skill, on an ability, or on one of the names above
    speed: float = 1  # the share that is left
    acts: bool = True
    sees: bool = True
    hears: bool = True
    text: str = ""
    advantages: tuple[Bonus, ...] = ()  # below 0 is disadvantage; "Checks" stands for every check
    includes: tuple[str, ...] = ()  # the keys of other conditions
    fails: tuple[str, ...] = ()  # the skills and saves that fail whatever the die shows
    traits: frozenset[Trait] = frozenset()

    def amount(self, *named: str) -> int:
        """The sum of its bonuses that have one of these names."""
        return sum(bonus.value for bonus in self.others if bonus.skill in named)

    def advantage(self, skill: str, *, is_save: bool, ranged: bool = False) -> list[int]:
        """Its sources of advantage and disadvantage on a roll, or on the bearer's defence."""
        named = [skill]
        if skill in (ATTACK, DEFENCE):
            named.append(by_range(skill, ranged))
        elif not is_save and skill != ATTACK_ON_OTHERS:
            named.append("Checks")
        return [each.value for each in self.advantages if each.skill in named]

    def bonus(self, skill: str, ability: str, kind: RollKind, *, ranged: bool = False) -> int:
        """What it adds to a roll. `ability` is the name of the skill's key ability, if it has one."""
        total = sum(other.value for other in self.others if covers(other.skill, skill) or other.skill == ability)
        if kind == "attacks":
            return total + self.attacks + self.amount(by_range(ATTACK, ranged))
        if kind == "saves":
            return total + self.saves
        is_skill = skill != ability
        return total + self.checks + (self.amount(f"{ability} skills") if is_skill else 0)


def has_trait(conditions: Iterable[Condition], *traits: Trait) -> bool:
    return any(not condition.traits.isdisjoint(traits) for condition in conditions)


def total_of(conditions: Iterable[Condition], *named: str) -> int:
    return sum(condition.amount(*named) for condition in conditions)


def with_included(table: Mapping[str, Condition], held: Iterable[Condition]) -> list[Condition]:
    """These conditions and all that they include, each once."""
    found = list(held)
    for condition in found:  # the list grows as it is read
        for key in condition.includes:
            if table[key] not in found:
                found.append(table[key])
    return found


def defence_bonus(conditions: Sequence[Condition], ranged: bool) -> int:
    """What conditions add to every defence, apart from what they do to Agility."""
    openings = (condition.amount(OPENING, by_range(OPENING, ranged)) for condition in conditions)
    return total_of(conditions, DEFENCE, by_range(DEFENCE, ranged)) + min(openings, default=0)


def read_conditions(book: Book) -> dict[str, Condition]:
    """The rule set's conditions, by their names in lower case."""
    keys = [name.lower() for name in book.names("condition")]
    return {row.name.lower(): _read(row, keys) for row in book.tables["condition"].rows.values()}


def _read(row: Row, keys: Sequence[str]) -> Condition:
    cells = {column.name: cell for column, cell in zip(row.columns, row.cells, strict=True)}
    conditions = [(key, key) for key in keys]
    traits = [(trait.value, trait) for trait in Trait]
    try:
        includes = tuple(names.pick(word, conditions, "condition") for word in _listed(str(cells["includes"])))
        own_traits = frozenset(names.pick(word, traits, "trait") for word in _listed(str(cells["traits"])))
    except Refusal as refusal:
        raise Refusal(f"{row.key}: {refusal}") from None
    return Condition(
        row.name.capitalize(),
        checks=int(cells["checks"]),
        saves=int(cells["saves"]),
        attacks=int(cells["attacks"]),
        others=read_bonuses(str(cells["others"])),
        speed=float(cells["speed"]),
        acts=bool(cells["acts"]),
        sees=bool(cells["sees"]),
        hears=bool(cells["hears"]),
        text=str(cells["about"]),
        advantages=read_bonuses(str(cells.get("advantage", ""))),
        includes=includes,
        fails=tuple(_listed(str(cells["fails"]))),
        traits=own_traits,
    )


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]
