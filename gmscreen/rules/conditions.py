"""Conditions, as a rule set's table gives them (F9)."""

from gmscreen.rules.book import Book
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Bonus, covers

ATTACK = "Attack"  # the name of an attack roll, where a skill's would stand
DEFENCE = "Defence"  # and of what it must meet


class Condition(Record, frozen=True):
    name: str
    checks: int = 0
    saves: int = 0
    attacks: int = 0
    others: tuple[Bonus, ...] = ()  # on one skill, on all of one ability, or on Defence
    speed: float = 1  # the share that is left
    acts: bool = True
    sees: bool = True
    hears: bool = True
    text: str = ""
    leanings: tuple[Bonus, ...] = ()  # advantage, or below 0 disadvantage: on one skill, on Checks, or on Defence

    def advantage(self, skill: str, *, is_save: bool) -> list[int]:
        is_check = not is_save and skill not in (ATTACK, DEFENCE)
        return [each.value for each in self.leanings if each.skill == skill or (is_check and each.skill == "Checks")]

    def bonus(self, skill: str, ability: str, *, is_save: bool) -> int:
        """`ability` is the name of the skill's key ability."""
        named = sum(other.value for other in self.others if covers(other.skill, skill) or other.skill == ability)
        if skill == DEFENCE:
            return named
        if skill == ATTACK:
            return named + self.attacks
        return named + (self.saves if is_save else self.checks)


def read_conditions(book: Book) -> dict[str, Condition]:
    """By their names, in lower case."""
    conditions = {}
    for name in book.names("condition"):
        checks, saves, attacks, others, speed, acts, sees, hears, text, *leanings = book.cells("condition", name)
        conditions[name.lower()] = Condition(
            name.capitalize(),
            int(checks),
            int(saves),
            int(attacks),
            tuple(read_bonuses(str(others))),
            float(speed),
            bool(acts),
            bool(sees),
            bool(hears),
            str(text),
            tuple(bonus for cell in leanings for bonus in read_bonuses(str(cell))),
        )
    return conditions
