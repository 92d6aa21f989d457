"""A Foundry dnd5e weapon as its enchantments change it. From the 2024 rules on, even a plain +1 is one."""

import json
from copy import deepcopy

from gmscreen.importers.fifth_exports.dnd5e_actor import Actor, Change, changed_number, changes_of, lacks_attunement
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.fifth_exports.weapons import Unsure
from gmscreen.importers.json_values import Json, object_at, objects_at, system_of, text_at
from gmscreen.importers.reading import quoted

_COSMETIC = ("img", "description", "price", "rarity", "weight", "unidentified", "uses", "range", "flags", "source")
_EXTRA_DAMAGE = ("damage.parts", "damage.base.bonus")


def enchanted(actor: Actor, item: Json) -> tuple[str, Json]:
    """The weapon's name and details. A spell that happens to be on it, such as True Strike, does not last."""
    name = text_at(item, "name")
    weapon = deepcopy(system_of(item))
    spells = {text_at(each, "_id") for each in actor.items if each.get("type") == "spell"} - {""}
    lasting = (each for each in _applied(item) if spells.isdisjoint(text_at(each, "origin").split(".")))
    changes = [change for effect in lasting for change in changes_of(effect)]
    for path, change in sorted(changes, key=lambda each: each[1].priority):
        if path == "name":
            name = name + str(change.value) if change.mode == "add" else str(change.value).replace("{}", name)
        elif path.partition(".")[0] not in _COSMETIC:
            _change(weapon, path, change)
    if lacks_attunement(weapon) and any(path in _EXTRA_DAMAGE for path, _ in changes):
        raise Unsure("its extra damage may need an attunement that it lacks")
    return name, weapon


def _applied(item: Json) -> list[Json]:
    """The enchantments that are on the item, and not those that it can put on others."""
    offered = {
        text_at(each, "_id")
        for use in objects_at(system_of(item), "activities")
        for each in objects_at(use, "effects")
        if text_at(each, "_id")
    }
    enchantments = (each for each in objects_at(item, "effects") if each.get("type") == "enchantment")
    return [each for each in enchantments if not each.get("disabled") and text_at(each, "_id") not in offered]


def _change(weapon: Json, path: str, change: Change) -> None:
    old = work_out(weapon.get(path), {})
    amount = work_out(change.value, {})
    if path == "magicalBonus" and old is not None and amount is not None:
        weapon[path] = changed_number(old, change.mode, amount)
    elif path == "properties" and change.mode == "add" and isinstance(weapon.setdefault(path, []), list):
        weapon[path].append(change.value)
    elif path == "attunement":
        weapon[path] = change.value
    elif not _changed_damage(weapon, path, change):
        raise Unsure(f"an enchantment changes its {quoted(path)}")


def _changed_damage(weapon: Json, path: str, change: Change) -> bool:
    """Makes the change if it is one to the damage that is understood, and says whether it was."""
    base = object_at(weapon, "damage", "base")
    match path, change.mode:
        case "damage.base.bonus", "add":
            base["bonus"] = f"{base.get('bonus') or 0} + {change.value}"
        case "damage.base.custom.enabled", "override":
            base["custom"] = {**object_at(base, "custom"), "enabled": str(change.value).lower() == "true"}
        case "damage.base.custom.formula", "override":
            base["custom"] = {**object_at(base, "custom"), "formula": str(change.value)}
        case "damage.parts", "add" if part := _damage_part(change.value):
            for activity in objects_at(weapon, "activities"):
                damage = object_at(activity, "damage")
                activity["damage"] = {**damage, "parts": [*objects_at(damage, "parts"), part]}
        case _:
            return False
    return bool(base)


def _damage_part(value: object) -> Json:
    """Extra damage, written as an activity's part or as `[["1d6", "cold"]]`. Empty if it is neither."""
    try:
        written = json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return {}
    match written:
        case dict():
            return written
        case [[str(formula), str(kind)]]:
            return {"custom": {"enabled": True, "formula": formula}, "types": [kind]}
    return {}
