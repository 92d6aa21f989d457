"""What a creature withstands: its lines of resistances, vulnerabilities and immunities."""

import re
from collections.abc import Iterator, Mapping

from gmscreen.importers.fifth_powers.wording import CONDITION, DAMAGE_TYPE, condition_name, plain
from gmscreen.importers.reading import quoted
from gmscreen.rules.damage import ALL_DAMAGE, Adjustment, DamageTrait

_ADJUSTMENTS: dict[str, Adjustment] = {"resistances": "resist", "vulnerabilities": "vulnerable", "immunities": "immune"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_TYPE = re.compile(rf"\b(?:{DAMAGE_TYPE})\b|^all\b")
_CONDITION = re.compile(rf"\b(?:{CONDITION}|exhaustion)\b")
_NONMAGICAL = re.compile(r"non[- ]?magic|(?:aren't|isn't|not) magic|stoneskin")
_METALS = {"silver": "silver", "adamantine": "adamantine", "cold iron": "cold iron"}
_FILLER = re.compile(r"\b(?:and|damage|none)\b|\W")


def read_damage_traits(lines: Mapping[str, str], warnings: list[str]) -> tuple[DamageTrait, ...]:
    traits: list[DamageTrait] = []
    for label, adjustment in _ADJUSTMENTS.items():
        for group in plain(lines.get(label, "")).lower().split(";"):
            traits += _traits(adjustment, group.strip(), label, warnings)
    return tuple(dict.fromkeys(traits))


def read_condition_immunities(lines: Mapping[str, str]) -> tuple[str, ...]:
    """The 2024 blocks list them on the line of the damage immunities."""
    listed = f"{lines.get('immunities', '')}, {lines.get('condition immunities', '')}".lower()
    return tuple(dict.fromkeys(map(condition_name, _CONDITION.findall(re.sub(r"\([^()]*\)", "", listed)))))


def _traits(adjustment: Adjustment, group: str, label: str, warnings: list[str]) -> Iterator[DamageTrait]:
    types = _TYPE.findall(group)
    if not types and _CONDITION.search(group):
        return
    exception = ""
    if _NONMAGICAL.search(group):
        exception = " or ".join(["magical", *(metal for word, metal in _METALS.items() if word in group)])
        types = types or list(_PHYSICAL)
    elif _FILLER.sub("", _CONDITION.sub("", _TYPE.sub("", group))):
        warnings.append(f"{quoted(group)} among the {label} is left to you: it depends on more than the type.")
        types = [each for each in types[:-1] if each not in _PHYSICAL]
    has_physical = any(each in _PHYSICAL for each in types)
    for each in types:
        is_excepted = each in _PHYSICAL or not has_physical
        yield DamageTrait(adjustment, ALL_DAMAGE if each == "all" else each, exception=exception if is_excepted else "")
