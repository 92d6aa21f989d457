"""One entry of a 5etools `monster` list."""

from typing import Any

from msgspec.structs import replace

from gmscreen.importers.compendia.creatures import Creature, Feature
from gmscreen.importers.compendia.fivetools.casting import casting_feature, read_casting
from gmscreen.importers.compendia.fivetools.entries import as_list, body_text, entries_text, untagged
from gmscreen.importers.compendia.fivetools.figures import ability_modifier, proficiency
from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, value_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import PowerSection
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_SECTIONS: tuple[PowerSection, ...] = ("trait", "action", "bonus", "reaction", "legendary")
_PROTECTIONS = {
    "vulnerable": "vulnerabilities",
    "resist": "resistances",
    "immune": "immunities",
    "conditionImmune": "condition immunities",
}
_ALIGNMENTS = {
    "L": "lawful",
    "N": "neutral",
    "C": "chaotic",
    "G": "good",
    "E": "evil",
    "U": "unaligned",
    "A": "any alignment",
}
_MOVEMENTS = ("walk", "burrow", "climb", "fly", "swim")


def read_monster(entry: Json, group: Json, rules: RuleSet, warnings: list[str]) -> CharacterDraft:
    """`group` is its legendary group, which has the lair's actions. `warnings` are about it so far."""
    casters = objects_at(entry, "spellcasting")
    creature = Creature(
        untagged(text_at(entry, "name")),
        size="".join(map(str, as_list(entry.get("size"))[:1])),
        type=_type(entry.get("type")),
        alignment=_alignment(as_list(entry.get("alignment"))),
        armor=", ".join(map(_armor, as_list(entry.get("ac")))),
        hit_points=_hit_points(entry.get("hp")),
        speed=_speed(entry.get("speed")),
        initiative=_initiative(entry),
        scores={key: score for key in ABILITIES if (score := whole_at(entry, key)) is not None},
        saves={key: total for key, total in _totals(entry, "save", warnings).items() if key in ABILITIES},
        skills={name.title().replace(" Of ", " of "): n for name, n in _totals(entry, "skill", warnings).items()},
        protections={label: _protection(entry.get(key), key) for key, label in _PROTECTIONS.items()},
        senses=_listed(entry.get("senses")),
        passive=whole_at(entry, "passive"),
        languages=_listed(entry.get("languages")),
        challenge=_challenge(entry),
        xp=whole_at(entry, "cr", "xp"),
        features=[*_features(entry), *map(casting_feature, casters), *_lair_actions(group)],
        legendary_actions=whole_at(entry, "legendaryActions"),
        remarks=_remarks(entry, group),
        source=text_at(entry, "source"),
        warnings=warnings,
    )
    draft = creature.to_draft(rules)
    if casters and (casting := read_casting(casters, draft.warnings)).spells:
        draft.repertoire = replace(draft.repertoire, casting=casting)
    return draft


def _listed(value: Any) -> str:
    return ", ".join(map(entries_text, as_list(value)))


def _type(value: Any) -> str:
    if not isinstance(value, dict):
        return entries_text(value)
    name = text_at(value, "type") or " or ".join(map(str, as_list(value_at(value, "type", "choose"))))
    name = f"swarm of {name}s" if value.get("swarmSize") else name
    tags = ", ".join(text_at(tag, "tag") or str(tag) for tag in as_list(value.get("tags")))
    return f"{name} ({tags})" if tags else name


def _alignment(parts: list[Any]) -> str:
    if any(isinstance(part, dict) for part in parts):
        choices = [text_at(part, "special") or _alignment(as_list(value_at(part, "alignment"))) for part in parts]
        return " or ".join(choices)
    return " ".join(_ALIGNMENTS.get(str(part), "") for part in parts) if len(parts) <= 2 else "various alignments"


def _armor(value: Any) -> str:
    if not isinstance(value, dict):
        return entries_text(value)
    sources = _listed(value.get("from"))
    parts = (value.get("special") or value.get("ac"), f"({sources})" if sources else "", value.get("condition"))
    return " ".join(filter(None, map(entries_text, parts)))


def _hit_points(value: Any) -> str:
    if not isinstance(value, dict):
        return entries_text(value)
    average = entries_text(value.get("special") or value.get("average"))
    formula = text_at(value, "formula")
    return f"{average} ({formula})" if formula else average


def _speed(value: Any) -> str:
    if not isinstance(value, dict):
        return f"{value} ft." if isinstance(value, int) else entries_text(value)
    speeds = []
    for movement in _MOVEMENTS:
        feet = whole_at(value, movement, "number") or whole_at(value, movement)
        if feet is not None:
            speeds.append(f"{movement} {feet} ft. {untagged(text_at(value, movement, 'condition'))}".strip())
    return ", ".join(speeds).removeprefix("walk ")


def _challenge(entry: Json) -> str:
    return entries_text(value_at(entry, "cr", "cr") or entry.get("cr"))


def _initiative(entry: Json) -> int | None:
    """The 2024 blocks give a bonus, or how many times the proficiency bonus is added to Dexterity's."""
    for keys in (("initiative",), ("initiative", "initiative")):
        if (bonus := whole_at(entry, *keys)) is not None:
            return bonus
    times = whole_at(entry, "initiative", "proficiency")
    if not times:
        return None
    return ability_modifier(entry, "dex") + times * proficiency(entry)


def _totals(entry: Json, key: str, warnings: list[str]) -> dict[str, int]:
    totals = {}
    for name, written in object_at(entry, key).items():
        total = whole_at(entry, key, name)
        if total is None:
            warnings.append(f"could not read the {key} {quoted(f'{name} {written}')}, so it is left out.")
        else:
            totals[name] = total
    return totals


def _protection(value: Any, key: str) -> str:
    """The plain types, and then each group that has an exception, with semicolons between."""
    plain = ", ".join(untagged(each) for each in as_list(value) if isinstance(each, str))
    groups = []
    for group in as_list(value):
        if isinstance(group, dict):
            parts = (group.get("special"), group.get("preNote"), _protection(group.get(key), key), group.get("note"))
            groups.append(" ".join(filter(None, map(entries_text, parts))))
    return "; ".join(filter(None, (plain, *groups)))


def _features(entry: Json) -> list[Feature]:
    return [
        Feature(section, untagged(text_at(each, "name")), body_text(each) if isinstance(each, dict) else str(each))
        for section in _SECTIONS
        for each in as_list(entry.get(section))
    ]


def _lair_actions(group: Json) -> list[Feature]:
    items = [item for each in as_list(group.get("lairActions")) for item in as_list(value_at(each, "items"))]
    return [
        Feature("lair", untagged(text_at(item, "name")), body_text(item))
        if text_at(item, "name")
        else Feature("lair", f"Lair Action {number}", entries_text(item))
        for number, item in enumerate(items, 1)
    ]


def _remarks(entry: Json, group: Json) -> list[str]:
    remarks = {
        "Actions": entry.get("actionHeader"),
        "Bonus Actions": entry.get("bonusHeader"),
        "Reactions": entry.get("reactionHeader"),
        "Legendary Actions": entry.get("legendaryHeader"),
        "Mythic Actions": [entry.get("mythicHeader"), entry.get("mythic")],
        "Variants": entry.get("variant"),
        "In Its Lair": [each for each in as_list(group.get("lairActions")) if not value_at(each, "items")],
        "Regional Effects": group.get("regionalEffects"),
    }
    return [f"{heading}\n{text}" for heading, entries in remarks.items() if (text := entries_text(entries))]
