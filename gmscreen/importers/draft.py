"""One character while it is being read. Every layout fills one, so names and numbers are checked in one place."""

import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.importers.mapping import Mapped, is_save, with_kin
from gmscreen.importers.reading import CharactersRead, Plain, quoted
from gmscreen.importers.skill_names import equivalent_skill, rule_set_spelling
from gmscreen.importers.unliving import is_unliving
from gmscreen.model.imported import SAVES, ImportedCharacter
from gmscreen.model.kinds import Particulars
from gmscreen.model.powers import Repertoire
from gmscreen.rules import kin
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES, Bonus, Sheet, Training

SIZES = ("Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal")
UNNAMED = "Unnamed"
_LOWEST_BY_FIELD = {"acp": 0, "speed": 0, "hp": 1, "level": 0, "surges": 0}
_MOST_WARNINGS_EACH = 30
_BLANK_SHEET = Sheet()
_SCORES = re.compile(r"Str \d{1,3}\D{1,8}(?:Dex|Agy) \d")
_ARMOR_LINE = re.compile(r"\n[-*_>|# ]{0,12}+(?i:armou?r class|ac)[*_:| \t]{1,8}\d")
_HIT_POINTS_LINE = re.compile(r"\n[-*_>|# ]{0,12}+(?i:hit points|hit dice|hp)[*_:| \t]{1,8}\d")
_SPECIAL_SENSE = re.compile(
    r"\b(?=[bdlst])(?:darkvision|low-light\svision|blindsight|blindsense|tremorsense|truesight|scent)\b(?:\s\d{1,4}\s?ft)?"
)


def _short_line(text: str) -> str:
    return names.one_line(text[: limits.NAME])


def has_defences(rules: RuleSet) -> bool:
    """Whether Fortitude, Reflex and Will are numbers that an attack must meet."""
    return "fortitude" in rules.defences.values()


class CharacterDraft:
    """Gathers a sheet piece by piece. A piece that cannot be kept becomes a warning."""

    def __init__(self, name: str, rules: RuleSet, pc: bool | None = None) -> None:
        self.rules = rules
        self.pc = pc
        self.is_likely_pc = False
        self.name = _short_line(name)
        self.abilities: dict[str, int | None] = {}
        self.skills: dict[str, Training] = {}
        self.conditionals: list[Bonus] = []
        self.fields: dict[str, Any] = {}  # the size, the speed and the rule set's own fields, by name
        self.hit_points: int | None = None
        self.saves: dict[str, int] = {}
        self.defences: dict[str, int] = {}
        self.block = ""
        self.repertoire = Repertoire()
        self.particulars = Particulars()
        self.source = ""  # what it was read from, where that is not the block
        self.own_skills: set[str] = set()  # the GM's own, which lend no total to a skill of the rules
        self.gives: set[str] = set()  # see `ImportedCharacter.gives`
        self.warnings: list[str] = []
        if not names.fold(self.name):
            self.name = UNNAMED
            self.warn("no name was found.")
        elif len(name) > limits.NAME:
            self.warn(f"the name was cut to {limits.NAME} characters.")

    def warn(self, text: str) -> None:
        """Add a warning. `text` starts in lower case, as it will follow the character's name."""
        self.warnings.append(text)

    def warn_unreadable(self, what: str, text: object) -> None:
        self.warn(f"could not read {what} {quoted(text)}, so it is left out.")

    def warn_of_missing_scores(self) -> None:
        missing = [self.rules.ability_shorts[key] for key in ABILITIES if key not in self.abilities]
        if missing:
            self.warn(f"no score was found for {names.listed(missing)}. An unset score counts as 10.")

    def drop_constitution_of_the_unliving(self) -> None:
        """Leave undead and constructs with no Constitution, unless the source gives them one."""
        if "con" not in self.abilities and is_unliving(self.name, self.particulars.type, self.block):
            self.abilities["con"] = None
            self.warn(f"taken to be undead or a construct, so it has no {self.rules.ability_shorts['con']} at all.")

    def set_score(self, ability: str, score: int | None) -> None:
        """Set an ability score. None means that the creature lacks it, as a construct lacks Constitution."""
        if score is None or self._check_range(self.rules.ability_shorts[ability], score, lowest=0):
            self.abilities[ability] = score

    def set_number(self, field: str, value: int) -> None:
        if field == "hp" and value > 0:
            self.hit_points = value
        declared = self.rules.fields.get(field)
        lowest = _LOWEST_BY_FIELD.get(field, -limits.NUMBER)
        highest = declared.high if declared else limits.NUMBER
        if self._check_range("HP" if field == "hp" else field.title(), value, lowest, highest):
            self.fields[field] = value

    def set_save(self, save: str, value: int, is_defence: bool = False) -> None:
        """Set a save bonus or a defence. The sheet takes only the kind that its rules use."""
        if not self._check_range(save.title(), value):
            return
        given = self.defences if is_defence else self.saves
        given[save] = value
        if skill := self._save_skill(save):
            self.gives.discard(save)
            if not is_defence:
                self.add_total(skill, value)
        elif is_defence == has_defences(self.rules):
            self.fields[save] = value
        else:
            self.gives.discard(save)

    def warn_of_unused_saves(self) -> None:
        unused = [save.title() for save in SAVES if save in self.saves | self.defences and save not in self.fields]
        unused = [save for save in unused if self._save_skill(save.lower()) not in self.skills]
        if not unused:
            return
        if has_defences(self.rules):
            reason = f"{self.rules.title} has defences, not save bonuses"
        else:
            reason = f"{self.rules.title} has save bonuses, not defences"
        self.warn(f"{reason}, so the sheet is left without {names.listed(unused)}.")

    def warn_of_foreign_figures(self) -> None:
        """Say which of another edition's figures these rules play differently from the print."""
        title = self.rules.title
        for adjustment, noun in (("resist", "resistance"), ("vulnerable", "vulnerability")):
            traits = (each for each in self.repertoire.damage_traits if each.adjustment == adjustment)
            if any(each.amount != self.rules.amount_of(each) for each in traits):
                self.warn(f"{title} has its own rule for a {noun}, so the printed number is not used.")
        if not has_defences(self.rules) and any(each.defence.lower() in SAVES for each in self.repertoire.powers):
            self.warn(f"{title} rolls an attack on Fortitude, Reflex or Will against AC.")

    def keep_block(self, text: str) -> None:
        text = text.strip()
        if len(text) > limits.TEXT:
            self.warn(f"the text of the block was cut to {limits.TEXT:,} characters.")
        self.block = text[: limits.TEXT]

    def skill_name(self, name: str) -> str:
        """The name under which `skills` holds the skill that the source calls `name`."""
        return rule_set_spelling(_short_line(name), self.rules)

    def add_skill(self, name: str, training: Training) -> None:
        """Add a skill. If it is given twice, the first is kept."""
        skill = self.skill_name(name)
        if not names.fold(skill):
            self.warn_unreadable("the skill", name)
        elif skill in self.skills:
            first = self.skills[skill].printed
            second = training.printed
            if first is not None and second is not None and first != second:
                self.warn(f"{skill} is given as both {signed(first)} and {signed(second)}. The first is kept.")
        elif self._check_training(skill, training):
            limits.at_most("skills on one character", len(self.skills) + 1, limits.IMPORT_SKILLS)
            self.skills[skill] = training

    def add_total(self, name: str, total: int | None, ranks: float | None = None) -> None:
        """Adds a skill by its printed total, and its number of ranks if the source has that.

        A rule set whose ranks are words cannot use the number, except that 0 ranks is its rank for the untrained.
        """
        if not self.rules.rank_names:
            self.add_skill(name, Training(ranks=ranks, printed=total))
        elif total is None:
            self.warn(f"{quoted(name)} has ranks but no total, so it is left out.")
        else:
            untrained = next((rank for rank, value in self.rules.ranks.items() if value == 0), None)
            rank = untrained if ranks == 0 else None
            self.add_skill(name, Training(rank=rank, printed=total))

    def add_conditional(self, name: str, value: int, when: str) -> None:
        skill = self.skill_name(name)
        if self._check_range(f"A bonus to {skill}", value):
            self.conditionals.append(Bonus(skill, value, _short_line(when)))

    def to_character(self) -> ImportedCharacter:
        sheet = self._mapped().sheet
        gives = frozenset(map(self._final_name, self.gives)).union(self.fields)
        return ImportedCharacter(
            self.name,
            sheet,
            self.pc,
            gives,
            self.block,
            self.hit_points,
            self.saves,
            self.defences,
            self.is_likely_pc,
            repertoire=self.repertoire,
            particulars=self.particulars,
        )

    def notes(self) -> list[str]:
        """What became of the skills, saves and senses that the rules lack. Each follows the character's name."""
        notes = self._mapped().notes
        for save in self.saves:
            if skill := self._save_skill(save):
                notes.append(f"{self.rules.title} takes {skill} from {save.title()}.")
        senses = dict.fromkeys(map(names.one_line, _SPECIAL_SENSE.findall(self.block.lower())))
        if senses:
            notes.append(f"no sheet holds {names.either(senses)}. See the block's text.")
        return notes

    def _save_skill(self, save: str) -> str:
        """What is rolled for Fortitude, Reflex or Will under rules that have no such field. Otherwise empty."""
        if save in self.rules.fields:
            return ""
        skill = kin.nearest(self.rules, save.title()) or ""
        return skill if is_save(skill, self.rules) else ""

    def _mapped(self) -> Mapped:
        sheet = Sheet(
            abilities={key: self.abilities[key] for key in ABILITIES if key in self.abilities},
            skills={self._final_name(skill): training for skill, training in self.skills.items()},
            conditionals=tuple(replace(bonus, skill=self._final_name(bonus.skill)) for bonus in self.conditionals),
            size=self.fields.get("size", _BLANK_SHEET.size),
            speed=self.fields.get("speed", _BLANK_SHEET.speed),
        )
        for name, value in self.fields.items():
            field = self.rules.fields.get(name)
            if name not in ("size", "speed") and (value or field is None or field.optional):
                sheet = sheet.with_trait(name, value)
        return with_kin(sheet, self.rules, self.own_skills)

    def _final_name(self, skill: str) -> str:
        """A skill's name on the sheet: Nature becomes Survival, unless the source has both."""
        equivalent = equivalent_skill(skill, self.rules)
        return skill if equivalent in self.skills else equivalent

    def _check_training(self, skill: str, training: Training) -> bool:
        for number in (training.printed or 0, training.other, training.passive):
            if not self._check_range(skill, number):
                return False
        return self._check_range(skill, training.ranks or 0, lowest=0)

    def _check_range(self, what: str, value: float, lowest: int = -limits.NUMBER, highest: int = limits.NUMBER) -> bool:
        """Whether a sheet can hold the value. Warns if it cannot."""
        if lowest <= value <= highest:
            return True
        self.warn(f"{what} is left out: it must be from {lowest} to {highest}, not {quoted(value)}.")
        return False


def check_count(characters: int) -> None:
    limits.at_most("characters in one import", characters, limits.CAST)


def check_rough_count(text: str) -> None:
    """Refuse a text that has far too many stat blocks, without taking the time to read them."""
    text = f"\n{text}"
    check_count(text.count("```statblock"))
    check_count(len(_SCORES.findall(text)))
    armor_lines = len(_ARMOR_LINE.findall(text))
    if armor_lines > limits.CAST:
        check_count(min(armor_lines, len(_HIT_POINTS_LINE.findall(text))))


def finish(drafts: list[CharacterDraft], warnings: list[str], plain: Plain | None = None) -> CharactersRead:
    """The reading of these drafts, with their warnings after the source's own. With no drafts, it is refused."""
    if not drafts:
        raise Refusal(" ".join(["No character could be read.", *warnings[:3]]))
    times_named = Counter(names.fold(draft.name) for draft in drafts)
    namesakes = [draft for draft in drafts if times_named[names.fold(draft.name)] > 1]
    _number_namesakes(drafts)
    warnings = list(warnings)
    for draft in drafts:
        draft.drop_constitution_of_the_unliving()
        draft.warn_of_unused_saves()
        draft.warn_of_foreign_figures()
        warnings += [f"{draft.name}: {text}" for text in draft.warnings[:_MOST_WARNINGS_EACH]]
        unlisted = len(draft.warnings) - _MOST_WARNINGS_EACH
        if unlisted > 0:
            warnings.append(f"{draft.name}: {unlisted:,} more things were not read.")
    return CharactersRead(
        tuple(draft.to_character() for draft in drafts),
        tuple(warnings),
        plain,
        notes=tuple(f"{draft.name}: {note}" for draft in drafts for note in draft.notes()),
        sources={draft.name: draft.source for draft in drafts if draft.source},
        namesakes=frozenset(draft.name for draft in namesakes),
    )


def _number_namesakes(drafts: list[CharacterDraft]) -> None:
    """Rename the second Guard “Guard 2”. An import updates by name, so it would otherwise replace the first."""
    taken = {names.fold(draft.name) for draft in drafts}
    last_number: dict[str, int] = {}
    for draft in drafts:
        name = draft.name
        folded = names.fold(name)
        if folded not in last_number:
            last_number[folded] = 1
            continue
        draft.warn(f"numbered, because {quoted(name)} comes more than once.")
        while names.fold(draft.name) in taken:
            last_number[folded] += 1
            draft.name = names.numbered(name, last_number[folded])
        taken.add(names.fold(draft.name))
