"""A 5etools creature's modifiers, and the changes of a copy that work on its figures and spells."""

import re
from collections.abc import Callable
from typing import Any

from gmscreen import limits
from gmscreen.importers.compendia.creatures import modifier
from gmscreen.importers.compendia.fivetools.entries import as_list
from gmscreen.importers.fifth_exports.totals import SKILLS
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, value_at, whole_at

_SKILL_ABILITIES = {skill.name.lower(): skill.ability for skill in SKILLS}
_SIZES = list("TSMLHG")


def ability_modifier(monster: Json, ability: str) -> int:
    return modifier(whole_at(monster, ability))


def proficiency(monster: Json) -> int:
    challenge = whole_at(monster, "cr", "cr") or whole_at(monster, "cr") or 1
    return 2 + (challenge - 1) // 4


def _added_totals(monster: Json, key: str, multiples: Json) -> Json:
    """The saves or skills, with each of `multiples` at so many times the proficiency bonus, unless it has more."""
    totals = dict(object_at(monster, key))
    for name in multiples:
        total = ability_modifier(monster, _SKILL_ABILITIES.get(name, name))
        total += proficiency(monster) * (whole_at(multiples, name) or 0)
        before = whole_at(totals, name)
        totals[name] = f"{total if before is None else max(total, before):+}"
    return {key: totals}


def _added_senses(monster: Json, change: Json) -> Json:
    senses = [each for each in as_list(monster.get("senses")) if isinstance(each, str)]
    for added in as_list(change.get("senses")):
        name = text_at(added, "type").lower()
        same = [each for each in senses if name and each.lower().startswith(name)]
        feet = whole_at(added, "range") or 0
        if feet > max(map(int, re.findall(r"\d{1,5}", " ".join(same))), default=0):
            senses = [*(each for each in senses if each not in same), f"{name} {feet} ft."]
    return {"senses": senses}


def _capped_size(monster: Json, change: Json) -> Json | None:
    if change.get("max") not in _SIZES:
        return None
    allowed = _SIZES[: _SIZES.index(change["max"]) + 1]
    return {"size": [size for size in as_list(monster.get("size")) if size in allowed] or allowed[-1:]}


def _scaled(figures: Json, change: Json) -> Json | None:
    """One figure, or all for `*`, after a `scalarAddProp` or a `scalarMultProp`."""
    scalar = change.get("scalar")
    if not isinstance(scalar, int | float) or not abs(scalar) <= limits.NUMBER:
        return None
    scaled = dict(figures)
    for name in figures if change.get("prop") == "*" else [text_at(change, "prop")]:
        if (before := whole_at(figures, name)) is not None:
            after = int(before + scalar if change["mode"] == "scalarAddProp" else before * scalar)
            scaled[name] = f"{after:+}" if isinstance(figures[name], str) else after
    return scaled


def _with_added(old: list[Any], listed: list[Any]) -> list[Any]:
    return old + listed


def _with_removed(old: list[Any], listed: list[Any]) -> list[Any]:
    return [spell for spell in old if spell not in listed]


def _with_replaced(old: list[Any], listed: list[Any]) -> list[Any]:
    swaps = {text_at(each, "replace"): as_list(value_at(each, "with")) for each in listed}
    return [new for spell in old for new in swaps.get(str(spell), [spell])]


def _changed_spells(monster: Json, change: Json, edit: Callable[[list[Any], list[Any]], list[Any]]) -> Json | None:
    """Only the first of a creature's kinds of spellcasting is changed."""
    blocks = objects_at(monster, "spellcasting")
    if not blocks:
        return None
    block = dict(blocks[0])
    for key, listed in change.items():
        if isinstance(listed, list):
            block[key] = edit(as_list(block.get(key)), listed)
        elif isinstance(listed, dict):
            groups = block[key] = dict(object_at(block, key))
            for name, group in listed.items():
                if key == "spells":
                    level = object_at(groups, name) | object_at(listed, name)
                    spells = as_list(group.get("spells") if isinstance(group, dict) else group)
                    groups[name] = level | {"spells": edit(as_list(value_at(groups, name, "spells")), spells)}
                else:
                    groups[name] = edit(as_list(groups.get(name)), as_list(group))
    return {"spellcasting": [block, *blocks[1:]]}


def changed_figures(monster: Json, change: Json, key: str) -> Json | None:
    """The keys that the change gives new values. None if it is no change of figures, or cannot be made."""
    match change["mode"]:
        case "addSkills":
            return _added_totals(monster, "skill", object_at(change, "skills"))
        case "addSaves":
            return _added_totals(monster, "save", object_at(change, "saves"))
        case "addSenses":
            return _added_senses(monster, change)
        case "maxSize":
            return _capped_size(monster, change)
        case "addSpells":
            return _changed_spells(monster, change, _with_added)
        case "removeSpells":
            return _changed_spells(monster, change, _with_removed)
        case "replaceSpells":
            return _changed_spells(monster, change, _with_replaced)
        case "scalarAddProp" | "scalarMultProp":
            scaled = _scaled(monster if key == "_" else object_at(monster, key), change)
            return scaled if key == "_" or scaled is None else {key: scaled}
    return None
