"""A character from D&D Beyond: its scores, skills, saves and initiative."""

import math
import re
from typing import Any, NamedTuple

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.fifth_exports import beyond_attacks, beyond_figures, beyond_traits
from gmscreen.importers.fifth_exports.beyond_modifiers import ABILITIES_BY_ID, Modifiers
from gmscreen.importers.fifth_exports.totals import ABILITY_NAMES, SKILLS, ExportTotal, SkillKey, Totals, fill
from gmscreen.importers.json_values import Json, objects_at, text_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_HIGHEST_SCORE = 20
_RAISED_MAXIMUM = re.compile(r"\+(\d{1,2}) to (?:score maximum|maximum score)", re.IGNORECASE)
_STATED_MAXIMUM = re.compile(r"\bmax(?:imum)?(?: of| is now| is|:)? (\d\d)\b", re.IGNORECASE)
_MULTIPLIERS_BY_CUSTOM_LEVEL: dict[int | None, float] = {1: 0, 2: 0.5, 3: 1, 4: 2}
_CUSTOM_SKILL_ABILITY = 27
_CUSTOM_PASSIVES = {"Perception": 5, "Investigation": 6, "Insight": 7}


class CustomTypes(NamedTuple):
    """The `typeId`s of what a player can type into a skill or a save."""

    override: int
    bonuses: tuple[int, int]
    proficiency: int


_CUSTOM_SKILL = CustomTypes(23, (24, 25), 26)
_CUSTOM_SAVE = CustomTypes(38, (39, 40), 41)


def is_beyond(character: Any) -> bool:
    stats = objects_at(character, "stats")
    return bool(stats) and "id" in stats[0] and "classes" in character and "modifiers" in character


def read_beyond(character: Json, rules: RuleSet) -> CharacterDraft:
    draft = CharacterDraft(text_at(character, "name"), rules, pc=True)
    modifiers = Modifiers(character, draft)
    level = sum(whole_at(each, "level") or 0 for each in objects_at(character, "classes"))
    totals = Totals(max(level, 1), {})
    totals.added_proficiency = modifiers.bonus(totals, "proficiency-bonus")
    for ability in ABILITIES:
        score = _score(modifiers, ability)
        if score is not None:
            totals.scores[ability] = score
    totals.skills = {skill.name: _skill(modifiers, totals, skill) for skill in SKILLS}
    totals.saves = {ability: _save(modifiers, totals, ability) for ability in ABILITIES}
    for custom in objects_at(character, "customProficiencies"):
        if custom.get("type") == 1:
            draft.warn(f"the added skill {quoted(custom.get('name'))} is left out.")
    totals.initiative = _initiative(modifiers, totals)
    totals.hit_points = beyond_figures.hit_points(modifiers, totals)
    totals.armor = beyond_figures.armor_class(modifiers, totals)
    totals.speed = beyond_figures.speed(modifiers, totals)
    totals.size = beyond_figures.size(modifiers)
    totals.reliable = modifiers.has_feature("Reliable Talent")
    totals.attacks = beyond_attacks.attacks(modifiers, totals)
    extra_attacks = (whole_at(each, "value") or 0 for each in modifiers.find("set", "extra-attacks"))
    totals.extra_attacks = max(extra_attacks, default=0)
    totals.repertoire = beyond_traits.repertoire(modifiers, totals)
    fill(draft, totals)
    return draft


def _stat(character: Json, table: str, ability: str) -> int | None:
    for stat in objects_at(character, table):
        if ABILITIES_BY_ID.get(whole_at(stat, "id")) == ability:
            return whole_at(stat, "value")
    return None


def _score(modifiers: Modifiers, ability: str) -> int | None:
    if override := _stat(modifiers.character, "overrideStats", ability):
        return override
    base = _stat(modifiers.character, "stats", ability)
    if base is None:
        return None
    subject = f"{ABILITY_NAMES[ability].lower()}-score"
    bonuses = modifiers.find("bonus", subject)
    raised = base + sum(whole_at(each, "value") or 0 for each in bonuses)
    highest = max(base, _maximum(modifiers, ability, bonuses))
    if raised > highest:
        modifiers.draft.warn(f"{ABILITY_NAMES[ability]} adds up to {raised}, and is held to its maximum of {highest}.")
    score = min(raised, highest) + (_stat(modifiers.character, "bonusStats", ability) or 0)
    return max([score, *(whole_at(each, "value") or 0 for each in modifiers.find("set", subject))])


def _maximum(modifiers: Modifiers, ability: str, bonuses: list[Json]) -> int:
    def values(kind: str) -> list[int]:
        found = modifiers.find(kind, "ability-score-maximum", f"{ABILITY_NAMES[ability].lower()}-score-maximum")
        own = (each for each in found if ABILITIES_BY_ID.get(whole_at(each, "statId"), ability) == ability)
        return [whole_at(each, "value") or 0 for each in own]

    notes = " ".join(text_at(each, "restriction") for each in bonuses)
    raised = _HIGHEST_SCORE + max(sum(values("bonus")), sum(map(int, _RAISED_MAXIMUM.findall(notes))))
    return max([raised, *values("set"), *map(int, _STATED_MAXIMUM.findall(notes))])


def _checks_with(ability: str) -> tuple[str, str]:
    return ("ability-checks", f"{ABILITY_NAMES[ability].lower()}-ability-checks")


def _proficiency(modifiers: Modifiers, totals: Totals, *subjects: str) -> ExportTotal:
    if modifiers.has("expertise", *subjects) or modifiers.has("twice-proficiency", *subjects):
        return ExportTotal(2 * totals.proficiency, 2)
    if modifiers.has("proficiency", *subjects):
        return ExportTotal(totals.proficiency, 1)
    if modifiers.has("half-proficiency-round-up", *subjects):
        return ExportTotal(math.ceil(totals.proficiency / 2), 0.5)
    if modifiers.has("half-proficiency", *subjects):
        return ExportTotal(totals.proficiency // 2, 0.5)
    return ExportTotal(0, 0)


def _total(
    modifiers: Modifiers, totals: Totals, ability: str, subjects: tuple[str, ...], types: CustomTypes, value_id: int
) -> ExportTotal:
    proficiency = _proficiency(modifiers, totals, *subjects)
    chosen = _MULTIPLIERS_BY_CUSTOM_LEVEL.get(modifiers.custom(types.proficiency, value_id))
    if chosen is not None:
        proficiency = ExportTotal(math.floor(totals.proficiency * chosen), chosen)
    bonus = modifiers.custom(types.override, value_id)
    if bonus is None:
        bonus = totals.modifier(ability) + proficiency.bonus + modifiers.bonus(totals, *subjects)
        bonus += sum(modifiers.custom(type_id, value_id) or 0 for type_id in types.bonuses)
    return ExportTotal(bonus, proficiency.multiplier)


def _skill(modifiers: Modifiers, totals: Totals, skill: SkillKey) -> ExportTotal:
    ability = ABILITIES_BY_ID.get(modifiers.custom(_CUSTOM_SKILL_ABILITY, skill.beyond_id), skill.ability)
    subject = skill.name.lower().replace(" ", "-")
    total = _total(modifiers, totals, ability, (subject, *_checks_with(ability)), _CUSTOM_SKILL, skill.beyond_id)
    if skill.name in _CUSTOM_PASSIVES and (typed := modifiers.custom(_CUSTOM_PASSIVES[skill.name])):
        return total._replace(passive=typed - 10 - total.bonus)
    return total._replace(passive=modifiers.bonus(totals, f"passive-{subject}"))


def _save(modifiers: Modifiers, totals: Totals, ability: str) -> ExportTotal:
    subjects = ("saving-throws", f"{ABILITY_NAMES[ability].lower()}-saving-throws")
    return _total(modifiers, totals, ability, subjects, _CUSTOM_SAVE, ABILITIES.index(ability) + 1)


def _initiative(modifiers: Modifiers, totals: Totals) -> int:
    # Where Jack of All Trades helps initiative, it has a modifier of its own for that.
    proficiency = _proficiency(modifiers, totals, "initiative", "dexterity-ability-checks")
    return totals.modifier("dex") + proficiency.bonus + modifiers.bonus(totals, "initiative", *_checks_with("dex"))
