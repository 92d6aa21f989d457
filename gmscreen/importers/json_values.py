"""Looking into JSON that another program wrote, where any key may be missing or hold something else."""

import re
from typing import Any

Json = dict[str, Any]


def value_at(value: Any, *keys: str) -> Any:
    """What lies under these keys of nested JSON objects, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def object_at(value: Any, *keys: str) -> Json:
    """The JSON object under these keys, or an empty one."""
    found = value_at(value, *keys)
    return found if isinstance(found, dict) else {}


def objects_at(value: Any, *keys: str) -> list[Json]:
    """The JSON objects under these keys, whether they are a list or stand under their ids."""
    found = value_at(value, *keys)
    if isinstance(found, dict):
        found = list(found.values())
    if not isinstance(found, list):
        return []
    return [each for each in found if isinstance(each, dict)]


def text_at(value: Any, *keys: str) -> str:
    """The text under these keys, or an empty one."""
    found = value_at(value, *keys)
    return found if isinstance(found, str) else ""


def whole_at(value: Any, *keys: str) -> int | None:
    """The whole number under these keys, even if it is kept as text. Anything else is None."""
    found = value_at(value, *keys)
    if isinstance(found, int | float | str) and re.fullmatch(r"\s*[-+]?\d{1,9}(?:\.0)?\s*", str(found)):
        return int(float(found))
    return None


def system_of(document: Any) -> Json:
    """The game's own part of a Foundry actor or item. Older versions of Foundry call it `data`."""
    return object_at(document, "system") or object_at(document, "data")
