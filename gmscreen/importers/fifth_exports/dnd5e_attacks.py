"""The weapon attacks of a Foundry dnd5e actor, which stores none of their totals."""

import math
import re
from typing import Any, NamedTuple

from gmscreen.importers.fifth_exports import weapons
from gmscreen.importers.fifth_exports.class_dice import with_class_dice
from gmscreen.importers.fifth_exports.dnd5e_actor import Actor, has_property, lacks_attunement
from gmscreen.importers.fifth_exports.enchantments import enchanted
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.fifth_exports.totals import Totals
from gmscreen.importers.fifth_exports.weapons import Unsure, Weapon
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, value_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.sheet import ABILITIES

_CATEGORIES = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_FLAVOUR = re.compile(r"\[[^\[\]]{0,40}\]")  # as in 1d6[fire]
_PROFICIENCIES = "traits.weaponProf.value"


class _Use(NamedTuple):
    """How a weapon attacks. Old versions keep this on the weapon, and those from 4 on in one of its activities."""

    is_ranged: bool
    ability: str
    bonus: Any  # a formula
    is_flat: bool  # the bonus is the whole total
    damage: list[tuple[str, str]]  # formulas and their types, the weapon's own first


def attacks(actor: Actor, totals: Totals) -> list[Weapon]:
    """An attack for each weapon carried, whether it is in hand or not."""
    found = []
    for item in actor.items:
        if item.get("type") != "weapon":
            continue
        try:
            found.append(attack(actor, totals, item))
        except Unsure as reason:
            weapons.leave_out(actor.draft, text_at(item, "name"), reason)
    return found


def attack(actor: Actor, totals: Totals, item: Json) -> Weapon:
    name, weapon = enchanted(actor, item)
    use = _activity(actor, weapon) if "activities" in weapon else _old_use(weapon)
    if not use.damage:
        raise Unsure("it has no damage")
    modifier = _ability_modifier(totals, weapon, use)
    known = {**actor.known, "mod": modifier}
    magic = _magic(weapon, known)
    bonuses = "bonuses.rwak" if use.is_ranged else "bonuses.mwak"
    to_hit = _fixed(use.bonus, known)
    if not use.is_flat:
        to_hit += modifier + _proficiency(actor, weapon) + magic + actor.whole(f"{bonuses}.attack")
        if f"{bonuses}.attack" in actor.unsure:
            raise Unsure("a bonus to it is no fixed number")
    dice, damage_bonus = _dice_and_bonus(use.damage[0][0], known)
    damage_bonus += magic + actor.whole(f"{bonuses}.damage")
    own = weapons.damage_part(dice, damage_bonus, use.damage[0][1])
    damage = [own, *_versatile(weapon, own)]
    try:
        damage += damage_parts(use.damage[1:], known)
    except Unsure:
        weapons.warn_of_extra_damage(actor.draft, name)
    if value_at(weapon, "damage", "bonus"):
        weapons.warn_of_extra_damage(actor.draft, name)
    return weapons.attack(name, to_hit, damage, use.is_ranged)


def damage_parts(formulas: list[tuple[str, str]], known: dict[str, int]) -> tuple[DamagePart, ...]:
    return tuple(weapons.damage_part(*_dice_and_bonus(formula, known), kind) for formula, kind in formulas)


def listed_damage(use: Json) -> list[tuple[str, str]]:
    """The formulas and types of an activity's damage, or of an old version's item."""
    parts = value_at(use, "damage", "parts")
    found = []
    for part in parts if isinstance(parts, list) else []:
        if isinstance(part, dict):
            found.append((_formula(part), _type(part)))
        elif isinstance(part, list) and part and part[0]:
            found.append((str(part[0]), text_at(part[-1]) if len(part) > 1 else ""))
    return [(formula, kind) for formula, kind in found if formula]


def _type(part: Json) -> str:
    types = part.get("types")
    return text_at(types[0]) if isinstance(types, list) and types else ""


def _versatile(weapon: Json, own: DamagePart) -> list[DamagePart]:
    """Unless a newer version names the die for two hands, it is the one after the weapon's own, even for a monk."""
    plain = _formula({**object_at(weapon, "damage", "base"), "custom": None})
    usual = weapons.DICE.search(plain) or weapons.DICE.search(own.dice)
    if not usual or not has_property(weapon, "ver"):
        return []
    stated = weapons.DICE.search(
        text_at(weapon, "damage", "versatile") or _formula(object_at(weapon, "damage", "versatile"))
    )
    number, _, sides = usual[0].partition("d")
    return [weapons.two_handed(own, stated[0] if stated else f"{number}d{min(int(sides) + 2, 12)}")]


def _old_use(weapon: Json) -> _Use:
    if weapon.get("actionType") not in ("mwak", "rwak"):
        raise Unsure("it makes no weapon attack")
    return _Use(
        is_ranged=weapon["actionType"] == "rwak",
        ability=text_at(weapon, "ability"),
        bonus=value_at(weapon, "attack", "bonus") or weapon.get("attackBonus"),
        is_flat=bool(value_at(weapon, "attack", "flat")),
        damage=listed_damage(weapon),
    )


def _activity(actor: Actor, weapon: Json) -> _Use:
    activity = next((each for each in objects_at(weapon, "activities") if each.get("type") == "attack"), None)
    if activity is None or text_at(activity, "attack", "type", "classification") == "spell":
        raise Unsure("it makes no weapon attack")
    damage = [(with_class_dice(actor, formula), kind) for formula, kind in listed_damage(activity)]
    base = with_class_dice(actor, _formula(object_at(weapon, "damage", "base")))
    if base and value_at(activity, "damage", "includeBase") is not False:
        # Foundry adds the ability to a weapon's own dice, and not to a plain number.
        needs_ability = weapons.DICE.search(base) and "@mod" not in base
        damage.insert(0, (f"{base} + @mod" if needs_ability else base, _type(object_at(weapon, "damage", "base"))))
    manner = text_at(activity, "attack", "type", "value")
    return _Use(
        is_ranged=manner == "ranged" if manner else _kind(weapon).endswith("R"),
        ability=text_at(activity, "attack", "ability"),
        bonus=value_at(activity, "attack", "bonus"),
        is_flat=bool(value_at(activity, "attack", "flat")),
        damage=damage,
    )


def _formula(part: Json) -> str:
    if value_at(part, "custom", "enabled"):
        return text_at(part, "custom", "formula")
    number = whole_at(part, "number")
    sides = whole_at(part, "denomination")
    terms = [f"{number}d{sides}"] if number and sides else []
    if part.get("bonus"):
        terms.append(str(part["bonus"]))
    return " + ".join(terms)


def _kind(weapon: Json) -> str:
    return text_at(weapon, "type", "value") or text_at(weapon, "weaponType")


def _ability_modifier(totals: Totals, weapon: Json, use: _Use) -> int:
    if use.ability in ABILITIES:
        return totals.modifier(use.ability)
    if use.ability == "none":
        return 0
    if use.ability:
        raise Unsure(f"its ability is {quoted(use.ability)}")
    strength = totals.modifier("str")
    dexterity = totals.modifier("dex")
    if has_property(weapon, "fin"):
        return max(strength, dexterity)
    # For these two, Foundry's versions and the rules do not all choose the same ability.
    is_thrown = use.is_ranged and has_property(weapon, "thr")
    is_natural = _kind(weapon) == "natural" and "activities" in weapon
    usual = dexterity if use.is_ranged else strength
    if (is_thrown and strength != dexterity) or (is_natural and usual != max(strength, dexterity)):
        raise Unsure("it may use Strength or Dexterity")
    return usual


def _proficiency(actor: Actor, weapon: Json) -> int:
    """The proficiency bonus with a weapon, as the weapon says or else as the character's traits do."""
    bonus = actor.known["prof"]
    stated = weapon.get("proficient")
    if stated in (0, 0.5, 1):
        return math.floor(bonus * float(stated))
    if actor.document.get("type") == "npc" or _kind(weapon) == "natural":
        return bonus
    category = _CATEGORIES.get(_kind(weapon))
    base = text_at(weapon, "type", "baseItem") or text_at(weapon, "baseItem")
    held = value_at(actor.system, *_PROFICIENCIES.split("."))
    if isinstance(held, list) and any(each in held for each in (category, base) if each):
        return bonus
    if category is None or actor.is_changed(_PROFICIENCIES):
        raise Unsure("the character may or may not be proficient with it")
    return 0


def _magic(weapon: Json, known: dict[str, int]) -> int:
    if lacks_attunement(weapon) or not has_property(weapon, "mgc"):
        return 0
    return _fixed(weapon.get("magicalBonus"), known)


def _fixed(formula: Any, known: dict[str, int]) -> int:
    number = work_out(formula, known)
    if number is None:
        raise Unsure(f"{quoted(formula)} is no fixed number")
    return math.floor(number)


def _dice_and_bonus(formula: str, known: dict[str, int]) -> tuple[list[str], int]:
    """Split a formula such as “1d8 + @mod + 1” into its dice and its bonus. Dice in brackets are no plain sum."""
    terms = [term.strip() for term in _FLAVOUR.sub("", formula).replace("-", "+-").split("+") if term.strip()]
    dice = [term for term in terms if weapons.DICE.fullmatch(term)]
    if dice and "(" in formula:
        raise Unsure(f"{quoted(formula)} is no plain sum")
    return dice, _fixed(" + ".join(term for term in terms if term not in dice), known)
