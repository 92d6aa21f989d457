"""Actors exported from the D35E system of Foundry VTT."""

import math
import re
from typing import Any

from gmscreen.importers.draft import SIZES, CharacterDraft
from gmscreen.importers.json_values import object_at, system_of, text_at, value_at, whole_at
from gmscreen.importers.plain_block import BlockAttack, write_block
from gmscreen.importers.reading import quoted
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_SKILLS_BY_CODE = {
    "apr": "Appraise",
    "aut": "Autohypnosis",
    "blc": "Balance",
    "blf": "Bluff",
    "clm": "Climb",
    "coc": "Concentration",
    "crf": "Craft",
    "dev": "Disable Device",
    "dip": "Diplomacy",
    "dis": "Disguise",
    "dsc": "Decipher Script",
    "esc": "Escape Artist",
    "fog": "Forgery",
    "gif": "Gather Information",
    "han": "Handle Animal",
    "hea": "Heal",
    "hid": "Hide",
    "int": "Intimidate",
    "jmp": "Jump",
    "kar": "Knowledge (arcana)",
    "kdu": "Knowledge (dungeoneering)",
    "ken": "Knowledge (engineering)",
    "kge": "Knowledge (geography)",
    "khi": "Knowledge (history)",
    "klo": "Knowledge (local)",
    "kna": "Knowledge (nature)",
    "kno": "Knowledge (nobility and royalty)",
    "kpl": "Knowledge (the planes)",
    "kps": "Knowledge (psionics)",
    "kre": "Knowledge (religion)",
    "lis": "Listen",
    "mos": "Move Silently",
    "opl": "Open Lock",
    "prf": "Perform",
    "pro": "Profession",
    "psi": "Psicraft",
    "rid": "Ride",
    "sen": "Sense Motive",
    "slt": "Sleight of Hand",
    "spk": "Speak Language",
    "spl": "Spellcraft",
    "spt": "Spot",
    "src": "Search",
    "sur": "Survival",
    "swm": "Swim",
    "tmb": "Tumble",
    "umd": "Use Magic Device",
    "upd": "Use Psionic Device",
    "uro": "Use Rope",
}
_SIZES_BY_CODE = dict(zip(("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"), SIZES, strict=True))
# Where each field of a sheet is, under the actor's `attributes`.
_PATHS_BY_FIELD = {
    "speed": ("speed", "land", "total"),
    "armor": ("ac", "normal", "total"),
    "initiative": ("init", "total"),
    "acp": ("acp", "total"),
}
_SAVES_BY_CODE = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_ATTACK_BY_SIZE = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
_LARGEST_MULTIPLIER = 10
_ATTACKS_NOTE = "The export holds no attack totals. These are added up without feats or effects."
# Foundry's other d20 systems have the same outline, and mean other things by some of the same codes.
_CODES_OF_OTHER_SYSTEMS = {"acr", "ath", "prc", "ste", "stl", "acrobatics", "athletics", "stealth"}


def is_d35e(actor: Any) -> bool:
    """Whether the actor has scores, and no skill of another game."""
    system = system_of(actor)
    # Only a skill that the user added has a name beside its code.
    codes = {code for code, skill in object_at(system, "skills").items() if not value_at(skill, "name")}
    if codes & _CODES_OF_OTHER_SYSTEMS or (codes and codes.isdisjoint(_SKILLS_BY_CODE)):
        return False
    return any(object_at(system, "abilities", ability).keys() & {"total", "value"} for ability in ABILITIES)


def read_d35e(actor: dict[str, Any], rules: RuleSet) -> CharacterDraft:
    system = system_of(actor)
    name = actor.get("name")
    draft = CharacterDraft(name if isinstance(name, str) else "", rules)
    draft.is_likely_pc = actor.get("type") == "character"
    _read_scores(system, draft)
    _read_skills(system, draft)
    _read_fields(system, draft)
    _read_figures(system, draft)
    attacks = _attacks(actor.get("items"), system, draft)
    touch = whole_at(system, "attributes", "ac", "touch", "total")
    write_block(draft, attacks, _ATTACKS_NOTE if attacks else "", touch, _qualities(system))
    return draft


def _qualities(system: dict[str, Any]) -> list[str]:
    """What the actor withstands, as the traits of its sheet give it."""
    traits = object_at(system, "traits")
    given = [("DR", text_at(traits, "dr")), ("resistance to", text_at(traits, "eres"))]
    for code, label in (("di", "immunity to"), ("ci", "immunity to"), ("dv", "vulnerability to")):
        ticked = value_at(traits, code, "value")
        words = [*(ticked if isinstance(ticked, list) else ()), *text_at(traits, code, "custom").split(";")]
        given += [(label, word) for word in words if isinstance(word, str)]
    return [f"{label} {words.strip().lower()}" for label, words in given if words.strip()]


def _read_scores(system: dict[str, Any], draft: CharacterDraft) -> None:
    for ability in ABILITIES:
        given = object_at(system, "abilities", ability)
        score = _read_number(draft, ability.title(), given.get("total", given.get("value")))
        if score is not None:
            # Foundry writes 0 for an ability that the creature lacks.
            draft.set_score(ability, math.floor(score) or None)
    draft.warn_of_missing_scores()


def _read_skills(system: dict[str, Any], draft: CharacterDraft) -> None:
    for code, skill in object_at(system, "skills").items():
        name = _SKILLS_BY_CODE.get(code) or str(value_at(skill, "name") or code)
        _read_skill(draft, name, skill)
        for key, specialty in object_at(skill, "subSkills").items():
            _read_skill(draft, f"{name} ({value_at(specialty, 'name') or key})", specialty)
    if all(training.printed is None for training in draft.skills.values()):
        draft.warn("the export holds no skill totals. Open the sheet in Foundry, change something, and export again.")
    draft.gives.add("skills")


def _read_skill(draft: CharacterDraft, name: str, skill: Any) -> None:
    total = _read_number(draft, f"the total of {quoted(name)},", value_at(skill, "mod"))
    ranks = _read_number(draft, f"the ranks of {quoted(name)},", value_at(skill, "rank"))
    if total is not None:
        draft.add_total(name, math.floor(total), ranks)
    elif ranks:
        draft.add_total(name, None, ranks)


def _read_fields(system: dict[str, Any], draft: CharacterDraft) -> None:
    for field, path in _PATHS_BY_FIELD.items():
        value = _read_number(draft, field.title(), value_at(system, "attributes", *path))
        if value is not None:
            number = math.floor(value)
            draft.set_number(field, abs(number) if field == "acp" else number)
    size = value_at(system, "traits", "actualSize") or value_at(system, "traits", "size")
    if not size or not isinstance(size, str):
        return
    if size in _SIZES_BY_CODE:
        draft.fields["size"] = _SIZES_BY_CODE[size]
    else:
        draft.warn_unreadable("the size", size)


def _read_figures(system: dict[str, Any], draft: CharacterDraft) -> None:
    attributes = object_at(system, "attributes")
    # A blank actor has 0 of both, and an old export may have only its present hit points.
    hit_points = value_at(attributes, "hp", "max") or value_at(attributes, "hp", "value")
    for field, given in (("hp", hit_points), ("level", value_at(attributes, "hd", "total"))):
        if number := _read_number(draft, field.title(), given):
            draft.set_number(field, math.floor(number))
    for code, save in _SAVES_BY_CODE.items():
        total = _read_number(draft, save.title(), value_at(attributes, "savingThrows", code, "total"))
        if total is not None:
            draft.set_save(save, math.floor(total))


def _attacks(items: Any, system: dict[str, Any], draft: CharacterDraft) -> list[BlockAttack]:
    """The actor's attacks with weapons, natural ones too. Its items may be a list, or stand under their ids."""
    if isinstance(items, dict):
        items = list(items.values())
    if not isinstance(items, list):
        return []
    if any(isinstance(item, str) for item in items):
        draft.warn("the export lists its items by id alone, so it holds no attacks. Give them with Add a power.")
    base = _whole(value_at(system, "attributes", "bab", "total")) + _ATTACK_BY_SIZE[draft.fields.get("size", "Medium")]
    attacks = []
    for item in items:
        details = system_of(item)
        action = details.get("actionType")
        if value_at(item, "type") != "attack" or action not in ("mwak", "rwak"):
            continue
        bonus = base + _modifier(details, "attack", draft) + _whole(details.get("attackBonus"))
        bonus += _whole(details.get("enh"))
        attacks.append(BlockAttack(str(item.get("name", "")), f"{bonus:+}", _damage(details, draft), action == "rwak"))
    return attacks


def _damage(details: dict[str, Any], draft: CharacterDraft) -> str:
    """An attack's first damage, or empty unless it is plain dice. Foundry's formulas are not worked out."""
    match value_at(details, "damage", "parts"):
        case [[str(formula), *_], *_] if dice := re.fullmatch(r"(\d+d\d+)([-+]\d{1,3})?", formula.replace(" ", "")):
            modifier = _modifier(details, "damage", draft)
            times = _read_number(draft, "a damage multiplier,", value_at(details, "ability", "damageMult"))
            if modifier > 0 and times is not None and 0 <= times <= _LARGEST_MULTIPLIER:
                modifier = math.floor(modifier * times)
            bonus = modifier + _whole(dice[2]) + _whole(details.get("enh"))
            return f"{dice[1]}{bonus:+}" if bonus else dice[1]
    return ""


def _modifier(details: dict[str, Any], use: str, draft: CharacterDraft) -> int:
    """The modifier of the ability that the attack names for this use."""
    score = draft.abilities.get(str(value_at(details, "ability", use)))
    return 0 if score is None else (score - 10) // 2


def _whole(value: Any) -> int:
    """A value as a whole number, or 0 for an empty box or a formula."""
    return int(value) if re.fullmatch(r"[-+]?\d{1,3}", str(value)) else 0


def _read_number(draft: CharacterDraft, what: str, value: Any) -> float | None:
    """The value as a number, or None. Foundry keeps what was typed into some boxes as text."""
    if value is None or value == "":
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        draft.warn_unreadable(what, value if isinstance(value, str | float) else "…")
        return None
    return number
