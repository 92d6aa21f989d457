"""One entry of a 5etools `spell` list."""

from gmscreen.formatting import count
from gmscreen.importers.compendia.fivetools.entries import entries_text, untagged
from gmscreen.importers.compendia.spells import SpellEntry
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, value_at, whole_at

_SCHOOLS = {
    "A": "abjuration",
    "C": "conjuration",
    "D": "divination",
    "E": "enchantment",
    "V": "evocation",
    "I": "illusion",
    "N": "necromancy",
    "T": "transmutation",
    "P": "psionic",
}
_DURATIONS = {"instant": "Instantaneous", "permanent": "Until dispelled", "special": "Special"}


def spell_entry(entry: Json) -> SpellEntry:
    times = [_time(each) for each in objects_at(entry, "time")]
    head = {
        "Casting Time": " or ".join([*times, "Ritual"] if value_at(entry, "meta", "ritual") else times),
        "Range": _range(object_at(entry, "range")),
        "Components": _components(object_at(entry, "components")),
        "Duration": " or ".join(map(_duration, objects_at(entry, "duration"))),
    }
    return SpellEntry(
        untagged(text_at(entry, "name")),
        whole_at(entry, "level"),
        entries_text([entry.get("entries"), entry.get("entriesHigherLevel")]),
        school=_SCHOOLS.get(text_at(entry, "school"), ""),
        head=head,
        source=text_at(entry, "source"),
    )


def _time(time: Json) -> str:
    unit = text_at(time, "unit").replace("bonus", "bonus action")
    return ", ".join(filter(None, (count(whole_at(time, "number") or 1, unit), untagged(text_at(time, "condition")))))


def _range(reach: Json) -> str:
    shape = text_at(reach, "type")
    unit = text_at(reach, "distance", "type")
    amount = whole_at(reach, "distance", "amount")
    if amount is None:
        return (unit or shape).title()
    return f"{amount} {unit}" if shape == "point" else f"Self ({shape} of {amount} {unit})"


def _components(components: Json) -> str:
    letters = ", ".join(letter.upper() for letter in "vsm" if components.get(letter))
    material = text_at(components, "m") or text_at(components, "m", "text")
    return f"{letters} ({untagged(material)})" if material else letters


def _duration(duration: Json) -> str:
    amount = whole_at(duration, "duration", "amount")
    if amount is None:
        length = _DURATIONS.get(text_at(duration, "type"), "Special")
    else:
        length = count(amount, text_at(duration, "duration", "type"))
    if not duration.get("concentration"):
        return length
    return "Concentration" if amount is None else f"Concentration, up to {length}"
