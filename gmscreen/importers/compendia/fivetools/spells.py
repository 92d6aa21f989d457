"""One entry of a 5etools `spell` list."""

from gmscreen.formatting import count
from gmscreen.importers.compendia.fivetools.entries import as_list, entries_text, untagged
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
_DURATIONS = {"instant": "Instantaneous", "permanent": "Permanent"}
_ENDS = {"dispel": "dispelled", "trigger": "triggered", "discharge": "discharged"}


def spell_entry(entry: Json) -> SpellEntry:
    times = [_time(each) for each in objects_at(entry, "time")]
    head = {
        "Casting Time": " or ".join([*times, "Ritual"] if value_at(entry, "meta", "ritual") else times),
        "Range": _range(object_at(entry, "range")),
        "Components": _components(object_at(entry, "components")),
        "Duration": " or ".join(map(_duration, objects_at(entry, "duration"))),
        "Classes": ", ".join(text_at(each, "name") for each in objects_at(entry, "classes", "fromClassList")),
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
    number = whole_at(time, "number")
    length = unit.capitalize() if number is None or unit == "special" else count(number, unit)
    return ", ".join(filter(None, (length, untagged(text_at(time, "condition")), untagged(text_at(time, "note")))))


def _range(reach: Json) -> str:
    shape = text_at(reach, "type")
    unit = text_at(reach, "distance", "type")
    amount = whole_at(reach, "distance", "amount")
    if amount is None:
        return (unit or shape).title()
    distance = f"{amount} {'mile' if (amount, unit) == (1, 'miles') else unit}"
    return distance if shape == "point" else f"Self ({shape} of {distance})"


def _components(components: Json) -> str:
    letters = ", ".join(letter.upper() for letter in "vsmr" if components.get(letter))
    material = text_at(components, "m") or text_at(components, "m", "text")
    return f"{letters} ({untagged(material)})" if material else letters


def _duration(duration: Json) -> str:
    return " ".join(filter(None, (_length(duration), untagged(text_at(duration, "condition")))))


def _length(duration: Json) -> str:
    amount = whole_at(duration, "duration", "amount")
    length = "" if amount is None else count(amount, text_at(duration, "duration", "type"))
    if duration.get("concentration"):
        return f"Concentration, up to {length}" if length else "Concentration"
    if length:
        return f"Up to {length}" if value_at(duration, "duration", "upTo") else length
    if ends := [_ENDS.get(str(end), str(end)) for end in as_list(duration.get("ends"))]:
        return f"Until {' or '.join(ends)}"
    return _DURATIONS.get(text_at(duration, "type"), "Special")
