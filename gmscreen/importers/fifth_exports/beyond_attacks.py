"""The weapon attacks of a D&D Beyond character, which stores none of their totals."""

import re

from gmscreen.importers.fifth_exports import weapons
from gmscreen.importers.fifth_exports.beyond_modifiers import ABILITIES_BY_ID, Modifiers
from gmscreen.importers.fifth_exports.totals import Totals
from gmscreen.importers.fifth_exports.weapons import Unsure, Weapon
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, whole_at
from gmscreen.importers.reading import quoted

# Values of `attackType`.
_MELEE = 1
_RANGED = 2
_CATEGORIES: dict[int | None, str] = {1: "simple-weapons", 2: "martial-weapons"}
_NAME_AND_NOTES = (8, 9)  # values of `typeId`, for what a player typed
# A warlock's marks on a weapon, by `typeId`, each with the modifier of the feature that allows it.
_PACT = 28
_BONDS = {_PACT: "enable-pact-weapon", 29: "enable-hex-weapon"}


def attacks(modifiers: Modifiers, totals: Totals) -> list[Weapon]:
    """An attack for each weapon carried, whether it is in hand or not."""
    found = []
    for item in objects_at(modifiers.character, "inventory"):
        if text_at(item, "definition", "filterType") != "Weapon":
            continue
        try:
            found.append(_attack(modifiers, totals, item))
        except Unsure as reason:
            weapons.leave_out(modifiers.draft, text_at(item, "definition", "name"), reason)
    return found


def _attack(modifiers: Modifiers, totals: Totals, item: Json) -> Weapon:
    weapon = object_at(item, "definition")
    name = text_at(weapon, "name")
    dice = text_at(weapon, "damage", "diceString")
    if not weapons.DICE.fullmatch(dice) or weapon.get("attackType") not in (_MELEE, _RANGED):
        raise Unsure("it has no plain damage dice")
    if _is_customised(modifiers.character, item):
        raise Unsure("the player has customised it")
    is_ranged = weapon["attackType"] == _RANGED
    manner = "ranged" if is_ranged else "melee"
    subjects = ("weapon-attacks", f"{manner}-attacks", f"{manner}-weapon-attacks")
    own = _own_modifiers(item)
    bonds = _bonds(modifiers, item)
    of_bonds = _bond_abilities(modifiers, *_BONDS)
    bearing = [each for each in modifiers.active if each not in of_bonds and _may_bear_on(each, weapon, is_ranged)]
    if _PACT in bonds and _has_option(modifiers.character, "Improved Pact Weapon"):
        raise Unsure("Improved Pact Weapon may change it")
    for each in bearing:
        if each.get("type") != "damage" and each.get("subType") not in subjects:
            raise Unsure(f"{quoted(each.get('subType'))} may change it")
    lent = [totals.modifier(_ability_of(each)) for each in _bond_abilities(modifiers, *bonds)]
    on_both = max([_ability_modifier(modifiers, totals, weapon, is_ranged), *lent]) + _magic(own)
    proficiency = totals.proficiency if _PACT in bonds else _proficiency(modifiers, totals, weapon)
    to_hit = on_both + proficiency + modifiers.bonus(totals, *subjects)
    if any(each.get("type") == "damage" for each in (*own, *bearing)):
        weapons.warn_of_extra_damage(modifiers.draft, name)
    damage = [weapons.damage_part([dice], on_both, text_at(weapon, "damageType"))]
    for each in objects_at(weapon, "properties"):
        if each.get("name") == "Versatile" and weapons.DICE.fullmatch(text_at(each, "notes")):
            damage.append(weapons.two_handed(damage[0], each["notes"]))
    return weapons.attack(name, to_hit, damage, is_ranged)


def _is_customised(character: Json, item: Json) -> bool:
    """Whether a weapon has a typed bonus, or has a proficiency that was set by hand."""
    weapon = object_at(item, "definition")
    this = (str(item.get("entityTypeId")), str(item.get("id")))
    its_kind = (str(weapon.get("baseTypeId")), str(weapon.get("baseItemId")))
    return any(
        (str(each.get("valueTypeId")), str(each.get("valueId"))) in (this, its_kind)
        for each in objects_at(character, "characterValues")
        if each.get("value") and whole_at(each, "typeId") not in (*_NAME_AND_NOTES, *_BONDS)
    )


def _bonds(modifiers: Modifiers, item: Json) -> list[int]:
    """The marks that make it a pact or a hex weapon. One that has outlived its feature does not count."""
    marks = [
        whole_at(each, "typeId")
        for each in objects_at(modifiers.character, "characterValues")
        if each.get("value") and str(each.get("valueId")) == str(item.get("id"))
    ]
    return [bond for bond, feature in _BONDS.items() if bond in marks and modifiers.find("enable-feature", feature)]


def _bond_abilities(modifiers: Modifiers, *bonds: int) -> list[Json]:
    """The modifiers by which the features behind these marks lend a marked weapon another ability."""
    features = [each.get("componentId") for each in modifiers.find("enable-feature", *map(_BONDS.__getitem__, bonds))]
    return [
        each
        for each in modifiers.active
        if each.get("type") == "replace-weapon-ability" and each.get("componentId") in features
    ]


def _ability_of(modifier: Json) -> str:
    if ability := ABILITIES_BY_ID.get(whole_at(modifier, "statId") or whole_at(modifier, "entityId")):
        return ability
    raise Unsure(f"{quoted(modifier.get('subType'))} may change it")


def _has_option(character: Json, name: str) -> bool:
    return any(text_at(each, "definition", "name") == name for each in objects_at(character, "options", "class"))


def _own_modifiers(item: Json) -> list[Json]:
    weapon = object_at(item, "definition")
    granted = objects_at(weapon, "grantedModifiers")
    if item.get("isAttuned"):
        return granted
    return [each for each in granted if not each.get("requiresAttunement", weapon.get("canAttune"))]


def _magic(own: list[Json]) -> int:
    bonuses = [each for each in own if (each.get("type"), each.get("subType")) == ("bonus", "magic")]
    if any(text_at(each, "restriction").strip() for each in bonuses):
        raise Unsure("its magic bonus does not always hold")
    return sum(whole_at(each, "value") or 0 for each in bonuses)


def _kind(weapon: Json) -> str:
    """The weapon's kind as modifiers name it: “Crossbow, Hand” is crossbow-hand."""
    return "-".join(re.findall(r"[a-z]+", text_at(weapon, "type").lower()))


def _may_bear_on(modifier: Json, weapon: Json, is_ranged: bool) -> bool:
    if modifier.get("type") == "replace-weapon-ability":
        return True
    if modifier.get("type") not in ("bonus", "damage"):
        return False
    subject = text_at(modifier, "subType")
    words = subject.split("-")
    if {"spell", "unarmed", "melee" if is_ranged else "ranged"}.intersection(words):
        return False
    return "attack" in subject or subject == _kind(weapon)


def _ability_modifier(modifiers: Modifiers, totals: Totals, weapon: Json, is_ranged: bool) -> int:
    if not is_ranged and modifiers.has_feature("Martial Arts"):
        raise Unsure("Martial Arts may change its ability and its die")
    if any(each.get("name") == "Finesse" for each in objects_at(weapon, "properties")):
        return max(totals.modifier("str"), totals.modifier("dex"))
    return totals.modifier("dex" if is_ranged else "str")


def _proficiency(modifiers: Modifiers, totals: Totals, weapon: Json) -> int:
    category = _CATEGORIES.get(whole_at(weapon, "categoryId"))
    if modifiers.has("proficiency", _kind(weapon)) or (category and modifiers.has("proficiency", category)):
        return totals.proficiency
    if category is None:
        raise Unsure("it is neither a simple nor a martial weapon")
    return 0
