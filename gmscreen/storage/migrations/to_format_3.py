"""From format 2 to format 3.

The state keeps its shape, so every patch in the log still applies and undo goes on across the upgrade. What changes is
requests, which are saved in log entries and in a scene's choices. Each is rewritten to ask for what it asked for then.
"""

import json
import re
from typing import Any

Json = dict[str, Any]

_RENAMED_REQUESTS = {"Strike": "LeaveOutOfRecap", "StandIn": "SubstituteSkill"}
_TARGET_TOLD = re.compile(r"(?P<scale>DC|Level) (?P<number>\d+).*", re.IGNORECASE)


def campaign_tables(tables: Json) -> Json:
    """Convert the tables of a campaign.json, a backup or an export. The log's entries go through `entry` next."""
    tables["meta"]["1"]["format"] = 3
    _convert_within(tables["campaign"])
    _convert_within(tables["scenes"])
    return tables


def scene_file(file: Json) -> Json:
    """Convert an exported scene."""
    file["format"] = 3
    _convert_within(file["scene"])
    return file


def entry(saved: Json) -> Json:
    """Convert a log entry, with the revised entries that a correction holds."""
    for revised in saved.get("revised", ()):
        entry(revised)
    step = saved.get("step") or {}
    _convert_within(step.get("back"))
    if request := step.get("request"):
        _convert_request(request)
        if request["do"] == "AddScene" and "target" not in request:
            _name_the_target(request, saved["event"])
    return saved


def _convert_within(value: object) -> None:
    """Convert the choices and the renamed field wherever they stand in a record, or in a patch of one."""
    if isinstance(value, list):
        for item in value:
            _convert_within(item)
    elif isinstance(value, dict):
        if isinstance(value.get("stand_ins"), dict):
            value["skill_substitutes"] = value.pop("stand_ins")
        if isinstance(value.get("steps"), list):
            value["steps"] = [_converted_step(step) for step in value["steps"]]
        for part in value.values():
            _convert_within(part)


def _converted_step(step: str) -> str:
    """A step of a choice is a request in JSON text. One that cannot be read is left for the GM to remove."""
    try:
        request = json.loads(step)
        _convert_request(request)
    except (ValueError, LookupError, TypeError):
        return step
    return json.dumps(request)


def _convert_request(request: Json) -> None:
    kind = request["do"]
    request["do"] = _RENAMED_REQUESTS.get(kind, kind)
    if kind in ("StartFight", "JoinFight"):
        request.pop("hiding_counts", None)
        request.pop("from_elsewhere", None)
    if kind == "StartFight":
        request.setdefault("surprised", [])  # Naming nobody now leaves it to who is hidden.
    if kind == "SetRoad" and request.get("ailments") == []:
        request.clear()
        request["do"] = "ClearPerils"
    if kind == "EditChoice" and request.get("new_step"):
        request["new_step"] = _converted_step(request["new_step"])
    if "settings" in request:
        request["settings"] = [new for old in request["settings"] for new in _settings(old, is_edit=kind == "Edit")]
    for part in request.get("requests", ()):
        _convert_request(part)
    _convert_within({key: part for key, part in request.items() if key != "requests"})


def _settings(old: Json, *, is_edit: bool) -> list[Json]:
    """In format 2 the number `hp` also healed, and a setting of its own kept the wounds."""
    if old["set"] == "MostHitPoints":
        return [{"set": "Number", "field": "hp", "value": old["value"]}]
    if is_edit and old["set"] == "Number" and old["field"] == "hp" and old["value"] is not None:
        return [old, {"set": "Number", "field": "damage", "value": 0}]
    return [old]


def _name_the_target(request: Json, event: Json) -> None:
    """A typed scene began at the rule set's first target, and not at the live scene's. Its event tells which."""
    for change in event.get("changes", ())[:1]:
        if told := _TARGET_TOLD.fullmatch(change.get("text", "")):
            number = int(told["number"])
            request["target"] = {"dcs": [number]} if told["scale"] == "DC" else {"level": number}
