"""The hit points, AC and speed of a Foundry dnd5e actor. Each is None where it is not certain."""

import math

from gmscreen.importers.fifth_exports.dnd5e_actor import Actor, lacks_attunement
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.fifth_exports.totals import TOO_HEAVY, Totals
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, whole_at

_HIT_POINT_FEATURES = ("Hill Dwarf", "Dwarven Toughness", "Draconic Resilience", "Tough")
_FORMULAS_BY_CALCULATION = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def hit_points(actor: Actor, totals: Totals) -> int | None:
    if whole_at(actor.system, "attributes", "hp", "max"):
        return _if_sure(actor, "attributes.hp", actor.whole("attributes.hp.max"))
    dice = [die for each in actor.items_of("class") for die in _hit_dice(each)]
    bonus = actor.whole("attributes.hp.bonuses.level") * totals.level + actor.whole("attributes.hp.bonuses.overall")
    # Such a race or feature may be mere text in Foundry, and then Foundry and the rules disagree.
    if not bonus and any(map(actor.has_item, _HIT_POINT_FEATURES)):
        return None
    if len(dice) != totals.level or not all(dice):
        return None
    return _if_sure(actor, "attributes.hp", bonus + sum(max(1, die + totals.modifier("con")) for die in dice))


def hit_die(class_details: Json) -> int | None:
    die = text_at(class_details, "hd", "denomination") or text_at(class_details, "hitDice")
    return whole_at(die.removeprefix("d"))


def _hit_dice(class_details: Json) -> list[int]:
    """What each level of a class gave. 0 is not known."""
    faces = hit_die(class_details)
    if not faces:
        return []
    named = {"max": faces, "avg": faces // 2 + 1}
    levels = whole_at(class_details, "levels") or 0
    return [
        named.get(str(gained)) or whole_at(gained) or 0
        for step in objects_at(class_details, "advancement")
        if step.get("type") == "HitPoints"
        for level, gained in object_at(step, "value").items()
        if (whole_at(level) or 0) <= levels
    ]


def armor_class(actor: Actor, totals: Totals) -> int | None:
    calculation = actor.word("attributes.ac.calc")
    if not calculation:
        return whole_at(actor.system, "attributes", "ac", "value")
    if calculation == "flat":
        return _if_sure(actor, "attributes.ac", actor.whole("attributes.ac.flat")) or None
    worn = [each for each in actor.items_of("equipment") if each.get("equipped")]
    suits = suits_worn(actor)
    shields = [each for each in worn if _armor_type(each) == "shield"]
    if len(suits) > 1 or len(shields) > 1:
        return None
    base: float | None
    if calculation == "default":
        base = _in_armor(suits[0], totals) if suits else 10 + totals.modifier("dex")
    elif calculation == "natural":
        base = actor.whole("attributes.ac.flat")
    elif calculation == "custom":
        base = work_out(actor.word("attributes.ac.formula"), actor.known)
    else:
        base = work_out(_FORMULAS_BY_CALCULATION.get(calculation), actor.known)
    if not base:
        return None
    total = math.floor(base) + sum(map(_armor_value, shields)) + actor.whole("attributes.ac.bonus")
    return _if_sure(actor, "attributes.ac", max(total, actor.whole("attributes.ac.min")))


def suits_worn(actor: Actor) -> list[Json]:
    worn = (each for each in actor.items_of("equipment") if each.get("equipped"))
    return [each for each in worn if _armor_type(each) in ("light", "medium", "heavy")]


def _armor_type(details: Json) -> str:
    return text_at(details, "type", "value") or text_at(details, "armor", "type")


def _armor_value(details: Json) -> int:
    magic = None if lacks_attunement(details) else whole_at(details, "armor", "magicalBonus")
    return (whole_at(details, "armor", "value") or 0) + (magic or 0)


def _in_armor(suit: Json, totals: Totals) -> int:
    if _armor_type(suit) == "heavy":
        return _armor_value(suit)
    most = whole_at(suit, "armor", "dex")
    dexterity = totals.modifier("dex")
    return _armor_value(suit) + (dexterity if most is None else min(dexterity, most))


def speed(actor: Actor) -> int | None:
    """The walking speed: the character's own, or else the race's."""
    for movement in (object_at(actor.system, "attributes"), *actor.items_of("race")):
        walk = whole_at(movement, "movement", "walk")
        if walk is None:
            continue
        if text_at(movement, "movement", "units") not in ("", "ft"):
            return None
        feet = math.floor(actor.number("attributes.movement.walk", unset=walk))
        feet += actor.whole("attributes.movement.bonus")
        return _if_sure(actor, "attributes.movement", max(0, feet - TOO_HEAVY) if _is_slowed(actor) else feet)
    return whole_at(text_at(actor.system, "attributes", "speed", "value").partition("ft")[0])


def _is_slowed(actor: Actor) -> bool:
    """Whether a character lacks the Strength for its armor. The 2014 dwarf is not slowed by that."""
    needed = max((whole_at(suit, "strength") or 0 for suit in suits_worn(actor)), default=0)
    races = [item for item in actor.items if item.get("type") == "race"]
    older = [text_at(race, "name") for race in races if text_at(race, "system", "source", "rules") != "2024"]
    is_exempt = any("dwarf" in name.lower() for name in (*older, text_at(actor.system, "details", "race")))
    return actor.document.get("type") == "character" and actor.known["abilities.str.value"] < needed and not is_exempt


def _if_sure(actor: Actor, path: str, figure: int) -> int | None:
    return None if any(unsure.startswith(path) for unsure in actor.unsure) else figure
