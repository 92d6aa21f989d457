"""The hit points, AC, speed and size of a D&D Beyond character. Each is None where it is not certain."""

from gmscreen.importers.fifth_exports.beyond_modifiers import ABILITIES_BY_ID, Modifiers
from gmscreen.importers.fifth_exports.totals import TOO_HEAVY, Totals
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, whole_at

# Values of `armorTypeId`.
_LIGHT = 1
_MEDIUM = 2
_HEAVY = 3
_SHIELD = 4
# Values of `typeId`, for what a player typed.
_ARMOR_OVERRIDE = 1
_ARMOR_BONUSES = (2, 3)
_BASE_ARMOR_OVERRIDE = 4
_WALKING = 1
_KNOWN_ARMOR_MODIFIERS = (
    ("bonus", "armor-class"),
    ("bonus", "armored-armor-class"),
    ("bonus", "unarmored-armor-class"),
    ("set", "unarmored-armor-class"),
)
_SIZES_BY_ID: dict[int | None, str] = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large"}


def hit_points(modifiers: Modifiers, totals: Totals) -> int | None:
    character = modifiers.character
    if override := whole_at(character, "overrideHitPoints"):
        return override
    base = whole_at(character, "baseHitPoints")
    if not base:
        return None
    total = base + (whole_at(character, "bonusHitPoints") or 0) + totals.modifier("con") * totals.level
    for each in modifiers.find("bonus", "hit-points-per-level"):
        # A class's feature counts the levels of that class alone.
        feature = modifiers.features.get(whole_at(each, "componentId"))
        total += (whole_at(each, "value") or 0) * (feature.class_level if feature else totals.level)
    if any(each.get("value") and not each.get("dice") for each in modifiers.find("bonus", "hit-points")):
        return None
    return total


def _worn(modifiers: Modifiers, *armor_types: int) -> list[Json]:
    inventory = objects_at(modifiers.character, "inventory")
    equipped = [object_at(item, "definition") for item in inventory if item.get("equipped")]
    return [each for each in equipped if each.get("armorTypeId") in armor_types]


def suits_worn(modifiers: Modifiers) -> list[Json]:
    return _worn(modifiers, _LIGHT, _MEDIUM, _HEAVY)


def armor_class(modifiers: Modifiers, totals: Totals) -> int | None:
    if override := modifiers.custom(_ARMOR_OVERRIDE):
        return override
    suits = suits_worn(modifiers)
    shields = _worn(modifiers, _SHIELD)
    if len(suits) > 1 or len(shields) > 1 or modifiers.custom(_BASE_ARMOR_OVERRIDE):
        return None
    if any(map(_is_unknown_armor, modifiers.active)):
        return None
    unarmored = modifiers.find("set", "unarmored-armor-class")
    # These features differ in whether they allow a shield, and whether they count under armor.
    if shields and modifiers.find("bonus", "unarmored-armor-class"):
        return None
    if suits and any(each.get("value") for each in unarmored):
        return None
    if shields and any(ABILITIES_BY_ID.get(whole_at(each, "statId")) == "wis" for each in unarmored):
        return None
    if suits:
        total = _in_armor(suits[0], totals) + modifiers.bonus(totals, "armored-armor-class")
    else:
        total = 10 + totals.modifier("dex") + modifiers.bonus(totals, "unarmored-armor-class")
        total += max([0, *(_unarmored_bonus(each, totals) for each in unarmored)])
    total += sum(whole_at(shield, "armorClass") or 0 for shield in shields)
    total += sum(modifiers.custom(type_id) or 0 for type_id in _ARMOR_BONUSES)
    return total + modifiers.bonus(totals, "armor-class")


def _is_unknown_armor(modifier: Json) -> bool:
    subject = text_at(modifier, "subType")
    is_of_armor = any(word in subject for word in ("armor-class", "base-armor", "ac-max", "ac-bonus"))
    return is_of_armor and (modifier.get("type"), subject) not in _KNOWN_ARMOR_MODIFIERS


def _in_armor(suit: Json, totals: Totals) -> int:
    armor = whole_at(suit, "armorClass") or 0
    if suit["armorTypeId"] == _HEAVY:
        return armor
    if suit["armorTypeId"] == _MEDIUM:
        return armor + min(totals.modifier("dex"), 2)
    return armor + totals.modifier("dex")


def _unarmored_bonus(modifier: Json, totals: Totals) -> int:
    ability = ABILITIES_BY_ID.get(whole_at(modifier, "statId"))
    return (whole_at(modifier, "value") or 0) + (totals.modifier(ability) if ability else 0)


def speed(modifiers: Modifiers, totals: Totals) -> int | None:
    for custom in objects_at(modifiers.character, "customSpeeds"):
        if custom.get("movementId") == _WALKING and whole_at(custom, "distance") is not None:
            return whole_at(custom, "distance")
    walk = whole_at(modifiers.character, "race", "weightSpeeds", "normal", "walk")
    if walk is None:
        return None
    set_speeds = modifiers.find("set", "innate-speed-walking", "speed-walking")
    walk = max([walk, *(whole_at(each, "value") or 0 for each in set_speeds)])
    if not _worn(modifiers, _LIGHT, _MEDIUM, _HEAVY, _SHIELD):
        walk += modifiers.bonus(totals, "unarmored-movement")
    for each in modifiers.find("bonus", "speed", "speed-walking"):
        if "heavy armor" in text_at(each, "restriction").lower():  # as Fast Movement, which it stops
            walk += 0 if _worn(modifiers, _HEAVY) else whole_at(each, "value") or 0
        elif modifiers.always_holds(each):
            walk += modifiers.amount(each, totals)
    needed = max((whole_at(suit, "strengthRequirement") or 0 for suit in suits_worn(modifiers)), default=0)
    if totals.scores.get("str", 10) < needed and not modifiers.find("ignore", "heavy-armor-speed-reduction"):
        walk = max(0, walk - TOO_HEAVY)
    return walk


def size(modifiers: Modifiers) -> str | None:
    for name in _SIZES_BY_ID.values():
        if modifiers.find("size", name.lower()) or text_at(modifiers.character, "race", "size") == name:
            return name
    return _SIZES_BY_ID.get(whole_at(modifiers.character, "race", "sizeId"))
