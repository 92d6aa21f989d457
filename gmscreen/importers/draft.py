"""One character while it is being read. Every layout fills one, so names and numbers are checked in one place."""

from typing import Any

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.importers.reading import Plain, Reading, quoted
from gmscreen.importers.skill_names import renamed, spelled
from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES, Bonus, Sheet, Training

SIZES = ("Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal")
_LOWEST = {"quest": -limits.NUMBER, "fortitude": -limits.NUMBER, "acp": 0, "speed": 0}
_WARNINGS_EACH = 30


def _clean(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[: limits.NAME]).split())


class Draft:
    def __init__(self, name: str, rules: RuleSet, pc: bool | None = None) -> None:
        self.rules, self.pc = rules, pc
        self.name = _clean(name)
        self.abilities: dict[str, int | None] = {}
        self.skills: dict[str, Training] = {}
        self.conditionals: list[Bonus] = []
        self.fields: dict[str, Any] = {}
        self.gives: set[str] = set()
        self.warnings: list[str] = []
        if not names.fold(self.name):
            self.name = "Unnamed"
            self.warn("no name was found.")
        elif len(name) > limits.NAME:
            self.warn(f"the name was cut to {limits.NAME} characters.")

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def unread(self, what: str, text: object) -> None:
        self.warn(f"could not read {what} {quoted(text)}, so it is left out.")

    def fits(self, what: str, value: float, low: int = -limits.NUMBER) -> bool:
        if not low <= value <= limits.NUMBER:
            self.warn(f"{what} is left out: it must be from {low} to {limits.NUMBER}, not {quoted(value)}.")
        return low <= value <= limits.NUMBER

    def score(self, ability: str, score: int | None) -> None:
        if score is None or self.fits(self.rules.ability_shorts[ability], score, 0):
            self.abilities[ability] = score

    def number(self, field: str, value: int) -> None:
        if self.fits(field.title(), value, _LOWEST[field]):
            self.fields[field] = value

    def skill_name(self, name: str) -> str:
        return spelled(_clean(name), self.rules)

    def train(self, name: str, training: Training) -> None:
        skill = self.skill_name(name)
        numbers = (training.printed or 0, training.other, training.passive)
        if not names.fold(skill):
            self.unread("the skill", name)
        elif skill in self.skills:
            first, second = self.skills[skill].printed, training.printed
            if first is not None and second is not None and first != second:
                self.warn(f"{skill} is given as both {signed(first)} and {signed(second)}. The first is kept.")
        elif all(self.fits(skill, number) for number in numbers) and self.fits(skill, training.ranks or 0, 0):
            limits.at_most("skills on one character", len(self.skills) + 1, limits.IMPORT_SKILLS)
            self.skills[skill] = training

    def total(self, name: str, total: int | None, ranks: float | None = None) -> None:
        """A skill from a game that counts ranks. Where ranks are words, only the lack of any carries over."""
        if not self.rules.rank_names:
            self.train(name, Training(ranks=ranks, printed=total))
        elif total is None:
            self.warn(f"{quoted(name)} has ranks but no total, so it is left out.")
        else:
            self.train(name, Training(rank=self.rules.rank_names[0] if ranks == 0 else None, printed=total))

    def bonus(self, name: str, value: int, when: str) -> None:
        skill = self.skill_name(name)
        if self.fits(f"A bonus to {skill}", value):
            self.conditionals.append(Bonus(skill, value, _clean(when)))

    def expect_scores(self) -> None:
        if missing := [self.rules.ability_shorts[key] for key in ABILITIES if key not in self.abilities]:
            self.warn(f"no score was found for {names.listed(missing)}. An unset score counts as 10.")

    def arrival(self) -> ImportedCharacter:
        def own(skill: str) -> str:
            # With both Nature and Survival on the page, each keeps its name and its total.
            other = renamed(skill, self.rules)
            return skill if other in self.skills else other

        sheet = Sheet(
            abilities={key: self.abilities[key] for key in ABILITIES if key in self.abilities},
            skills={own(skill): training for skill, training in self.skills.items()},
            conditionals=tuple(replace(bonus, skill=own(bonus.skill)) for bonus in self.conditionals),
            **self.fields,
        )
        return ImportedCharacter(self.name, sheet, self.pc, frozenset((*map(own, self.gives), *self.fields)))


def check_count(characters: int) -> None:
    limits.at_most("characters in one import", characters, limits.CAST)


def finish(drafts: list[Draft], warnings: list[str], plain: Plain | None = None) -> Reading:
    """Refuses a reading with nobody in it, giving the warnings as the cause."""
    if not drafts:
        raise Refusal(" ".join(["No character could be read.", *warnings[:3]]))
    _number_namesakes(drafts)
    for draft in drafts:
        warnings += (f"{draft.name}: {text}" for text in draft.warnings[:_WARNINGS_EACH])
        if len(draft.warnings) > _WARNINGS_EACH:
            warnings.append(f"{draft.name}: {len(draft.warnings) - _WARNINGS_EACH:,} more things were not read.")
    return Reading(tuple(draft.arrival() for draft in drafts), tuple(warnings), plain)


def _number_namesakes(drafts: list[Draft]) -> None:
    """A name is how an import finds whom to update, so the second of two would replace the first."""
    taken = {names.fold(draft.name) for draft in drafts}
    last: dict[str, int] = {}
    for draft in drafts:
        key, stem = names.fold(draft.name), draft.name[: limits.NAME - 6]
        if key not in last:
            last[key] = 1
            continue
        draft.warn(f"numbered, because {quoted(draft.name)} comes more than once.")
        while names.fold(draft.name) in taken:
            last[key] += 1
            draft.name = f"{stem} {last[key]}"
        taken.add(names.fold(draft.name))
