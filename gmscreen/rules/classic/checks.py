"""Classic's sheet and checks."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.rules.book import Book
from gmscreen.rules.check import Band, Modifier, Side, Target
from gmscreen.rules.classic.health import ClassicHealth
from gmscreen.rules.classic.life import ClassicLife
from gmscreen.rules.classic.skills import SAVES, STEALTH_HALVES, GrantedBonuses, read_skills
from gmscreen.rules.classic.stealth import ClassicStealth
from gmscreen.rules.classic.talk import ClassicTalk
from gmscreen.rules.classic.travel import ClassicTravel
from gmscreen.rules.encounters import BookMeasure, Foe, by_encounter_level
from gmscreen.rules.outcome import FAILURE, SUCCESS, Outcome
from gmscreen.rules.ruleset import FactsEarned, Skill
from gmscreen.rules.sheet import Bonus, Sheet, Training, covers, family
from gmscreen.rules.single_dc import SingleDCRules

EXTRAORDINARY = Outcome("extraordinary", "Extraordinary", success=True, tone="extraordinary")
_USUAL_SPEED = 30
_SPEED_STEP = 10
_BASE_ARMOR = 10


class Classic(SingleDCRules):
    name = "classic"
    bundle = "classic"
    critical_multiplier = 2
    least_damage = 1
    outcomes = (FAILURE, SUCCESS, EXTRAORDINARY)
    tie_steps = ("the total", "the higher modifier", "the higher key ability")
    coin_on_tie = True
    agility_in_armor = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.skills = read_skills(book)
        self.other_skills = (*STEALTH_HALVES.values(), *SAVES)
        self.races = book.names("race")
        self.sizes = book.names("size")
        self.impossible_penalty = book.number("check", "impossible-penalty")
        self.health = ClassicHealth(self.roles, book)
        self.stealth = ClassicStealth(book)
        self.life = ClassicLife(book)
        self.talk = ClassicTalk(book)
        self.travel = ClassicTravel(book)
        self._granted = GrantedBonuses(book, self.skills)

    def skill(self, name: str) -> Skill:
        if name in SAVES:
            return SAVES[name]
        if name in STEALTH_HALVES.values():
            return super().skill("Stealth")
        return super().skill(name)

    def key_ability(self, sheet: Sheet, skill: str) -> str | None:
        if skill == "Concentration" and sheet.word("race") == "Forsaken":
            return "cha"
        return super().key_ability(sheet, skill)

    def touch_armor(self, sheet: Sheet) -> int:
        size = self.book.number("size-armor", sheet.size) if sheet.size in self.sizes else 0
        return _BASE_ARMOR + sheet.modifier("dex") + size

    def with_race(self, sheet: Sheet, race: str) -> Sheet:
        """A race brings its size and speed. The Stamina that an earlier race took away comes back."""
        if not race and not sheet.word("race"):
            return sheet
        abilities = {key: score for key, score in sheet.abilities.items() if key != "con" or score is not None}
        sheet = replace(sheet, abilities=abilities).with_trait("race", race)
        if not race:
            return sheet
        _, size, speed, has_stamina = self.book.cells("race", race)
        if not has_stamina:
            abilities = {**abilities, "con": None}
        return replace(sheet, size=str(size), speed=int(speed), abilities=abilities)

    def breakdown(self, sheet: Sheet, skill: str, against: str = "") -> tuple[Modifier, ...]:
        if skill in SAVES and (printed := sheet.number(skill.lower())) is not None:
            return (Modifier(skill, printed),)
        if skill in STEALTH_HALVES.values() and skill not in sheet.skills:
            return self.breakdown(sheet, "Stealth", "Spot" if skill == "Hide" else "Listen")
        skill_substitutes = [name for name in self._stand_ins(sheet, skill, against) if name in sheet.skills]
        if skill_substitutes:
            # When nothing says which half of Stealth is meant, the worse one counts.
            worst = min(skill_substitutes, key=lambda name: self.total(sheet, name))
            return (Modifier(worst, self.total(sheet, worst)),)
        return super().breakdown(sheet, skill, against)

    def _stand_ins(self, sheet: Sheet, skill: str, against: str) -> list[str]:
        """Stat blocks of the parent games split Stealth in two, or join Spot and Listen in one."""
        if skill == "Stealth" and against in STEALTH_HALVES:
            return [STEALTH_HALVES[against]]
        if skill in sheet.skills:
            return []
        if skill == "Stealth":
            return list(STEALTH_HALVES.values())
        if skill in self.passives:
            return ["Perception"]
        return []

    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]:
        yield Modifier("ranks", int(training.ranks or 0))
        for source, bonus in self._granted.on(sheet, skill):
            if not bonus.when:
                yield Modifier(source, bonus.value)
        if penalty := sheet.number("acp"):
            yield Modifier("armor", -penalty * self.skill(skill).armor)
        if skill == "Jump" and (from_speed := self._jump_from_speed(sheet.speed)):
            yield Modifier("speed", from_speed)
        against_eyes = skill == "Hide" or (skill == "Stealth" and against == "Spot")
        if against_eyes and sheet.size in self.sizes:
            yield Modifier(sheet.size, self.book.number("size", sheet.size))

    def _jump_from_speed(self, speed: int) -> int:
        steps = abs(speed - _USUAL_SPEED) // _SPEED_STEP
        if speed < _USUAL_SPEED:
            return -steps * self.book.number("check", "slow-jump")
        return steps * self.book.number("check", "fast-jump")

    def conditionals(self, sheet: Sheet, skill: str) -> tuple[Bonus, ...]:
        granted = [bonus for _, bonus in self._granted.on(sheet, skill) if bonus.when]
        return (*granted, *super().conditionals(sheet, skill))

    def trained(self, sheet: Sheet, skill: str) -> bool:
        if skill == "Stealth" and any(self.trained(sheet, half) for half in STEALTH_HALVES.values()):
            return True
        training = sheet.training(skill)
        if training.ranks is None:
            return training.printed is not None
        return training.ranks >= 1

    def _has_ranks(self, sheet: Sheet, skill: str, setting: str) -> bool:
        return (sheet.training(skill).ranks or 0) >= self.book.number("check", setting)

    def objections(self, sheet: Sheet, skill: str, target: Target | None, impossible: bool) -> Iterator[str]:
        if self.skill(skill).specialties and skill == family(skill) and skill not in sheet.skills:
            own = [name for name in sheet.skills if covers(skill, name)]
            if own:
                yield f"has {names.listed(own)}. Name the specialty, or roll {skill} untrained by overruling."
        if self.skill(skill).trained_only and not self.trained(sheet, skill):
            yield from self._untrained_objections(skill, target)
        if impossible and not self._has_ranks(sheet, skill, "impossible-ranks"):
            yield f"needs {self.book.number('check', 'impossible-ranks')} ranks in {skill} for an impossible task."

    def _untrained_objections(self, skill: str, target: Target | None) -> Iterator[str]:
        reason = f"is not trained in {skill}, which needs training"
        if target is None or family(skill) not in self.book.names("untrained"):
            yield f"{reason}."
            return
        easiest = self.book.number("untrained", family(skill))
        if self.thresholds(target)[0] > easiest:
            yield f"{reason} above DC {easiest}."

    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]:
        (dc,) = self.thresholds(target)
        if not self._has_ranks(sheet, skill, "extraordinary-ranks"):
            return (Band(SUCCESS, dc),)
        return Band(SUCCESS, dc), Band(EXTRAORDINARY, dc + self.book.number("check", "extraordinary-margin"))

    @property
    def scale(self) -> range:
        return range(41)

    def reach(self, lowest: int, highest: int) -> range:
        first = max(-limits.NUMBER, min(lowest, self.scale[0]))
        last = min(limits.NUMBER, max(highest + 1, self.scale[-1]))
        return range(first, last + 1)

    def rank(self, side: Side) -> tuple[int, ...]:
        return side.standing, side.modifier, side.score

    def encounter_measure(self, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
        return by_encounter_level(self.book, levels, foes)

    def notices(self, passive: int, dc: int) -> bool:
        return passive >= dc

    def investigates(self, skill: str) -> bool:
        return family(skill) in ("Gather Information", "Knowledge")

    def facts_earned(self, outcome: Outcome) -> FactsEarned:
        return FactsEarned(self.book.number("investigation", "facts") if outcome.success else 0)

    def consequence(self, skill: str, outcome: Outcome) -> str:
        return "Award a fitting advantage." if outcome == EXTRAORDINARY else ""
