"""Finding out which fields of a campaign a roll has changed, and which of them a piece of code reads.

A field is named by its path from the campaign, such as ("cast", 3, "health", "life"). Paths go into records and into
mappings of records. Anything else, such as a tuple of effects, is one value.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign

FieldPath = tuple[str | int, ...]


def _parts(value: object) -> dict[Any, Any] | None:
    """The fields of a record or the items of a mapping of records, or None for a plain value."""
    if isinstance(value, Struct):
        return asdict(value)
    if isinstance(value, dict) and isinstance(next(iter(value.values()), None), Struct):
        return value
    return None


def changed_fields(old: object, new: object, path: FieldPath = ()) -> Iterator[tuple[FieldPath, object]]:
    """Each field in which `new` differs, with its new value. For a mapping or a new record, that is its keys."""
    new_parts = _parts(new)
    if new_parts is None:
        if old != new:
            yield path, new
        return
    old_parts = _parts(old) or {}
    if list(old_parts) != list(new_parts):
        yield path, list(new_parts)
    for name, part in new_parts.items():
        if name not in old_parts or old_parts[name] is not part:
            yield from changed_fields(old_parts.get(name, ...), part, (*path, name))


def with_field_of(target: Any, source: Any, path: FieldPath) -> Any:
    """A copy of `target` with one field taken from `source`. If either lacks it, its nearest parent is taken."""
    if not path:
        return source
    name = path[0]
    own = _parts(target) or {}
    other = _parts(source) or {}
    if name not in own or name not in other:
        return source
    part = with_field_of(own[name], other[name], path[1:])
    if isinstance(target, Struct):
        return replace(target, **{str(name): part})
    return {**own, name: part}


def fields_read(code: Callable[[Campaign], object], campaign: Campaign, among: Collection[FieldPath]) -> set[FieldPath]:
    """Which of these fields the code reads, found by running it on a copy that notes each read."""
    read: set[FieldPath] = set()
    parents = {path[:length] for path in among for length in range(len(path))}

    def watched(value: Any, path: FieldPath) -> Any:
        parts = _parts(value) if path in parents else None
        if parts is None:
            return value
        parts = {name: watched(part, (*path, name)) for name, part in parts.items()}
        if not isinstance(value, Struct):
            return parts
        return _watching_class(type(value))(**parts, on_read=lambda name: read.add((*path, name)))

    with suppress(Refusal):
        code(watched(campaign, ()))
    # An item of a mapping counts as read when the mapping is.
    return {path for path in among if path in read or (path[:-1] in read and _is_item(campaign, path))}


def _is_item(campaign: Campaign, path: FieldPath) -> bool:
    parent: object = campaign
    for name in path[:-1]:
        parent = (_parts(parent) or {}).get(name)
    return isinstance(parent, dict)


@cache
def _watching_class(record: type[Struct]) -> type[Struct]:
    """A subclass that calls its `on_read` with the name of each field that is read."""
    names = frozenset(record.__struct_fields__)

    def get_attribute(self: Struct, name: str) -> object:
        if name in names:
            object.__getattribute__(self, "on_read")(name)
        return object.__getattribute__(self, name)

    namespace = {"__getattribute__": get_attribute}
    return msgspec.defstruct(record.__name__, ["on_read"], bases=(record,), namespace=namespace, kw_only=True)
