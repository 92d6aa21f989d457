"""Classic: pass or fail against a DC (C1 to C14)."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.rules.attitude import ClassicAttitude
from gmscreen.rules.book import Book
from gmscreen.rules.cells import read_bonuses
from gmscreen.rules.check import FAILURE, Band, Modifier, Side, Target, add_up
from gmscreen.rules.ruleset import ABILITY_WORDS, CLASSIC_ABILITIES, RuleSet, Skill
from gmscreen.rules.sheet import ABILITIES, Bonus, Sheet, Training, covers, family
from gmscreen.rules.stealth import ClassicStealth
from gmscreen.rules.travel import FORTITUDE, ClassicTravel

# Stat blocks of the parent games split Stealth in two, or join Spot and Listen in one.
_STEALTH_AGAINST = {"Spot": "Hide", "Listen": "Move Silently"}


class Classic(RuleSet):
    name = "classic"
    outcomes = (FAILURE, "success", "extraordinary")
    ability_names: ClassVar[Mapping[str, str]] = dict(zip(ABILITIES, CLASSIC_ABILITIES, strict=True))
    ability_shorts: ClassVar[Mapping[str, str]] = dict(
        zip(ABILITIES, ("Str", "Agy", "Sta", "Int", "Spt", "Cha"), strict=True)
    )
    sheet_fields = ("race", "size", "speed", "acp", "fortitude")
    passives = ("Spot", "Listen")
    target_word = "DC"
    tie_steps = ("the total", "the higher modifier", "the higher key ability")
    coin_on_tie = True

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        skills = {name: self._read_skill(name) for name in book.names("skill")}
        for name, base in list(skills.items()):
            if name in book.names("specialty"):
                skills[name] = replace(base, specialties=True)
                for specialty in filter(None, map(str.strip, book.text("specialty", name).split(";"))):
                    skills.setdefault(f"{name} ({specialty})", replace(base, name=f"{name} ({specialty})"))
        self.skills = skills
        self.other_skills = (*_STEALTH_AGAINST.values(), FORTITUDE)
        self.races, self.sizes = book.names("race"), book.names("size")
        self._synergies = [
            (self._named(source), bonus)
            for source in book.names("synergy")
            for bonus in self._bonuses(book.text("synergy", source))
        ]
        self._racial = {race: self._bonuses(book.text("race", race)) for race in self.races}
        for skill in (*book.names("specialty"), *book.names("contest")):
            self._named(skill)
        self.stealth, self.attitude, self.travel = ClassicStealth(book), ClassicAttitude(book), ClassicTravel(book)

    def _read_skill(self, name: str) -> Skill:
        ability, trained, armor, retry, ten, twenty, time = self.book.cells("skill", name)
        flags = bool(trained), int(armor), bool(retry), bool(ten), bool(twenty)
        return Skill(name, ABILITY_WORDS[str(ability).lower()], "", *flags, time=str(time))

    def _named(self, skill: str) -> str:
        known = {names.fold(name): name for name in self.skills}
        if names.fold(skill) not in known and not self.skill(skill).specialties:
            raise Refusal(f"A rule names the skill “{skill}”, which these rules do not have.")
        return known.get(names.fold(skill), skill)

    def _bonuses(self, text: str) -> list[Bonus]:
        return [replace(bonus, skill=self._named(bonus.skill)) for bonus in read_bonuses(text)]

    def skill(self, name: str) -> Skill:
        if name == FORTITUDE:
            return Skill(name, "con", "Save")
        return super().skill("Stealth" if name in _STEALTH_AGAINST.values() else name)

    def key_ability(self, sheet: Sheet, skill: str) -> str | None:
        if skill == "Concentration" and sheet.race == "Forsaken":
            return "cha"
        return super().key_ability(sheet, skill)

    def with_race(self, sheet: Sheet, race: str) -> Sheet:
        abilities = {key: score for key, score in sheet.abilities.items() if key != "con" or score is not None}
        if not race:
            return replace(sheet, race="", abilities=abilities if sheet.race else sheet.abilities)
        _, size, speed, has_stamina = self.book.cells("race", race)
        if not has_stamina:
            abilities["con"] = None
        return replace(sheet, race=race, size=str(size), speed=int(speed), abilities=abilities)

    def breakdown(self, sheet: Sheet, skill: str, against: str = "") -> tuple[Modifier, ...]:
        if skill == FORTITUDE and sheet.fortitude is not None:
            return (Modifier("Fortitude", sheet.fortitude),)
        if skill in _STEALTH_AGAINST.values() and skill not in sheet.skills:
            return self.breakdown(sheet, "Stealth", "Spot" if skill == "Hide" else "Listen")
        if skill == "Stealth" and against in _STEALTH_AGAINST:
            stand_ins = [_STEALTH_AGAINST[against]]
        elif skill in sheet.skills:
            stand_ins = []
        elif skill == "Stealth":
            stand_ins = list(_STEALTH_AGAINST.values())
        else:
            stand_ins = ["Perception"] if skill in self.passives else []
        if found := [name for name in stand_ins if name in sheet.skills]:
            # With nothing to say which half of Stealth is meant, she is as good as her worse one.
            return (min((Modifier(name, self.total(sheet, name)) for name in found), key=lambda part: part.value),)
        return super().breakdown(sheet, skill, against)

    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]:
        yield Modifier("ranks", int(training.ranks or 0))
        yield from (Modifier(source, bonus.value) for source, bonus in self._granted(sheet, skill) if not bonus.when)
        yield Modifier("armor", -sheet.acp * self.skill(skill).armor)
        if (skill == "Hide" or (skill == "Stealth" and against == "Spot")) and sheet.size in self.sizes:
            yield Modifier(sheet.size, self.book.number("size", sheet.size))

    def _granted(self, sheet: Sheet, skill: str) -> Iterator[tuple[str, Bonus]]:
        for bonus in self._racial.get(sheet.race, ()):
            if covers(bonus.skill, skill):
                yield sheet.race, bonus
        needed = self.book.number("check", "synergy-ranks")
        for source, bonus in self._synergies:
            if covers(bonus.skill, skill):
                for name, training in sheet.skills.items():
                    if covers(source, name) and (training.ranks or 0) >= needed:
                        when = bonus.when if name == source or not bonus.when else f"{bonus.when}: {name}"
                        yield f"{name} synergy", replace(bonus, when=when)

    def conditionals(self, sheet: Sheet, skill: str) -> tuple[Bonus, ...]:
        granted = (bonus for _, bonus in self._granted(sheet, skill) if bonus.when)
        return (*granted, *super().conditionals(sheet, skill))

    def trained(self, sheet: Sheet, skill: str) -> bool:
        if skill == "Stealth" and any(self.trained(sheet, half) for half in _STEALTH_AGAINST.values()):
            return True
        training = sheet.training(skill)
        return training.printed is not None if training.ranks is None else training.ranks >= 1

    def _has_ranks(self, sheet: Sheet, skill: str, setting: str) -> bool:
        return (sheet.training(skill).ranks or 0) >= self.book.number("check", setting)

    def objections(self, sheet: Sheet, skill: str, target: Target | None, impossible: bool) -> Iterator[str]:
        if self.skill(skill).specialties and skill == family(skill) and skill not in sheet.skills:
            own = [name for name in sheet.skills if covers(skill, name)]
            if own:
                yield f"has {names.listed(own)}. Name the specialty, or roll {skill} untrained by overruling."
        easy = self.book.tables["untrained"].rows.get(family(skill))
        if not easy or target is None:
            yield from super().objections(sheet, skill, target, impossible)
        elif self.thresholds(target)[0] > int(easy.cells[0]):
            for reason in super().objections(sheet, skill, target, impossible):
                yield f"{reason[:-1]} above DC {easy.cells[0]}."
        if impossible and not self._has_ranks(sheet, skill, "impossible-ranks"):
            yield f"needs {self.book.number('check', 'impossible-ranks')} ranks in {skill} for an impossible task."

    def thresholds(self, target: Target) -> tuple[int, ...]:
        if len(target.dcs) != 1:
            raise Refusal("Classic takes one DC, such as dc15.")
        limits.within("A DC", target.dcs[0], -limits.NUMBER, limits.NUMBER)
        return (target.dcs[0] + add_up(target.shifts),)

    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]:
        (dc,) = self.thresholds(target)
        if self._has_ranks(sheet, skill, "extraordinary-ranks"):
            return Band("success", dc), Band("extraordinary", dc + self.book.number("check", "extraordinary-margin"))
        return (Band("success", dc),)

    def describe(self, target: Target) -> str:
        shifts = ", ".join(f"{signed(shift.value)} {shift.label}" for shift in target.shifts)
        return f"DC {self.thresholds(target)[0]}" + (f" ({target.dcs[0]}, {shifts})" if shifts else "")

    def target_at(self, place: int) -> Target:
        return Target(dcs=(place,))

    @property
    def scale(self) -> range:
        return range(41)

    def reach(self, lowest: int, highest: int) -> range:
        return range(max(-limits.NUMBER, min(lowest, 0)), min(limits.NUMBER, max(highest + 1, self.scale[-1])) + 1)

    def presets(self) -> tuple[tuple[str, Target], ...]:
        return tuple((name, self.target_at(self.book.number("dc", name))) for name in self.book.names("dc"))

    def rank(self, side: Side) -> tuple[int, ...]:
        return side.total, side.modifier, side.score

    def notices(self, passive: int, dc: int) -> bool:
        return passive >= dc

    def investigates(self, skill: str) -> bool:
        return family(skill) in ("Gather Information", "Knowledge")

    def facts_dealt(self, outcome: str) -> tuple[int, int]:
        return (0 if outcome == FAILURE else self.book.number("investigation", "facts")), 0

    def consequence(self, skill: str, outcome: str) -> str:
        return "Award a fitting advantage." if outcome == "extraordinary" else ""
