"""Graded: failure, or a weak, moderate or strong success (G1 to G6)."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.rules.attitude import GradedAttitude
from gmscreen.rules.book import Book
from gmscreen.rules.care import CareRules
from gmscreen.rules.check import FAILURE, Band, Modifier, Side, Target, add_up
from gmscreen.rules.ruleset import GRADED_ABILITIES, RuleSet, Skill
from gmscreen.rules.sheet import ABILITIES, Sheet, Training
from gmscreen.rules.stealth import GradedStealth
from gmscreen.rules.travel import GradedTravel


class Graded(RuleSet):
    name = "graded"
    outcomes = (FAILURE, "weak", "moderate", "strong")
    ability_names: ClassVar[Mapping[str, str]] = dict(zip(ABILITIES, GRADED_ABILITIES, strict=True))
    ability_shorts: ClassVar[Mapping[str, str]] = dict(zip(ABILITIES, map(str.title, ABILITIES), strict=True))
    sheet_fields = ("quest", "speed")
    passives = ("Perception", "Insight")
    target_word = "Level"
    tie_steps = ("the total",)
    coin_on_tie = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.skills = {name: self._read_skill(name) for name in book.names("skill")}
        self.rank_names = book.names("rank")
        social = tuple(name for name, skill in self.skills.items() if skill.group == "Social")
        if not social:
            raise Refusal("At least one skill must stay Social, or nobody could talk to an NPC.")
        self.stealth, self.travel, self.care = GradedStealth(book), GradedTravel(book), CareRules(book)
        self.attitude = GradedAttitude(book, social)
        self.questions = {
            skill: tuple(book.text(table, row) for row in book.names(table))
            for skill, table in (("Perception", "perception-question"), ("Insight", "insight-question"))
        }

    def _read_skill(self, name: str) -> Skill:
        ability, group, trained = self.book.cells("skill", name)
        risky = group in ("Mobility", "Social") or name in ("Endurance", "Sleight of Hand", "Medicine", "Survival")
        return Skill(
            name, str(ability).lower(), "" if group == "Other" else str(group), bool(trained), take_20=not risky
        )

    def _parts(self, sheet: Sheet, skill: str, training: Training, against: str) -> Iterator[Modifier]:
        if training.rank:
            yield Modifier(training.rank, self.book.number("rank", training.rank))
        yield Modifier("quest", sheet.quest)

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
            raise Refusal(f"The thresholds {'/'.join(map(str, dcs))} are out of order: weak, moderate, then strong.")
        limits.within("A threshold", max(dcs, key=abs), -limits.NUMBER, limits.NUMBER)
        return tuple(dc + add_up(target.shifts) for dc in dcs)

    def bands(self, sheet: Sheet, skill: str, target: Target) -> tuple[Band, ...]:
        return tuple(map(Band, self.outcomes[1:], self.thresholds(target)))

    def describe(self, target: Target) -> str:
        if target.level is None:
            return "DC " + "/".join(map(str, self.thresholds(target)))
        return f"Level {target.level}" + (f" {signed(add_up(target.shifts))}" if target.shifts else "")

    def target_at(self, place: int) -> Target:
        return Target(level=place)

    @property
    def scale(self) -> range:
        return range(1, len(self.book.tables["level"].rows) + 1)

    def presets(self) -> tuple[tuple[str, Target], ...]:
        targets = map(self.target_at, self.scale)
        return tuple(("/".join(map(str, self.thresholds(target))), target) for target in targets)

    def rank(self, side: Side) -> tuple[int, ...]:
        return (side.total,)

    def notices(self, passive: int, dc: int) -> bool:
        return passive > dc

    def investigates(self, skill: str) -> bool:
        return self.skill(skill).group == "Investigation"

    def facts_dealt(self, outcome: str) -> tuple[int, int]:
        facts = self.book.number("investigation", "facts")
        true = min(facts, self.book.number("true-facts", outcome))
        return true, facts - true

    def consequence(self, skill: str, outcome: str) -> str:
        if self.skill(skill).group != "Mobility" or outcome not in self.outcomes:
            return ""
        return self.book.text("mobility", outcome)
