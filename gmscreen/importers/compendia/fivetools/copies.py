"""5etools' `_copy`: an entry that is another of the same file, with changes."""

import re
from collections.abc import Callable
from typing import Any

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.compendia.fivetools.entries import as_list
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, whole_at
from gmscreen.importers.reading import quoted

_TEXT_KEYS = ("action", "bonus", "reaction", "trait", "legendary", "mythic", "variant", "spellcasting")
_PROSE_KEYS = ("entries", "entry", "items", "headerEntries", "footerEntries")
_LONGEST_CHAIN = 10
_LARGEST_ENTRY = 200_000  # characters
_MOST_CHANGES = 50
_LONGEST_REPLACEMENT = 200
_MOST_BRANCHES = 6
_TAG = re.compile(r"(\{@[^{}]*\})")


class Originals:
    """The entries of one list, which its copies may point to."""

    def __init__(self, entries: list[Json]) -> None:
        self._by_name = {_key(entry): entry for entry in entries}

    def resolved(self, entry: Json, warnings: list[str], depth: int = 0) -> Json:
        """The entry made whole. It is refused if the file lacks its original."""
        copy = object_at(entry, "_copy")
        if not copy:
            return entry
        original = self._by_name.get(_key(copy))
        if original is None:
            raise Refusal(f"it is a copy of {quoted(text_at(copy, 'name'))}, which is not in this file.")
        if depth > _LONGEST_CHAIN:
            raise Refusal("it is a copy of a copy, with no original.")
        merged = self.resolved(original, warnings, depth + 1) | entry
        whole = {key: value for key, value in merged.items() if value is not None and key != "_copy"}
        for template in objects_at(copy, "_templates") + as_list(copy.get("_trait")):
            warnings.append(f"the template {quoted(text_at(template, 'name'))} is not applied, so check its figures.")
        changes = [(key, change) for key, each in object_at(copy, "_mod").items() for change in as_list(each)]
        if len(changes) > _MOST_CHANGES:
            raise Refusal(f"it makes more than {_MOST_CHANGES} changes to its original.")
        for key, change in changes:
            _check_size(whole)
            targets = [each for each in _TEXT_KEYS if each in whole] if key == "*" else [key]
            if [target for target in targets if not _apply(change, whole, target)]:
                mode = text_at(change, "mode") or change
                warnings.append(f"the change {quoted(mode)} to its original is not applied, so check it.")
        _check_size(whole)
        return whole


def _key(entry: Json) -> tuple[str, str]:
    return text_at(entry, "name").casefold(), text_at(entry, "source").casefold()


def _check_size(entry: Json) -> None:
    if len(repr(entry)) > _LARGEST_ENTRY:
        raise Refusal("it is a copy that is far larger than any stat block.")


def _apply(change: Any, whole: Json, key: str) -> bool:
    """Makes one change, and answers whether it could. A value is replaced and never altered, as the original has it."""
    if change == "remove":
        whole.pop(key, None)
        return True
    changed: Any
    match text_at(change, "mode"):
        case "replaceTxt":
            changed = _with_text_replaced(whole.get(key, []), change)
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

    keys = (*_PROSE_KEYS, "name") if "name" in as_list(change.get("props")) else _PROSE_KEYS
    return _rewritten(value, rewrite, keys)


def _rewritten(value: Any, rewrite: Callable[[str], str], keys: tuple[str, ...]) -> Any:
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, list):
        return [_rewritten(each, rewrite, keys) for each in value]
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite, keys) if key in keys else each for key, each in value.items()}
    return value
