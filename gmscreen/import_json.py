"""The characters and spells in the JSON answer of `gmscreen import`."""

from typing import Any

import msgspec

from gmscreen.importers.fifth_exports.totals import ABILITY_NAMES
from gmscreen.model.imported import SAVES, ImportedCharacter
from gmscreen.model.powers import Power, Repertoire, Spell
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_ADJUSTMENTS = {"resistances": "resist", "immunities": "immune", "vulnerabilities": "vulnerable"}


def character_as_json(who: ImportedCharacter, rules: RuleSet) -> dict[str, Any]:
    sheet = who.sheet
    return {
        "name": who.name,
        "pc": bool(who.pc),
        "abilities": {ability: sheet.score(ability) for ability in ABILITIES},
        "skills": {skill: rules.total(sheet, skill) for skill in sheet.skills if skill not in rules.saves},
        "conditionals": [msgspec.structs.asdict(bonus) for bonus in sheet.conditionals],
        **{field: rules.field_value(sheet, field) for field in ("size", "speed") if field in who.gives},
        **_figures_as_json(who),
        **_repertoire_as_json(who),
    }


def _figures_as_json(who: ImportedCharacter) -> dict[str, Any]:
    """The combat figures that the source gives, with its saves or defences even where the sheet cannot use them."""
    figures = {
        "hp": who.hit_points,
        "ac": who.sheet.number("armor"),
        "initiative": who.sheet.number("initiative"),
        "saves": who.saves or None,
        "defences": who.defences or None,
    }
    given: dict[str, Any] = {key: value for key, value in figures.items() if value is not None}
    if "fortitude" in who.saves or "fortitude" in who.gives:
        given["fortitude"] = who.saves.get("fortitude", who.sheet.number("fortitude"))
    return given


def _repertoire_as_json(who: ImportedCharacter) -> dict[str, Any]:
    repertoire = who.repertoire
    plain_traits = [trait for trait in repertoire.damage_traits if not trait.exception]
    return {
        "cr": who.particulars.challenge or None,
        "xp": who.particulars.xp,
        "multiattack": _attacks_in_a_turn(repertoire),
        **{
            key: [trait.type for trait in plain_traits if trait.adjustment == adjustment]
            for key, adjustment in _ADJUSTMENTS.items()
        },
        "powers": [_power_as_json(power) for power in repertoire.powers],
    }


def _attacks_in_a_turn(repertoire: Repertoire) -> int | None:
    """None if it has no attack, or if its multiattack could not be counted."""
    if repertoire.multiattacks:
        saves_alone = {power.name for power in repertoire.powers if power.save and power.attack is None}
        blows = repertoire.multiattacks[0].powers
        return sum(name not in saves_alone for name in blows) or len(blows) or None
    if any(power.name.lower().startswith(("multi", "full attack")) for power in repertoire.powers):
        return None
    return 1 if any(power.attack is not None for power in repertoire.powers) else None


def _power_as_json(power: Power) -> dict[str, Any]:
    return {
        "name": power.name,
        "section": power.section,
        "attack": power.attack,
        "save": {"kind": power.save.kind, "dc": power.save.dc} if power.save else None,
        "damage": _damage_as_json(
            power.damage or (power.save_damage if power.attack is None else ()) or _only_ability_damage(power)
        ),
        "recharge": power.uses.recharge or None if power.uses else None,
    }


def _only_ability_damage(power: Power) -> tuple[DamagePart, ...]:
    """What an attack deals straight on a hit, if that is to an ability. Its type says so, as "Wisdom drain"."""
    return power.ability_damage if power.attack is not None and power.save is None else ()


def _damage_as_json(parts: tuple[DamagePart, ...]) -> list[dict[str, Any]] | None:
    """The parts that are always dealt, or None if there are none."""
    return [{"dice": part.dice, "type": part.type or None} for part in parts if not part.when] or None


def _printed_save(spell: Spell) -> str | None:
    """The save of a spell that is only text, under the key that a power's would have, if it has one."""
    printed = spell.save.lower()
    keys = [key for key, name in ABILITY_NAMES.items() if name.lower() == printed]
    keys += [save for save in SAVES if printed.startswith(save)]
    if keys:
        return keys[0]
    return None if printed in ("", "none") else spell.save


def spell_as_json(spell: Spell) -> dict[str, Any]:
    power = spell.power or Power(spell.name)
    return {
        "name": spell.name,
        "level": spell.level,
        "concentration": spell.concentration,
        "save": power.save.kind if power.save else _printed_save(spell),
        "damage": _damage_as_json(power.damage or power.save_damage or spell.other_damage),
        "levels": spell.levels or None,
        "per_caster_levels": spell.per_caster_levels or None,
    }
