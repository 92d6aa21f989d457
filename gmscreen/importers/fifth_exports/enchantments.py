"""A Foundry dnd5e weapon as its enchantments change it. From the 2024 rules on, even a plain +1 is one."""

from copy import deepcopy

from gmscreen.importers.fifth_exports.dnd5e_actor import Actor, Change, changed_number, changes_of
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.fifth_exports.weapons import Unsure
from gmscreen.importers.json_values import Json, objects_at, system_of, text_at
from gmscreen.importers.reading import quoted

_COSMETIC = ("img", "description", "price", "rarity", "weight", "unidentified", "uses", "range", "flags", "source")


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
    else:
        raise Unsure(f"an enchantment changes its {quoted(path)}")
