"""Graded's sheet and checks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.rules.book import Book
from gmscreen.rules.check import Band, Modifier, Side, Target, add_up
from gmscreen.rules.damage import DamageTrait
from gmscreen.rules.encounters import BookMeasure, Foe, by_standard_enemies
from gmscreen.rules.graded.care import GradedCare
from gmscreen.rules.graded.grades import MODERATE, STRONG, WEAK
from gmscreen.rules.graded.life import GradedLife
from gmscreen.rules.graded.stealth import GradedStealth
from gmscreen.rules.graded.talk import GradedTalk
from gmscreen.rules.graded.travel import GradedTravel
from gmscreen.rules.outcome import FAILURE, Outcome
from gmscreen.rules.ruleset import FactsEarned, Questions, RuleSet, Skill
from gmscreen.rules.sheet import Sheet, Training

# Failing at these has a cost, so nobody can take 20 even where a house rule borrows it.
_RISKY_GROUPS = ("Mobility", "Social")
_RISKY_SKILLS = ("Endurance", "Sleight of Hand", "Medicine", "Survival")
_SAVE = "Save"  # a bare d20, passed or failed


class Graded(RuleSet):
    name = "graded"
    bundle = "graded"
    outcomes = (FAILURE, WEAK, MODERATE, STRONG)
    target_word = "Level"
    target_prefix = "lv"
    tie_steps = ("the total",)
    coin_on_tie = False
    critical_is_maximum = True
    miss_spares_minions = True
    defences: ClassVar[Mapping[str, str]] = {
        "AC": "armor",
        "Fortitude": "fortitude",
        "Reflex": "reflex",
        "Will": "will",
    }

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.skills = {name: self._read_skill(name) for name in book.names("skill")}
        self.other_skills = (_SAVE,)
        self.ranks = {rank: book.number("rank", rank) for rank in book.names("rank")}
        self.downtime_hours = book.number("investigation", "hours")
        self.detections = {outcome.key: book.text("detect", outcome.key) for outcome in self.outcomes}
        self.questions = {
            "Perception": self._read_questions("perception-question", "scene"),
            "Insight": self._read_questions("insight-question", "conversation"),
        }
        social = tuple(name for name, skill in self.skills.items() if skill.group == "Social")
        if not social:
            raise Refusal("At least one skill must stay Social, or nobody could talk to an NPC.")
        self.talk = GradedTalk(book, social)
        self.stealth = GradedStealth(book)
        self.travel = GradedTravel(book)
        self.life = GradedLife(book)
        self.care = GradedCare(book)

    def skill(self, name: str) -> Skill:
        if name == _SAVE:
            return Skill(_SAVE, None, "Save", take_10=False, usual_dc=self.book.number("check", "save"))
        return super().skill(name)

    def _read_skill(self, name: str) -> Skill:
        ability, group, trained_only = self.book.cells("skill", name)
        return Skill(
            name,
            str(ability).lower(),
            group="" if group == "Other" else str(group),
            trained_only=bool(trained_only),
            take_20=group not in _RISKY_GROUPS and name not in _RISKY_SKILLS,
        )

    def _read_questions(self, table: str, period: str) -> Questions:
        return Questions(tuple(self.book.text(table, row) for row in self.book.names(table)), period)

    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]:
        if skill == _SAVE:
            return
        if training.rank:
            yield Modifier(training.rank, self.ranks[training.rank])
        yield Modifier("quest", sheet.number("quest") or 0)

    def initiative(self, sheet: Sheet) -> tuple[Modifier, ...]:
        quest = sheet.number("quest")
        if quest and sheet.number("initiative") is None:
            return (*super().initiative(sheet), Modifier("quest", quest))
        return super().initiative(sheet)

    def amount_of(self, trait: DamageTrait) -> int:
        return 0 if trait.adjustment == "immune" else trait.amount

    def worsened(self, damage: int, amount: int) -> int:
        return damage + amount if amount else super().worsened(damage, amount)

    def critical_bonus_dice(self, sheet: Sheet) -> str:
        quest = sheet.number("quest") or 0
        return f"{quest}d6" if quest > 0 else ""

    def trained(self, sheet: Sheet, skill: str) -> bool:
        training = sheet.training(skill)
        if training.rank is None:
            return training.printed is not None
        return self.rank_names.index(training.rank) >= self.rank_names.index(self.book.text("check", "trained-from"))

    def thresholds(self, target: Target) -> tuple[int, ...]:
        dcs = target.dcs
        if target.level is not None:
            limits.within("A level", target.level, self.scale[0], self.scale[-1])
            dcs = tuple(int(cell) for cell in self.book.cells("level", str(target.level)))
        elif len(dcs) != 3:
            raise Refusal("Graded takes a level, such as lv3, or three thresholds, such as dc10/15/22.")
        elif sorted(dcs) != list(dcs):
            raise Refusal(f"The thresholds {_slashed(dcs)} are out of order: weak, moderate, then strong.")
        limits.within("A threshold", max(dcs, key=abs), -limits.NUMBER, limits.NUMBER)
        shift = add_up(target.shifts)
        return tuple(dc + shift for dc in dcs)

    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]:
        weak, moderate, strong = self.thresholds(target)
        if skill == _SAVE:
            return (Band(MODERATE, weak),)
        return Band(WEAK, weak), Band(MODERATE, moderate), Band(STRONG, strong)

    def describe(self, target: Target) -> str:
        if target.level is None:
            dcs = self.thresholds(target)
            return f"DC {_slashed(dcs) if len(set(dcs)) > 1 else dcs[0]}"
        if target.shifts:
            return f"Level {target.level} {signed(add_up(target.shifts))}"
        return f"Level {target.level}"

    def target_at(self, place: int) -> Target:
        return Target(level=place)

    def flat_target(self, dc: int) -> Target:
        return Target(dcs=(dc, dc, dc))

    def lone_target(self, dc: int, scene: Target) -> Target:
        """Three thresholds from one DC: the DC is the weak one, and the gaps are those of the scene's target."""
        limits.within("A DC", dc, -limits.NUMBER, limits.NUMBER)
        usual = self.thresholds(scene)
        return Target(dcs=tuple(min(limits.NUMBER, dc + threshold - usual[0]) for threshold in usual))

    @property
    def scale(self) -> range:
        return range(1, len(self.book.tables["level"].rows) + 1)

    def presets(self) -> tuple[tuple[str, Target], ...]:
        targets = map(self.target_at, self.scale)
        return tuple((_slashed(self.thresholds(target)), target) for target in targets)

    def rank(self, side: Side) -> tuple[int, ...]:
        return (side.standing,)

    def encounter_measure(self, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
        return by_standard_enemies(self.book, levels, foes)

    def notices(self, passive: int, dc: int) -> bool:
        return passive > dc

    def investigates(self, skill: str) -> bool:
        return self.skill(skill).group == "Investigation"

    def facts_earned(self, outcome: Outcome) -> FactsEarned:
        facts = self.book.number("investigation", "facts")
        true = min(facts, self.book.number("true-facts", outcome.key))
        return FactsEarned(true, facts - true)

    def consequence(self, skill: str, outcome: Outcome) -> str:
        if self.skill(skill).group != "Mobility" or outcome not in self.outcomes:
            return ""
        if self.arouses_suspicion(skill, outcome):
            return "Still hidden, but you may mark the hider as suspected."
        return self.book.text("mobility", outcome.key)

    def arouses_suspicion(self, skill: str, outcome: Outcome) -> bool:
        return skill == self.roles.stealth and outcome in (FAILURE, WEAK)


def _slashed(dcs: tuple[int, ...]) -> str:
    return "/".join(map(str, dcs))
