"""Giving the skills of one game to a sheet of another, by the table of kin."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import names
from gmscreen.formatting import signed
from gmscreen.rules import kin
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet, Training, family


class Mapped(NamedTuple):
    sheet: Sheet
    notes: list[str]  # what was taken from what, and what has no kin


def is_save(name: str, rules: RuleSet) -> bool:
    return name in rules.saves or name.endswith(" save")


def with_kin(sheet: Sheet, rules: RuleSet, left_alone: Collection[str]) -> Mapped:
    """The sheet with each skill that the rules lack lent to its kin, unless the sheet has that too.

    The lender stays under its own name, so no printed total is lost.
    """
    lenders: dict[str, list[str]] = {}
    without_kin = []
    for skill in sheet.skills:
        if skill in left_alone or skill in (*rules.skills, *rules.other_skills):
            continue
        borrowers = _borrowers(skill, rules)
        if not borrowers and not kin.own(rules, skill):
            without_kin.append(skill)
        for borrower in borrowers:
            if borrower not in sheet.skills and not _rules_already_use(skill, borrower, rules):
                lenders.setdefault(borrower, []).append(skill)
    skills = dict(sheet.skills)
    conditionals = list(sheet.conditionals)
    taken = []
    for borrower, candidates in lenders.items():
        lender = _best(candidates, borrower, sheet, rules)
        skills[borrower] = sheet.skills[lender]
        conditionals += [replace(bonus, skill=borrower) for bonus in sheet.conditionals if bonus.skill == lender]
        others = [_with_total(other, sheet) for other in candidates if other != lender]
        passed_over = f" (not {names.either(others)})" if others else ""
        taken.append(f"{borrower} from {_with_total(lender, sheet)}{passed_over}")
    notes = []
    if taken:
        notes.append(f"{rules.title} takes {'; '.join(taken)}.")
    if without_kin:
        notes.append(f"{rules.title} has nothing like {names.either(without_kin)}. The name and the number are kept.")
    return Mapped(replace(sheet, skills=skills, conditionals=tuple(conditionals)), notes)


def _borrowers(skill: str, rules: RuleSet) -> list[str]:
    """The rule set's skills that stand for this one. A save stands only for a save."""
    exceptions = kin.importing()
    if family(skill) in exceptions.distant:
        return []
    found = [
        other
        for other in kin.kin_of(skill)
        if kin.own(rules, other) and other not in rules.abilities and is_save(other, rules) == is_save(skill, rules)
    ]
    return found if skill in exceptions.broad else found[:1]


def _rules_already_use(skill: str, borrower: str, rules: RuleSet) -> bool:
    """Whether the rules can roll the skill already, as they may roll Spot and Listen on a printed Perception."""
    with_skill = Sheet(skills={skill: Training(printed=1)})
    return rules.breakdown(with_skill, borrower) != rules.breakdown(Sheet(), borrower)


def _best(candidates: list[str], borrower: str, sheet: Sheet, rules: RuleSet) -> str:
    """The highest of the closest kin. Spot is closer to Perception than Search is, as it names it first."""
    closest = [skill for skill in candidates if kin.kin_of(skill)[0] == borrower]
    return max(closest or candidates, key=lambda skill: rules.total(sheet, skill))


def _with_total(skill: str, sheet: Sheet) -> str:
    printed = sheet.training(skill).printed
    return skill if printed is None else f"{skill} {signed(printed)}"
