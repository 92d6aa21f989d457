"""What the rest of the product may ask of a rule set. Nothing above this package asks which one it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar

from gmscreen import names
from gmscreen.rules.attitude import AttitudeRules
from gmscreen.rules.book import Book
from gmscreen.rules.care import CareRules
from gmscreen.rules.check import Band, Modifier, Side, Target, add_up
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import ABILITIES, Bonus, Sheet, Training, covers, family
from gmscreen.rules.stealth import StealthRules
from gmscreen.rules.travel import TravelRules

CLASSIC_ABILITIES = ("Strength", "Agility", "Stamina", "Intellect", "Spirit", "Charisma")
GRADED_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
# Either set's word for an ability is understood in both.
ABILITY_WORDS = {
    word.lower(): ability
    for words in (ABILITIES, ("str", "agy", "sta", "int", "spt", "cha"), CLASSIC_ABILITIES, GRADED_ABILITIES)
    for word, ability in zip(words, ABILITIES, strict=True)
}
OPTIONS = {
    "advantage": "Advantage",
    "edge": "Edge",
    "take-10": "Taking 10",
    "take-20": "Taking 20",
    "aid": "Aid another",
    "impossible": "A practically impossible task",
}


class Skill(Record, frozen=True):
    name: str
    ability: str | None  # None for a skill that only a stat block knows
    group: str = ""
    trained_only: bool = False
    armor: int = 0
    retry: bool = True
    take_10: bool = True
    take_20: bool = False
    specialties: bool = False
    time: str = ""


class RuleSet(ABC):
    name: ClassVar[str]
    outcomes: ClassVar[tuple[str, ...]]  # worst first
    ability_names: ClassVar[Mapping[str, str]]
    ability_shorts: ClassVar[Mapping[str, str]]
    sheet_fields: ClassVar[tuple[str, ...]]
    passives: ClassVar[tuple[str, ...]]  # those the cast list shows; the first notices hidden things
    target_word: ClassVar[str]
    tie_steps: ClassVar[tuple[str, ...]]  # what each place of `rank` compares
    coin_on_tie: ClassVar[bool]

    skills: Mapping[str, Skill]
    rank_names: tuple[str, ...] = ()  # empty where ranks are counted
    races: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()
    other_skills: tuple[str, ...] = ()  # understood, but on no sheet until they are set
    stealth: StealthRules
    attitude: AttitudeRules
    travel: TravelRules
    care: CareRules | None = None
    questions: Mapping[str, tuple[str, ...]] = {}

    def __init__(self, book: Book) -> None:
        self.book = book
        self.title = self.name.title()
        self.abilities = {name: Skill(name, key, "Ability", take_20=True) for key, name in self.ability_names.items()}
        self.options = frozenset(option for option in book.names("allow") if book.switch("allow", option))

    def skill(self, name: str) -> Skill:
        return self.skills.get(name) or self.abilities.get(name) or self.skills.get(family(name)) or Skill(name, None)

    def skills_of(self, *sheets: Sheet) -> list[str]:
        """The rule set's skills, and any that these sheets add, in alphabetical order."""
        return sorted({*self.skills, *(skill for sheet in sheets for skill in sheet.skills)}, key=names.fold)

    def key_ability(self, sheet: Sheet, skill: str) -> str | None:
        return self.skill(skill).ability

    def breakdown(self, sheet: Sheet, skill: str, against: str = "") -> tuple[Modifier, ...]:
        """Every part of the sheet's total. `against` is the opposing skill, where that matters."""
        training = sheet.training(skill)
        if training.printed is not None:
            return (Modifier("printed total", training.printed),)
        ability = self.key_ability(sheet, skill)
        first = [Modifier(self.ability_shorts[ability], sheet.modifier(ability))] if ability else []
        rest = (*self._parts(sheet, skill, training, against), Modifier("other", training.other))
        return (*first, *(part for part in rest if part.value))

    def total(self, sheet: Sheet, skill: str) -> int:
        return add_up(self.breakdown(sheet, skill))

    def conditionals(self, sheet: Sheet, skill: str) -> tuple[Bonus, ...]:
        return tuple(bonus for bonus in sheet.conditionals if covers(bonus.skill, skill))

    def objections(self, sheet: Sheet, skill: str, target: Target | None, impossible: bool) -> Iterator[str]:
        """Why this sheet may not try, each to follow the character's name."""
        if self.skill(skill).trained_only and not self.trained(sheet, skill):
            yield f"is not trained in {skill}, which needs training."

    def with_race(self, sheet: Sheet, race: str) -> Sheet:
        return sheet

    def contest_skill(self, skill: str) -> str:
        """What usually opposes a skill."""
        return self.book.text("contest", skill) if skill in self.book.names("contest") else skill

    @abstractmethod
    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]: ...

    @abstractmethod
    def trained(self, sheet: Sheet, skill: str) -> bool: ...

    @abstractmethod
    def thresholds(self, target: Target) -> tuple[int, ...]:
        """Refuses a target of the other rule set."""

    @abstractmethod
    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]: ...

    @abstractmethod
    def describe(self, target: Target) -> str: ...

    @abstractmethod
    def target_at(self, place: int) -> Target:
        """The DC or level of that number."""

    @property
    @abstractmethod
    def scale(self) -> range:
        """The DCs or levels that charts run over."""

    def reach(self, lowest: int, highest: int) -> range:
        """The scale, stretched where it can be to take in totals from `lowest` to `highest`."""
        return self.scale

    @abstractmethod
    def presets(self) -> tuple[tuple[str, Target], ...]:
        """The targets that a list offers, each with a word or its numbers."""

    @abstractmethod
    def rank(self, side: Side) -> tuple[int, ...]:
        """In a contest the higher of these wins."""

    @abstractmethod
    def notices(self, passive: int, dc: int) -> bool: ...

    @abstractmethod
    def investigates(self, skill: str) -> bool: ...

    @abstractmethod
    def facts_dealt(self, outcome: str) -> tuple[int, int]:
        """How many true facts, and how many false."""

    @abstractmethod
    def consequence(self, skill: str, outcome: str) -> str:
        """What the rules make of a plain check's outcome, if anything."""
