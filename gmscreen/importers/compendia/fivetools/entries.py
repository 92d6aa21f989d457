"""5etools' nested `entries` and its `{@tags}`, as the plain text that they show."""

import re
from typing import Any

from gmscreen.importers.json_values import Json, text_at
from gmscreen.rules.sheet import ABILITIES

_ABILITY_NAMES = dict(
    zip(ABILITIES, ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"), strict=True)
)
_INNERMOST_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_DEEPEST = 12
_FIXED_TAGS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
_TAGS_WITH_DEFAULTS = {"hitYourSpellAttack": "your spell attack modifier", "dcYourSpellSave": "your spell save DC"}
_ORDINALS = {"1": "First ", "2": "Second ", "3": "Third "}
# Which of a tag's parts is shown instead of the first, if it is given. In a link, it is the third.
_SHOWN_PART = {
    **dict.fromkeys(("dice", "damage", "autodice", "chance"), 1),
    **dict.fromkeys(("filter", "book", "adventure", "link", "5etools", "footnote", "color", "help", "tip"), 0),
    **dict.fromkeys(("deity", "card"), 3),
    "quickref": 4,
    "classFeature": 5,
    "subclassFeature": 7,
}


def as_list(value: Any) -> list[Any]:
    """The format lets one item stand for a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def untagged(text: str) -> str:
    for _ in range(_DEEPEST):
        if "{@" not in text:
            break
        text = _INNERMOST_TAG.sub(lambda tag: _shown(tag[1], tag[2].split("|")), text)
    return text.replace("  ", " ").strip()


def _shown(tag: str, parts: list[str]) -> str:
    first = parts[0].strip()
    if tag in _FIXED_TAGS:
        return _FIXED_TAGS[tag]
    match tag:
        case "atk" | "atkr":
            return _attack_label(first, is_roll=tag == "atkr")
        case "hit" | "d20" | "initiative":
            return f"+{first}" if first[:1].isdigit() else first
        case "dc":
            return f"DC {first}"
        case "recharge":
            return "(Recharge 6)" if first in ("", "6") else f"(Recharge {first}-6)"
        case "actSave":
            return f"{_ABILITY_NAMES.get(first, first)} Saving Throw:"
        case "actSaveFail":
            return f"{_ORDINALS.get(first, '')}Failure:"
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
        case "chance" if len(parts) == 1 or not parts[1]:
            return f"{first} percent"
        case "scaledice" | "scaledamage":
            return "".join(parts[4:5]) or "".join(parts[2:3])
    place = _SHOWN_PART.get(tag, 2)
    return "".join(parts[place : place + 1]) or first or _TAGS_WITH_DEFAULTS.get(tag, "")


def _attack_label(codes: str, is_roll: bool) -> str:
    """“Melee or Ranged Weapon Attack:” for `mw,rw`."""
    codes = codes.lower()
    reaches = " or ".join(word for letter, word in (("m", "Melee"), ("r", "Ranged")) if letter in codes)
    means = " or ".join(word for letter, word in (("w", "Weapon"), ("s", "Spell")) if letter in codes)
    return " ".join(filter(None, (reaches, means, "Attack Roll:" if is_roll else "Attack:")))


def entries_text(entry: Any, depth: int = 0) -> str:
    """A line for each paragraph, item or row. A named entry starts with its name."""
    if isinstance(entry, str):
        return untagged(entry)
    if entry is None or depth > _DEEPEST:
        return ""
    if isinstance(entry, list):
        return "\n".join(filter(None, (entries_text(each, depth + 1) for each in entry)))
    if not isinstance(entry, dict):
        return str(entry)
    name = untagged(text_at(entry, "name") or text_at(entry, "caption"))
    body = body_text(entry, depth + 1)
    if name and not name.endswith((".", ":", "!", "?")):
        name += "."
    return f"{name} {body}".strip()


def body_text(entry: Json, depth: int = 0) -> str:
    """An entry's text without its name."""
    match entry.get("type"):
        case "table":
            rows = [entry.get("colLabels"), *as_list(entry.get("rows"))]
            return "\n" + "\n".join(_row_text(row, depth) for row in rows if row)
        case "cell" if isinstance(roll := entry.get("roll"), dict) and "entry" not in entry:
            return str(roll["exact"]) if "exact" in roll else f"{roll.get('min')}-{roll.get('max')}"
        case "inline" | "inlineBlock":
            return " ".join(entries_text(each, depth + 1) for each in as_list(entry.get("entries")))
        case "attack":
            label = _attack_label(text_at(entry, "attackType"), is_roll=False)
            aim = entries_text(entry.get("attackEntries"), depth)
            return f"{label} {aim} Hit: {entries_text(entry.get('hitEntries'), depth)}"
    return entries_text([entry.get(key) for key in ("entry", "entries", "items", "text")], depth)


def _row_text(row: Any, depth: int) -> str:
    cells = row.get("row") if isinstance(row, dict) else row
    return "\t".join(entries_text(cell, depth + 1) for cell in as_list(cells))
