"""Characters and NPCs exported from the dnd5e system of Foundry VTT: their scores, skills, saves and initiative."""

import math
from typing import Any

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.fifth_exports import dnd5e_attacks, dnd5e_creatures, dnd5e_figures, dnd5e_traits
from gmscreen.importers.fifth_exports.dnd5e_actor import Actor
from gmscreen.importers.fifth_exports.totals import SKILLS, ExportTotal, SkillKey, Totals, fill
from gmscreen.importers.json_values import Json, object_at, system_of, text_at, value_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_CODES = {skill.foundry_code for skill in SKILLS}
# The systems for the fourth edition and for Pathfinder have none of these.
_TELLING_CODES = {"ani", "inv", "med", "dec"}
_ATHLETIC = ("str", "dex", "con")
_SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
_EXTRA_ATTACKS = ("Extra Attack", "Two Extra Attacks", "Three Extra Attacks")


def is_dnd5e(document: Any, is_declared: bool) -> bool:
    """Whether a Foundry actor is of the dnd5e system. `is_declared` is whether the export says so itself."""
    system = system_of(document)
    if not object_at(system, "abilities") or value_at(document, "type") not in (None, "character", "npc"):
        return False
    codes = object_at(system, "skills").keys()
    if is_declared or (codes & _TELLING_CODES and len(codes - _CODES) <= len(codes & _CODES) / 4):
        return True
    return codes <= _CODES and "proficient" in object_at(system, "abilities", "str")


def read_dnd5e(document: Json, rules: RuleSet) -> CharacterDraft:
    is_character = document.get("type") == "character"
    draft = CharacterDraft(text_at(document, "name"), rules, pc=True if is_character else None)
    actor = Actor(document, draft)
    totals = Totals(_level(actor, is_character), {})
    _read_scores(actor, totals)
    totals.skills = {skill.name: _skill(actor, totals, skill) for skill in SKILLS}
    totals.saves = {ability: _save(actor, totals, ability) for ability in ABILITIES}
    for code in sorted(object_at(actor.system, "skills").keys() - _CODES):
        draft.warn(f"the added skill {quoted(code)} is left out.")
    totals.initiative = _initiative(actor, totals)
    totals.hit_points = dnd5e_figures.hit_points(actor, totals)
    totals.armor = dnd5e_figures.armor_class(actor, totals)
    totals.speed = dnd5e_figures.speed(actor)
    totals.size = _SIZES.get(actor.word("traits.size"))
    totals.reliable = actor.flag("reliableTalent") or actor.has_item("Reliable Talent")
    totals.attacks = dnd5e_attacks.attacks(actor, totals)
    totals.extra_attacks = _extra_attacks(actor) if is_character else 0
    totals.repertoire = dnd5e_traits.repertoire(actor, totals)
    if document.get("type") == "npc":
        totals.repertoire = dnd5e_creatures.with_powers(actor, totals, totals.repertoire)
        draft.particulars = dnd5e_creatures.particulars(actor)
        draft.warnings = list(dict.fromkeys(draft.warnings))
    actor.warn_of_unused_changes()
    fill(draft, totals)
    return draft


def _extra_attacks(actor: Actor) -> int:
    """A fighter gains a second at level 11 and a third at level 20, whatever the feature is then called."""
    if not any(text_at(item, "name").startswith(_EXTRA_ATTACKS) for item in actor.items):
        return 0
    fighters = (item for item in actor.items if (item.get("type"), item.get("name")) == ("class", "Fighter"))
    level = max((whole_at(system_of(item), "levels") or 0 for item in fighters), default=0)
    return 1 + (level >= 11) + (level >= 20)


def _level(actor: Actor, is_character: bool) -> int:
    """The actor's level, or its challenge rating, which gives the same proficiency bonus."""
    levels = sum(whole_at(each, "levels") or 0 for each in actor.items_of("class"))
    if is_character:
        return levels or whole_at(actor.system, "details", "level") or 1
    return max(levels, actor.whole("details.cr"), 1)


def _read_scores(actor: Actor, totals: Totals) -> None:
    """Read the ability scores, and give them to the actor for its formulas to refer to."""
    actor.known["details.level"] = totals.level
    actor.known["prof"] = totals.proficiency
    proficiency = math.floor(totals.proficiency + _added_proficiency(actor))
    actor.known["prof"] = proficiency
    actor.known["attributes.prof"] = proficiency
    for item in actor.items:
        if item.get("type") == "class":
            identifier = text_at(system_of(item), "identifier") or text_at(item, "name").lower()
            actor.known[f"classes.{identifier}.levels"] = whole_at(system_of(item), "levels") or 0
    for ability in ABILITIES:
        if whole_at(actor.system, "abilities", ability, "value") is not None:
            totals.scores[ability] = actor.whole(f"abilities.{ability}.value")
        actor.known[f"abilities.{ability}.value"] = totals.scores.get(ability, 10)
        actor.known[f"abilities.{ability}.mod"] = totals.modifier(ability)


def _added_proficiency(actor: Actor) -> float:
    """What effects add to the proficiency bonus. An old export also stores the bonus itself, which may be stale."""
    return actor.number("attributes.prof") - (whole_at(actor.system, "attributes", "prof") or 0)


def _has_2024_rules(actor: Actor) -> bool:
    return any(text_at(each, "source", "rules") == "2024" for each in actor.items_of("class"))


def _is_athletic(actor: Actor, ability: str) -> bool:
    return ability in _ATHLETIC and actor.flag("remarkableAthlete") and not _has_2024_rules(actor)


def _ability(actor: Actor, path: str, usual: str) -> str:
    chosen = actor.word(path)
    return chosen if chosen in ABILITIES else usual


def _check_bonus(actor: Actor, totals: Totals, ability: str) -> int:
    """What every check with this ability has, before proficiency."""
    return totals.modifier(ability) + actor.whole(f"abilities.{ability}.bonuses.check", "bonuses.abilities.check")


def _skill(actor: Actor, totals: Totals, skill: SkillKey) -> ExportTotal:
    path = f"skills.{skill.foundry_code}"
    ability = _ability(actor, f"{path}.ability", skill.ability)
    multiplier = min(actor.number(f"{path}.value"), 2)
    if multiplier < 1 and _is_athletic(actor, ability):
        multiplier = 0.5
        bonus = math.ceil(actor.known["prof"] / 2)
    else:
        if multiplier == 0 and actor.flag("jackOfAllTrades"):
            multiplier = 0.5
        bonus = math.floor(actor.known["prof"] * multiplier)
    bonus += _check_bonus(actor, totals, ability) + actor.whole(f"{path}.bonuses.check", "bonuses.abilities.skill")
    passive = actor.whole(f"{path}.bonuses.passive")
    if skill.foundry_code in ("prc", "inv") and actor.flag("observantFeat"):
        passive += 5
    return ExportTotal(bonus, multiplier, passive)


def _save(actor: Actor, totals: Totals, ability: str) -> ExportTotal:
    multiplier = 1 if actor.flag("diamondSoul") else min(actor.number(f"abilities.{ability}.proficient"), 1)
    bonus = totals.modifier(ability) + math.floor(actor.known["prof"] * multiplier)
    return ExportTotal(bonus + actor.whole(f"abilities.{ability}.bonuses.save", "bonuses.abilities.save"), multiplier)


def _initiative(actor: Actor, totals: Totals) -> int:
    ability = _ability(actor, "attributes.init.ability", "dex")
    # Old versions keep the typed bonus in `value`, and a sum of their own in `bonus`.
    is_old = "value" in object_at(actor.system, "attributes", "init")
    bonus = _check_bonus(actor, totals, ability)
    bonus += actor.whole("attributes.init.value" if is_old else "attributes.init.bonus")
    proficiency = actor.known["prof"]
    if _has_2024_rules(actor):
        return bonus + proficiency if actor.flag("initiativeAlert") else bonus
    if actor.flag("initiativeAlert"):
        bonus += 5
    if _is_athletic(actor, ability):
        return bonus + math.ceil(proficiency / 2)
    return bonus + proficiency // 2 if actor.flag("jackOfAllTrades") else bonus
