"""The difference between two versions of a record, as plain JSON. It is what lets an undo outlast a restart.

A patch is as big as the change and not as the campaign. To turn Ash's name back, and take Bo (id 7) out again:

    {"of": {"cast": {"of": {"3": {"of": {"name": {"to": "Ash"}}}}, "drop": [7]}}}
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec.structs import replace

Patch = dict[str, Any]
Ignored = Mapping[type, Collection[str]]  # the fields to leave out, by kind of record
S = TypeVar("S", bound=msgspec.Struct)


def plain(value: object) -> Any:
    """Convert a value to plain JSON types, as if it had been saved and read back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def difference(old: object, new: object, ignored: Ignored | None = None) -> Patch | None:
    """Return the patch that turns `old` into `new`, or None if they are equal. Shared objects are not compared."""
    if old is new:
        return None
    if isinstance(old, msgspec.Struct) and type(old) is type(new):
        return _record_patch(old, new, ignored or {})
    if isinstance(old, dict) and isinstance(new, dict):
        return _mapping_patch(old, new, ignored)
    if old == new:
        return None
    if isinstance(old, tuple) and isinstance(new, tuple):
        return _sequence_patch(old, new)
    return {"to": plain(new)}


def _record_patch(old: msgspec.Struct, new: object, ignored: Ignored) -> Patch | None:
    skipped = ignored.get(type(old), ())
    changed = {}
    for name in old.__struct_fields__:
        if name not in skipped and (part := difference(getattr(old, name), getattr(new, name), ignored)):
            changed[name] = part
    return {"of": changed} if changed else None


def _mapping_patch(old: Mapping[Any, Any], new: Mapping[Any, Any], ignored: Ignored | None) -> Patch | None:
    changed = {}
    for key, value in new.items():
        if key not in old:
            changed[str(key)] = {"to": plain(value)}
        elif old[key] is not value and (part := difference(old[key], value, ignored)):
            changed[str(key)] = part
    patch: Patch = {"of": changed} if changed else {}
    if dropped := [key for key in old if key not in new]:
        patch["drop"] = dropped
    # The order is the seating, or the order of play. New keys go last unless it is given.
    usual_order = [key for key in old if key in new] + [key for key in new if key not in old]
    if usual_order != list(new):
        patch["order"] = list(new)
    return patch or None


def _sequence_patch(old: Sequence[Any], new: Sequence[Any]) -> Patch:
    def identity(item: Hashable) -> Hashable:
        return id(item) if isinstance(item, msgspec.Struct) else item

    matcher = SequenceMatcher(None, list(map(identity, old)), list(map(identity, new)), autojunk=False)
    splices = [
        [start, end, plain(new[new_start:new_end])]
        for kind, start, end, new_start, new_end in matcher.get_opcodes()
        if kind != "equal"
    ]
    return {"splice": splices}


def patched(record: S, patch: Patch | None) -> S:
    """The record with the patch applied. Whatever the patch leaves alone is still the same object."""
    if patch is None:
        return record
    result: S = _patched(record, patch, type(record))
    return result


def _patched(value: Any, patch: Patch, kind: Any) -> Any:
    if "to" in patch:
        return _typed(patch["to"], kind)
    if "splice" in patch:
        items = list(value)
        for start, end, new in reversed(patch["splice"]):
            items[start:end] = _typed(new, kind)
        return tuple(items)
    if isinstance(value, msgspec.Struct):
        kinds = _field_kinds(type(value))
        fields = {name: _patched(getattr(value, name), part, kinds[name]) for name, part in patch["of"].items()}
        return replace(value, **fields)
    key_kind, item_kind = get_args(kind)
    mapping = {key: item for key, item in value.items() if key not in patch.get("drop", ())}
    for written, part in patch.get("of", {}).items():
        key = key_kind(written)
        mapping[key] = _patched(mapping.get(key), part, item_kind)
    return {key: mapping[key] for key in patch.get("order", mapping)}


def _typed(data: Any, kind: Any) -> Any:
    return msgspec.convert(data, kind, str_keys=True)


@cache
def _field_kinds(record: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(record)}
