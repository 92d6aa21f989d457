"""From format 1 to format 2. Each function owns the value that it is given, and may change it in place.

Format 1 kept a character's hiding and cover on herself, each game's own fields on every sheet, and the log as
sentences. Those sentences are kept as they are: they can be read and searched, but not corrected.
"""

from typing import Any

Json = dict[str, Any]

_POSITION = ("hiding", "cover", "place", "distance", "suspected")
_TRAITS = ("race", "acp", "quest", "fortitude")
_COUNTERS = {"fatigue": "fatigue", "next_endurance": "next-endurance", "nonlethal": "nonlethal", "winded": "winded"}
_LONGEST_NOTES = 20_000  # in format 2
_ABOUT_ANOTHER = ("undo", "redo", "strike", "unstrike", "remark")
# Format 1's outcomes were bare words. Each has its label, whether it was a success, and its tone.
_OUTCOMES = {
    "failure": ("Failure", False, "failure"),
    "success": ("Success", True, "strong"),
    "extraordinary": ("Extraordinary", True, "moderate"),
    "weak": ("Weak success", True, "weak"),
    "moderate": ("Moderate success", True, "moderate"),
    "strong": ("Strong success", True, "strong"),
    "lose": ("Outdone", False, "failure"),
    "win": ("Ahead", True, "strong"),
    "hostile": ("Hostile", False, "failure"),
    "unfriendly": ("Unfriendly", False, "failure"),
    "indifferent": ("Indifferent", False, "moderate"),
    "friendly": ("Friendly", True, "strong"),
    "helpful": ("Helpful", True, "strong"),
}


def campaign_tables(tables: Json) -> Json:
    """The tables of a campaign.json, a backup or an export. Each entry of the "log" table goes through `entry` next."""
    meta = tables["meta"]["1"]
    meta["format"] = 2
    # Format 1 counted its log segments, and named each by its place in the count.
    segments = meta.pop("segments")
    if segments != 0:
        meta["segment"] = f"{segments:06}.json"
    tables["history"] = {"1": {}}

    campaign = tables["campaign"]["1"]
    scenes = tables["scenes"]
    live = scenes[str(campaign["live"])]
    if asked := campaign.pop("asked", None):
        live["asked"] = asked
    for character in tables.get("characters", {}).values():
        homes = [scene for scene in scenes.values() if character["id"] in scene.get("cast", ())]
        _upgrade_character(character, homes or [live])
    for character in tables.get("removed", {}).values():
        _upgrade_character(character, [])
    if campaign["rule_set"] == "graded":
        for character in (*tables.get("characters", {}).values(), *tables.get("removed", {}).values()):
            _set_fortitude_aside(character)
    return tables


def scene_file(file: Json) -> Json:
    """An exported scene, with its NPCs."""
    file["format"] = 2
    for npc in file["npcs"]:
        _upgrade_character(npc, [file["scene"]])
        if file.get("rule_set") == "graded":
            _set_fortitude_aside(npc)
    return file


def _taken(record: Json, keys: tuple[str, ...]) -> Json:
    return {key: record.pop(key) for key in keys if key in record}


def _set_fortitude_aside(character: Json) -> None:
    """An import could leave a 3.5 save bonus on a Graded sheet, where Fortitude is now a defence.

    No panel shows the trait in which it is kept, so her notes tell of it too.
    """
    traits = character.get("sheet", {}).get("traits", {})
    if "fortitude" not in traits:
        return
    bonus = traits.pop("fortitude")
    traits["fortitude-bonus"] = bonus
    told = f"Imported with a Fortitude save bonus of {bonus:+}. Graded does not roll it: here Fortitude is a defence."
    notes = f"{character['notes']}\n\n{told}" if character.get("notes") else told
    if len(notes) <= _LONGEST_NOTES:
        character["notes"] = notes


def _upgrade_character(character: Json, scenes: list[Json]) -> None:
    """Her position goes to each of the `scenes` that she is in."""
    position = _taken(character, _POSITION)
    if position.get("hiding") and not character.get("pc"):
        position["hiding"]["secret"] = True
    if position.get("hiding") and "exposed_to" in position["hiding"]:
        position["hiding"]["exposed_by"] = position["hiding"]["exposed_to"]
    if position:
        for scene in scenes:
            scene.setdefault("positions", {})[str(character["id"])] = position
    sheet = character.get("sheet", {})
    if traits := _taken(sheet, _TRAITS):
        sheet["traits"] = {trait: value for trait, value in traits.items() if value is not None}
    health = character.get("health", {})
    if health.pop("dying", False):
        health["life"] = "dying"
    if counters := _taken(health, tuple(_COUNTERS)):
        health["counters"] = {_COUNTERS[name]: int(value) for name, value in counters.items() if value}
    # Failed shelters could pile up more disadvantage than a roll can have.
    if "next-endurance" in health.get("counters", ()):
        health["counters"]["next-endurance"] = max(-10, min(10, health["counters"]["next-endurance"]))
    for exchange in character.get("standing", {}).get("history", ()):
        exchange["note"] = exchange.pop("text")
    if "failed" in character:
        character["failed"] = [{"skill": skill, "task": task} for skill, task in character["failed"]]


def entry(entry: Json) -> Json:
    """One log entry. Old segments are never rewritten, so their entries come through here at each reading."""
    old = entry["event"]
    event = _taken(old, ("secret", "overruled", "about"))
    if old["kind"] in _ABOUT_ANOTHER:
        event["action"] = f"history.{old['kind']}"
        event["subject"] = "".join(old.get("changes", ())) or old["title"].partition(": ")[2]
    else:
        event["action"] = "note.titled"
        event["filed_under"] = old["kind"]
        event["subject"] = old["title"]
        event["changes"] = _changes(old)
        event["rolls"] = [_roll(roll) for roll in old.get("rolls", ())]
    entry["event"] = event
    return entry


def _changes(event: Json) -> list[Json]:
    changes: list[Json] = [{"is": "Said", "text": text} for text in event.get("changes", ())]
    if event.get("facts") is not None:
        facts = event["facts"]
        texts = [bool(fact["text"]) for fact in facts]
        changes.append(
            {
                "is": "FactsDealt",
                "topic": event.get("topic", ""),
                "facts": facts,
                "told": event.get("told", False),
                "unfinished": any(texts) and not all(texts),
                "listed": False,
            }
        )
    if event.get("tally"):
        changes.append({"is": "Tally", **event["tally"]})
    return changes


def _roll(roll: Json) -> Json:
    roll["who"] = {"id": 0, "name": roll["who"]}
    if key := roll.pop("outcome").lower():
        label, success, tone = _OUTCOMES[key]
        roll["outcome"] = {"key": key, "label": label, "success": success, "tone": tone}
    if remark := roll.pop("remark", ""):
        roll["remarks"] = [{"is": "WrittenRemark", "text": remark}]
    return roll
