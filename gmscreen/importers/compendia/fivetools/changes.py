"""The changes that a 5etools copy or template makes to texts and lists."""

import re
from collections.abc import Callable
from typing import Any

from gmscreen import limits
from gmscreen.importers.compendia.fivetools.entries import as_list
from gmscreen.importers.compendia.fivetools.figures import changed_figures
from gmscreen.importers.json_values import Json, object_at, text_at, whole_at

_PROSE_KEYS = ("entries", "entry", "items", "headerEntries", "footerEntries")
_LONGEST_REPLACEMENT = 200
_MOST_BRANCHES = 6
_TAG = re.compile(r"(\{@[^{}]*\})")
_NUMBER_TAGS = {
    "scalarAddHit": re.compile(r"(?<=\{@hit )[-+]?\d{1,3}\b"),
    "scalarAddDc": re.compile(r"(?<=\{@dc )\d{1,3}\b"),
}


def apply_change(change: Any, whole: Json, key: str) -> bool:
    """Makes one change, and answers whether it could. A value is replaced and never altered, as the original has it."""
    if change == "remove":
        whole.pop(key, None)
        return True
    if text_at(change, "mode") and (figures := changed_figures(whole, change, key)) is not None:
        whole.update(figures)
        return True
    changed: Any
    match text_at(change, "mode"):
        case "replaceTxt" | "replaceName":
            changed = _with_text_replaced(whole.get(key, []), change)
        case "scalarAddHit" | "scalarAddDc":
            changed = _with_numbers_raised(whole.get(key, []), change)
        case "appendStr":
            changed = text_at(change, "joiner").join(filter(None, (text_at(whole, key), text_at(change, "str"))))
        case "setProp":
            path = [step for step in (key, *text_at(change, "prop").split(".")) if step not in ("", "_")]
            whole.update(_with_value(whole, path, change.get("value")) if path else {})
            return bool(path)
        case "":
            return False
        case _:
            changed = _changed_list(as_list(whole.get(key)), change)
    if changed is not None:
        whole[key] = changed
    return changed is not None


def _with_value(holder: Json, path: list[str], value: Any) -> Json:
    key, *rest = path
    return holder | {key: _with_value(object_at(holder, key), rest, value) if rest else value}


def _changed_list(old: list[Any], change: Json) -> list[Any] | None:
    items = as_list(change.get("items"))
    match change["mode"]:
        case "appendArr":
            return old + items
        case "prependArr":
            return items + old
        case "appendIfNotExistsArr":
            return old + [item for item in items if item not in old]
        case "insertArr":
            index = whole_at(change, "index")
            return old + items if index in (None, -1) else old[:index] + items + old[index:]
        case "removeArr":
            unwanted = items + as_list(change.get("names"))
            return [each for each in old if _name(each) not in unwanted]
        case "renameArr":
            renames = {text_at(each, "rename"): text_at(each, "with") for each in as_list(change.get("renames"))}
            return [_renamed(each, renames) for each in old]
        case "replaceArr" | "replaceOrAppendArr":
            place = _place(old, change.get("replace"))
            if place is not None:
                return old[:place] + items + old[place + 1 :]
            return old + items if change["mode"] == "replaceOrAppendArr" else None
    return None


def _name(item: Any) -> Any:
    return text_at(item, "name") or item


def _renamed(item: Any, renames: dict[str, str]) -> Any:
    name = text_at(item, "name")
    return item | {"name": renames[name]} if name and name in renames else item


def _place(items: list[Any], wanted: Any) -> int | None:
    if pattern := _quick_pattern(text_at(wanted, "regex"), text_at(wanted, "flags")):
        return next((place for place, each in enumerate(items) if pattern.search(str(_name(each)))), None)
    return next((place for place, each in enumerate(items) if _name(each) == wanted), whole_at(wanted, "index"))


def _quick_pattern(source: str, flags: str) -> re.Pattern[str] | None:
    """The file's own regular expression, unless it repeats or branches enough that matching it might never end."""
    syntax = re.sub(r"\\.", "", source)
    branches = syntax.count("?") + syntax.count("|")
    if not source or len(source) > limits.NAME or re.search(r"[*+]|\{[\d,]", syntax) or branches > _MOST_BRANCHES:
        return None
    try:
        pattern = re.compile(source, re.IGNORECASE if "i" in flags else 0)
    except re.error:
        return None
    return None if pattern.match("") else pattern


def _with_text_replaced(value: Any, change: Json) -> Any:
    pattern = _quick_pattern(text_at(change, "replace"), text_at(change, "flags"))
    replacement = text_at(change, "with")
    if pattern is None or len(replacement) > _LONGEST_REPLACEMENT:
        return None

    def substitute(found: re.Match[str]) -> str:
        groups = dict(enumerate(found.groups(""), 1))
        return re.sub(r"\$(\d)", lambda mark: groups.get(int(mark[1]), mark[0]), replacement)

    def rewrite(text: str) -> str:
        # What is inside a tag is a link's target, and stays unless the change asks otherwise.
        pieces = [text] if change.get("tagInsensitive") else _TAG.split(text)
        return "".join(piece if place % 2 else pattern.sub(substitute, piece) for place, piece in enumerate(pieces))

    props = ["name"] if change["mode"] == "replaceName" else as_list(change.get("props"))
    keys = tuple(prop for prop in props if isinstance(prop, str)) if props else _PROSE_KEYS
    return _rewritten(value, rewrite, (*keys, *_PROSE_KEYS) if "entries" in keys else keys)


def _with_numbers_raised(value: Any, change: Json) -> Any:
    step = whole_at(change, "scalar")
    if step is None:
        return None
    tag = _NUMBER_TAGS[change["mode"]]
    return _rewritten(value, lambda text: tag.sub(lambda number: str(int(number[0]) + step), text), _PROSE_KEYS)


def _rewritten(value: Any, rewrite: Callable[[str], str], keys: tuple[str, ...]) -> Any:
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, list):
        return [_rewritten(each, rewrite, keys) for each in value]
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite, keys) if key in keys else each for key, each in value.items()}
    return value
