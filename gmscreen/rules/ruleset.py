"""What the rest of the product may ask of a rule set. Nothing above this package asks which one it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.rules.book import Book
from gmscreen.rules.care import CareRules
from gmscreen.rules.check import Band, Modifier, RollKind, Side, Target, add_up
from gmscreen.rules.conditions import ATTACK, INITIATIVE, read_conditions
from gmscreen.rules.damage import DamageTrait
from gmscreen.rules.encounters import BookMeasure, Foe
from gmscreen.rules.health import HealthRules
from gmscreen.rules.life import DEATH_SAVE, LifeRules
from gmscreen.rules.numbers import read_numbers
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.profile import profile
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Bonus, Sheet, Training, covers, family
from gmscreen.rules.stealth import StealthRules
from gmscreen.rules.talk import TalkRules
from gmscreen.rules.travel import TravelRules

# The save of each ability, in a game that has one for each.
ABILITY_SAVES = {
    "str": "Strength save",
    "dex": "Dexterity save",
    "con": "Constitution save",
    "int": "Intelligence save",
    "wis": "Wisdom save",
    "cha": "Charisma save",
}
# Any rule set's word for an ability is understood in all of them.
PRINTED_TOTAL = "printed total"
ABILITY_WORDS = {
    word: ability
    for ability, words in {
        "str": ("str", "strength"),
        "dex": ("dex", "agy", "agility", "dexterity"),
        "con": ("con", "sta", "stamina", "constitution"),
        "int": ("int", "intellect", "intelligence"),
        "wis": ("wis", "spt", "spirit", "wisdom"),
        "cha": ("cha", "charisma"),
    }.items()
    for word in words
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
    """Anything that can be rolled: a skill, an ability or a save."""

    name: str
    ability: str | None  # None for a skill that only a stat block knows
    group: str = ""
    trained_only: bool = False
    armor: int = 0  # how many times the armor check penalty counts
    retry: bool = True
    take_10: bool = True
    take_20: bool = False
    specialties: bool = False
    time: str = ""
    naturals_decide: bool = False
    usual_dc: int | None = None  # in place of the scene’s target


class Questions(Record, frozen=True):
    """The set questions of one skill. Each PC may roll for one of them in a `period`."""

    texts: tuple[str, ...]
    period: str


class FactsEarned(Record, frozen=True):
    true: int
    false: int = 0


class RuleSet(ABC):
    name: ClassVar[str]
    outcomes: ClassVar[tuple[Outcome, ...]]  # of a check, worst first
    target_word: ClassVar[str]  # what the scale is called
    target_prefix: ClassVar[str]  # and how a place on it is typed
    tie_steps: ClassVar[tuple[str, ...]]  # what each place of `rank` compares
    coin_on_tie: ClassVar[bool]
    bundle: ClassVar[str] = ""  # names the creatures and spells that come with it
    defences: ClassVar[Mapping[str, str]] = {"AC": "armor"}  # what an attack may meet, and the sheet's field for it
    has_surprise_round: ClassVar[bool] = True  # or else the surprised roll initiative with disadvantage
    critical_dice: ClassVar[int] = 1  # how many times a natural 20 rolls its damage dice
    critical_multiplier: ClassVar[int] = 1  # of the damage of a confirmed critical, unless a block prints another
    critical_against: ClassVar[tuple[str, ...]] = ()  # the conditions in which any hit from within 5 ft is a critical
    critical_is_maximum: ClassVar[bool] = False  # A critical deals the most that its dice can.
    miss_spares_minions: ClassVar[bool] = False  # even a miss that deals half damage to others
    least_damage: ClassVar[int] = 0  # of a hit, however low its dice
    evasion_halves_failure: ClassVar[bool] = False
    evasion_lost_when: ClassVar[tuple[str, ...]] = ("helpless", "paralyzed", "unconscious")
    agility_in_armor: ClassVar[bool] = False  # whatever changes Agility changes AC too
    help_is_advantage: ClassVar[bool] = False  # or else each helper rolls for a bonus

    skills: Mapping[str, Skill]
    aliases: Mapping[str, str] = {}  # other words that may be typed for a skill
    group_rule: Literal["half"] | None = None  # how a group is judged unless the GM says; None is each alone
    passive_advantage = 0  # what lasting advantage adds to a passive
    ranks: Mapping[str, int] = {}  # what each named rank is worth; empty where ranks are counted
    races: tuple[str, ...] = ()
    sizes: tuple[str, ...] = ()
    other_skills: tuple[str, ...] = ()  # understood, but on no sheet until they are set
    impossible_penalty = 0
    downtime_hours: int | None = None  # that an investigation takes; None leaves it to the skill
    questions: Mapping[str, Questions] = {}  # by skill
    detections: Mapping[str, str] = {}  # what detecting magic reveals, by outcome

    stealth: StealthRules
    talk: TalkRules
    travel: TravelRules
    life: LifeRules
    care: CareRules | None = None

    def __init__(self, book: Book) -> None:
        self._profile = profile(self.name)
        self.book = book
        self.title = self.name.title()
        self.roles = self._profile.roles
        self.lesser_actions = self._profile.lesser_actions
        self.fields = self._profile.fields
        self.passives = self.roles.passives
        self.numbers = read_numbers(book)
        self.conditions = read_conditions(book)
        self.health = HealthRules(self.roles)
        self.ability_names = {key: name for key, (name, _) in self._profile.abilities.items()}
        self.ability_shorts = {key: short for key, (_, short) in self._profile.abilities.items()}
        self.abilities = {name: Skill(name, key, "Ability", take_20=True) for key, name in self.ability_names.items()}
        self.options = frozenset(option for option in book.names("allow") if book.switch("allow", option))

    @property
    def rank_names(self) -> tuple[str, ...]:
        return tuple(self.ranks)

    @property
    def saves(self) -> tuple[str, ...]:
        return tuple(name for name in self.other_skills if self.skill(name).group == "Save")

    @property
    def sheet_fields(self) -> tuple[str, ...]:
        """What a sheet has beside its scores and skills."""
        own = [name for name, field in self.fields.items() if field.part == "sheet"]
        return (*own, "size", "speed") if self.sizes else (*own, "speed")

    def field_value(self, sheet: Sheet, name: str) -> int | str | None:
        """What the sheet says for one of those. None is an optional field that is unset, or one of other rules."""
        if name in ("size", "speed"):
            return sheet.size if name == "size" else sheet.speed
        field = self.fields.get(name)
        if field is None or field.optional:
            return sheet.traits.get(name)
        return sheet.traits.get(name, "" if field.kind == "word" else max(0, field.low))

    def lacks(self, procedure: str) -> Refusal:
        """The refusal of a procedure that these rules do not have, with what to do instead."""
        return Refusal(f"{self.title} {self._profile.lacks[procedure]}")

    def skill(self, name: str) -> Skill:
        if name == DEATH_SAVE:
            return Skill(name, None, "Save", take_10=False)
        known = self.skills.get(name) or self.abilities.get(name) or self.skills.get(family(name))
        return known or Skill(name, None)

    def roll_ability(self, skill: str, ranged: bool = False) -> str | None:
        """The ability behind any roll, initiative and attacks included."""
        if skill == ATTACK:
            return "dex" if ranged else "str"
        return "dex" if skill == INITIATIVE else self.skill(skill).ability

    def touch_armor(self, sheet: Sheet) -> int | None:
        """The touch AC of a creature whose stat block prints none, or None if these rules have no such thing."""
        return None

    def amount_of(self, trait: DamageTrait) -> int:
        """The number that these rules take off or add for a trait. It is 0 if they ignore the one that it prints."""
        return trait.amount if trait.adjustment == "resist" else 0

    def resisted(self, damage: int, amount: int) -> int:
        """Damage after a resistance of this amount. One with no number, as another game prints it, halves."""
        return max(0, damage - amount) if amount else damage // 2

    def worsened(self, damage: int, amount: int) -> int:
        """Damage after a vulnerability of this amount, or of none."""
        return damage + damage // 2

    def critical_bonus_dice(self, sheet: Sheet) -> str:
        """The dice that this attacker adds to every critical, or an empty string."""
        return ""

    def spell_dc_base(self, sheet: Sheet, level: int) -> int:
        """The DC of a spell of this level, before the modifier of the casting ability."""
        return 10 + level

    def spell_attack(self, dc: int) -> int | None:
        """The attack bonus of a caster who has this DC, if the one follows from the other."""
        return None

    def roll_kind(self, skill: str) -> RollKind:
        if skill == ATTACK:
            return "attacks"
        return "saves" if self.skill(skill).group == "Save" else "checks"

    def skills_of(self, *sheets: Sheet) -> list[str]:
        """The rule set's skills, and any that these sheets add, in alphabetical order."""
        added = {skill for sheet in sheets for skill in sheet.skills}
        return sorted({*self.skills, *added}, key=names.fold)

    def key_ability(self, sheet: Sheet, skill: str) -> str | None:
        return self.skill(skill).ability

    def breakdown(self, sheet: Sheet, skill: str, against: str = "") -> tuple[Modifier, ...]:
        """Every part of the sheet's total. `against` is the opposing skill, where that matters."""
        training = sheet.training(skill)
        if training.printed is not None:
            return (Modifier(PRINTED_TOTAL, training.printed),)
        parts = []
        if ability := self.key_ability(sheet, skill):
            parts.append(Modifier(self.ability_shorts[ability], sheet.modifier(ability)))
        for part in (*self._parts(sheet, skill, training, against), Modifier("other", training.other)):
            if part.value:
                parts.append(part)
        return tuple(parts)

    def advantage(self, sources: Iterable[int]) -> int:
        """The levels that are left of all these, of which those below 0 are disadvantage."""
        return sum(sources)

    def least_die(self, sheet: Sheet, skill: str) -> int:
        """What a lower d20 counts as."""
        return 1

    def initiative(self, sheet: Sheet) -> tuple[Modifier, ...]:
        printed = sheet.number("initiative")
        if printed is not None:
            return (Modifier("initiative", printed),)
        return (Modifier(self.ability_shorts["dex"], sheet.modifier("dex")),)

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
        if skill in self.book.names("contest"):
            return self.book.text("contest", skill)
        return skill

    def new_scene_target(self) -> Target:
        return self.target_at(self.numbers.scene_target)

    def lone_target(self, dc: int, scene: Target) -> Target:
        """What one DC, as a text gives it, means in a scene with that target."""
        return self.flat_target(dc)

    def reach(self, lowest: int, highest: int) -> range:
        """The scale, stretched where it can be to take in totals from `lowest` to `highest`."""
        return self.scale

    def arouses_suspicion(self, skill: str, outcome: Outcome) -> bool:
        """Whether the GM is offered to mark the roller of a plain check as suspected."""
        return False

    @abstractmethod
    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]:
        """What the sheet adds beside the key ability."""

    @abstractmethod
    def trained(self, sheet: Sheet, skill: str) -> bool: ...

    @abstractmethod
    def thresholds(self, target: Target) -> tuple[int, ...]:
        """The totals that a target asks for. It refuses a target of another rule set."""

    @abstractmethod
    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]: ...

    @abstractmethod
    def describe(self, target: Target) -> str: ...

    @abstractmethod
    def target_at(self, place: int) -> Target:
        """The DC or level of that number."""

    @abstractmethod
    def flat_target(self, dc: int) -> Target:
        """A target that one total passes or fails."""

    @property
    @abstractmethod
    def scale(self) -> range:
        """The DCs or levels that charts run over."""

    @abstractmethod
    def presets(self) -> tuple[tuple[str, Target], ...]:
        """The targets that a list offers, each with a word or its numbers."""

    @abstractmethod
    def rank(self, side: Side) -> tuple[int, ...]:
        """The key by which the sides of a contest are compared. The higher wins."""

    @abstractmethod
    def encounter_measure(self, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
        """The book's rating of a fight for PCs of these levels, or None if no foe has a challenge."""

    @abstractmethod
    def notices(self, passive: int, dc: int) -> bool: ...

    @abstractmethod
    def investigates(self, skill: str) -> bool: ...

    @abstractmethod
    def facts_earned(self, outcome: Outcome) -> FactsEarned: ...

    @abstractmethod
    def consequence(self, skill: str, outcome: Outcome) -> str:
        """What the rules make of a plain check's outcome, if anything."""
