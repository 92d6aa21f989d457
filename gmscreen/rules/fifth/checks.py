"""Fifth's sheet and checks."""

from collections.abc import Iterable, Iterator, Sequence

from gmscreen.rules.book import Book
from gmscreen.rules.check import Band, Modifier, Side, Target
from gmscreen.rules.damage import DamageTrait
from gmscreen.rules.encounters import BookMeasure, Foe, by_xp_budget
from gmscreen.rules.fifth.health import FifthHealth
from gmscreen.rules.fifth.life import FifthLife
from gmscreen.rules.fifth.stealth import FifthStealth
from gmscreen.rules.fifth.talk import FifthTalk
from gmscreen.rules.fifth.travel import FifthTravel
from gmscreen.rules.outcome import FAILURE, SUCCESS, Outcome
from gmscreen.rules.ruleset import FactsEarned, Skill
from gmscreen.rules.sheet import Sheet, Training
from gmscreen.rules.single_dc import SingleDCRules

_HALVES = {"Half": 1, "Proficient": 2, "Expertise": 4}  # of the proficiency bonus
_LEARNED_SKILLS = ("Arcana", "History", "Investigation", "Nature", "Religion")

_SPELL_DC = 8  # what a spell DC has beyond a spell attack bonus


class Fifth(SingleDCRules):
    name = "fifth"
    outcomes = (FAILURE, SUCCESS)
    tie_steps = ("the total",)
    coin_on_tie = False
    has_surprise_round = False
    critical_dice = 2
    bundle = "srd-5.2.1"
    critical_against = ("paralyzed", "unconscious")
    evasion_halves_failure = True
    evasion_lost_when = ("incapacitated",)
    help_is_advantage = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        saves = {f"{name} save": key for key, name in self.ability_names.items()}
        self.skills = {name: self._read_skill(name) for name in book.names("skill")}
        self.skills |= {name: Skill(name, key, "Save", take_10=False) for name, key in saves.items()}
        self.other_skills = tuple(saves)
        self.aliases = {f"{key} save": name for name, key in saves.items()}
        self.ranks = _HALVES
        self.group_rule = "half" if book.switch("check", "group-half") else None
        self.passive_advantage = book.number("check", "passive-advantage")
        self.health = FifthHealth(self.roles, book)
        self.life = FifthLife(book)
        self.stealth = FifthStealth(book)
        self.talk = FifthTalk(book)
        self.travel = FifthTravel(book)

    def _read_skill(self, name: str) -> Skill:
        ability, time = self.book.cells("skill", name)
        return Skill(name, str(ability).lower(), take_20=True, time=str(time))

    def proficiency(self, sheet: Sheet) -> int:
        steps = (max(1, sheet.number("level") or 1) - 1) // self.book.number("check", "levels-a-step")
        return self.book.number("check", "proficiency") + steps

    def spell_dc_base(self, sheet: Sheet, level: int) -> int:
        return _SPELL_DC + self.proficiency(sheet)

    def spell_attack(self, dc: int) -> int:
        return dc - _SPELL_DC

    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]:
        if training.rank:
            yield Modifier(training.rank.lower(), self.proficiency(sheet) * _HALVES[training.rank] // 2)

    def amount_of(self, trait: DamageTrait) -> int:
        return 0

    def resisted(self, damage: int, amount: int) -> int:
        return damage // 2

    def worsened(self, damage: int, amount: int) -> int:
        return damage * 2

    def trained(self, sheet: Sheet, skill: str) -> bool:
        training = sheet.training(skill)
        if training.rank is None:
            return training.printed is not None
        return training.rank != "Half"

    def advantage(self, sources: Iterable[int]) -> int:
        """Combines sources of advantage: it never stacks, and any of one cancels all of the other."""
        levels = list(sources)
        return any(level > 0 for level in levels) - any(level < 0 for level in levels)

    def least_die(self, sheet: Sheet, skill: str) -> int:
        is_reliable = sheet.number("reliable") and self.trained(sheet, skill) and skill not in self.other_skills
        return self.book.number("check", "reliable") if is_reliable else 1

    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]:
        return (Band(SUCCESS, self.thresholds(target)[0]),)

    @property
    def scale(self) -> range:
        return range(1, 36)

    def rank(self, side: Side) -> tuple[int, ...]:
        return (side.standing,)

    def encounter_measure(self, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
        return by_xp_budget(self.book, levels, foes)

    def notices(self, passive: int, dc: int) -> bool:
        return passive >= dc

    def investigates(self, skill: str) -> bool:
        return skill in _LEARNED_SKILLS

    def facts_earned(self, outcome: Outcome) -> FactsEarned:
        return FactsEarned(self.book.number("investigation", "facts") if outcome.success else 0)

    def consequence(self, skill: str, outcome: Outcome) -> str:
        return ""
