"""Setting anything about a character by hand."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import amount, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Hiding, Turn
from gmscreen.model.status import TRAITS
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Bonus, Training
from gmscreen.rules.travel import FATIGUE

# Each whole-number field: the part of a character that holds it, its attribute there, and its range.
NUMBERS = {
    "quest": ("sheet", "quest", -limits.NUMBER, limits.NUMBER),
    "acp": ("sheet", "acp", 0, limits.NUMBER),
    "speed": ("sheet", "speed", 0, limits.NUMBER),
    "fortitude": ("sheet", "fortitude", -limits.NUMBER, limits.NUMBER),
    "distance": ("", "distance", 0, limits.AMOUNT),
    "progress": ("standing", "progress", 0, limits.NUMBER),
    "fatigue": ("health", "fatigue", 0, len(FATIGUE) - 1),
    "nonlethal": ("health", "nonlethal", 0, limits.AMOUNT),
    "next-endurance": ("health", "next_endurance", -limits.ADVANTAGE, limits.ADVANTAGE),
}
FLAGS = {**dict.fromkeys((*TRAITS, "pc"), ""), "dying": "health", "winded": "health"}
_OF_ONE_RULE_SET = ("quest", "acp", "fortitude", "race")


def _set(who: Character, part: str, **changes: Any) -> Character:
    return replace(who, **({part: replace(getattr(who, part), **changes)} if part else changes))


def _check_field(campaign: Campaign, field: str) -> None:
    if field in _OF_ONE_RULE_SET and field not in campaign.rules.sheet_fields:
        raise Refusal(f"A {campaign.rules.title} sheet has no “{field}”.")


class Change(Record, frozen=True):
    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        """The changed character, and the change in a few words."""
        raise NotImplementedError


class Score(Change, frozen=True):
    ability: str
    value: int | None

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        name = campaign.rules.ability_shorts[self.ability]
        limits.within(name, self.value or 0, 0, limits.NUMBER)
        changed = _set(who, "sheet", abilities={**who.sheet.abilities, self.ability: self.value})
        return changed, f"{name} {'none' if self.value is None else self.value}"


class Train(Change, frozen=True):
    """One part of a skill. None empties that part, and `all` takes the skill off the sheet."""

    skill: str
    part: Literal["ranks", "rank", "printed", "other", "passive", "all"]
    value: float | str | None = None

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        skill, training = names.tidy(self.skill, "A skill"), Training()
        if skill in campaign.rules.abilities:
            raise Refusal(f"{skill} is an ability, not a skill.")
        said = f"{skill} cleared"
        if self.part != "all":
            value, words = self._checked(campaign)
            training, said = replace(who.sheet.training(skill), **{self.part: value}), f"{skill} {words}"
        if training.printed is not None and self.part in ("rank", "ranks", "other"):
            said += f" (the printed total {signed(training.printed)} still stands)"
        skills = {name: other for name, other in who.sheet.skills.items() if name != skill}
        if training != Training():
            skills = {**who.sheet.skills, skill: training}
        return _set(who, "sheet", skills=skills), said

    def _checked(self, campaign: Campaign) -> tuple[float | str | None, str]:
        ranks, value = campaign.rules.rank_names, self.value
        if value is None:
            return (0 if self.part in ("other", "passive") else None), f"{self.part} cleared"
        if isinstance(value, str):
            if not ranks:
                raise Refusal(f"{self.skill} takes a number of ranks, or a signed total such as +5.")
            rank = names.pick(value, zip(ranks, ranks, strict=True), "rank")
            return rank, rank
        limits.within(self.skill, value, 0 if self.part == "ranks" else -limits.NUMBER, limits.NUMBER)
        if self.part == "ranks":
            if ranks:
                raise Refusal(f"{self.skill} takes a rank ({names.either(ranks)}), or a signed total such as +5.")
            return float(value), f"{amount(value)} ranks"
        if value % 1:
            raise Refusal(f"{self.skill} needs a whole number, not {value}.")
        return int(value), f"{'' if self.part == 'printed' else self.part + ' '}{signed(int(value))}"


class Conditional(Change, frozen=True):
    """A bonus of 0 removes it."""

    bonus: Bonus

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        bonus = replace(self.bonus, when=names.tidy(self.bonus.when, "A conditional bonus"))
        limits.within("A bonus", bonus.value, -limits.NUMBER, limits.NUMBER)
        others = tuple(b for b in who.sheet.conditionals if (b.skill, b.when) != (bonus.skill, bonus.when))
        changed = _set(who, "sheet", conditionals=others + (bonus,) * bool(bonus.value))
        return changed, f"{bonus.skill} {signed(bonus.value)} if {bonus.when}"


class Number(Change, frozen=True):
    field: str
    value: int | None

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        _check_field(campaign, self.field)
        if self.field == "hidden":
            limits.within("A Stealth total", self.value or 0, -limits.NUMBER, limits.NUMBER)
            hiding = None if self.value is None else Hiding(self.value)
            return replace(who, hiding=hiding), f"hidden {self.value}" if hiding else "not hidden"
        part, attribute, low, high = NUMBERS[self.field]
        if self.value is None and self.field != "fortitude":
            raise Refusal(f"“{self.field}” needs a number.")
        # Sheets print an armor check penalty with its minus, and players say it without.
        value = abs(self.value or 0) if self.field == "acp" else self.value
        limits.within(self.field.capitalize(), value or 0, low, high)
        return _set(who, part, **{attribute: value}), f"{self.field} {'none' if value is None else value}"


class Flag(Change, frozen=True):
    field: str
    on: bool = True

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        said = self.field if self.on else "present" if self.field == "away" else f"not {self.field}"
        return _set(who, FLAGS[self.field], **{self.field: self.on}), said


class Word(Change, frozen=True):
    field: Literal["race", "size", "attitude", "place", "notes"]
    value: str

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        _check_field(campaign, self.field)
        rules, value = campaign.rules, names.prose(self.value)

        def one_of(options: tuple[str, ...], also: Callable[[str], str] = str) -> str:
            return names.pick(value, [(word, name) for name in options for word in (also(name), name)], self.field)

        if self.field == "race":
            race = one_of(rules.races, lambda name: name.split()[-1]) if value else ""
            return replace(who, sheet=rules.with_race(who.sheet, race)), race or "no race"
        if self.field == "size":
            size = one_of(rules.sizes) if rules.sizes else names.tidy(value, "A size").title()
            return _set(who, "sheet", size=size), size
        if self.field == "attitude":
            attitude = one_of(rules.attitude.ladder)
            history = (*who.standing.history, Turn(campaign.clock, "Set by hand", attitude))
            return _set(who, "standing", attitude=attitude, history=history), attitude
        return _set(who, "", **{self.field: value}), "notes" if self.field == "notes" else f"last seen {value}"


class Stage(Change, frozen=True):
    ailment: str
    stage: int

    def onto(self, campaign: Campaign, who: Character) -> tuple[Character, str]:
        ailments = who.health.ailments
        found = names.pick(self.ailment, ((a.name, a) for a in ailments), f"ailment of {who.name}")
        limits.within("A stage", self.stage, 0, campaign.rules.care.worst if campaign.rules.care else 0)
        staged = (replace(a, stage=self.stage) if a is found else a for a in ailments)
        said = f"{found.name} {f'stage {self.stage}' if self.stage else 'cured'}"
        return _set(who, "health", ailments=tuple(a for a in staged if a.stage)), said


def changed(campaign: Campaign, who: Character, changes: tuple[Change, ...]) -> tuple[Character, str]:
    said = []
    # A race brings its size and speed, which must not undo those given beside it.
    for change in sorted(changes, key=lambda change: not (isinstance(change, Word) and change.field == "race")):
        who, words = change.onto(campaign, who)
        said.append(words)
    return who, ", ".join(said)
