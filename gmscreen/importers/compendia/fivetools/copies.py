"""5etools' `_copy`: an entry that is another, with changes and templates."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.importers.compendia.fivetools.changes import apply_change
from gmscreen.importers.compendia.fivetools.entries import as_list
from gmscreen.importers.compendia.fivetools.variables import with_variables_filled
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, value_at
from gmscreen.importers.reading import quoted

_LISTS = ("monster", "spell", "legendaryGroup", "monsterTemplate")
_TEXT_KEYS = (
    *("action", "bonus", "reaction", "trait", "legendary", "mythic", "variant", "spellcasting"),
    *("actionHeader", "bonusHeader", "reactionHeader", "legendaryHeader", "mythicHeader"),
)
# A copy has these of its original only if its `_preserve` asks for them.
_NOT_INHERITED = ("legendaryGroup", "variant")
_LONGEST_CHAIN = 10
_LARGEST_ENTRY = 200_000  # characters
_MOST_CHANGES = 50


class Originals:
    """The entries that others may point to. `load` gives the documents, and is not called until one is needed."""

    def __init__(self, load: Callable[[], Iterable[Any]], fallback: "Originals | None" = None) -> None:
        self._load = load
        self._fallback = fallback

    @cached_property
    def _entries(self) -> dict[tuple[str, str, str], Json]:
        entries: dict[tuple[str, str, str], Json] = {}
        for document in self._load():
            for kind in _LISTS:
                for entry in objects_at(document, kind):
                    entries.setdefault(_key(kind, entry), entry)
        return entries

    def find(self, kind: str, pointer: Any) -> Json | None:
        """The entry of the list `kind` that has the pointer's name and source."""
        found = self._entries.get(_key(kind, pointer))
        return self._fallback.find(kind, pointer) if found is None and self._fallback else found

    def resolved(self, kind: str, entry: Json, warnings: list[str], depth: int = 0) -> Json:
        """The entry made whole. It is refused if its original is missing."""
        copy = object_at(entry, "_copy")
        if not copy:
            return entry
        original = self.find(kind, copy)
        if original is None:
            name = quoted(text_at(copy, "name"))
            raise Refusal(f"it is a copy of {name}, which is not in this file. Import a folder that holds both.")
        if depth > _LONGEST_CHAIN:
            raise Refusal("it is a copy of a copy, with no original.")
        merged = _inherited(self.resolved(kind, original, warnings, depth + 1), copy)
        templates = self._templates(copy, warnings, depth)
        for template in templates:
            merged |= object_at(template, "_root")
        whole = {key: value for key, value in (merged | entry).items() if value is not None and key != "_copy"}
        # A template's variables are those of the creature that takes it, so they wait until then.
        changes = [change for each in (copy, *templates) for change in _changes(each)]
        if kind == "monster":
            changes = [(key, with_variables_filled(change, whole, warnings)) for key, change in changes]
        _apply_all(changes, whole, warnings)
        return whole

    def _templates(self, copy: Json, warnings: list[str], depth: int) -> list[Json]:
        """What each of the copy's templates does. Older files name one, as `_trait`."""
        found = []
        for pointer in (objects_at(copy, "_templates") + as_list(copy.get("_trait")))[:_LONGEST_CHAIN]:
            template = self.find("monsterTemplate", pointer) if depth <= _LONGEST_CHAIN else None
            if template is None or value_at(template, "_copy", "_templates") or value_at(template, "_copy", "_trait"):
                name = quoted(text_at(pointer, "name"))
                warnings.append(f"the template {name} is not among the files, and is not applied. Check its figures.")
            else:
                found.append(object_at(self.resolved("monsterTemplate", template, warnings, depth + 1), "apply"))
        return found


def _key(kind: str, entry: Any) -> tuple[str, str, str]:
    return kind, text_at(entry, "name").casefold(), text_at(entry, "source").casefold()


def _inherited(original: Json, copy: Json) -> Json:
    preserved = object_at(copy, "_preserve")
    lost = [key for key in _NOT_INHERITED if key not in preserved and "*" not in preserved]
    return {key: value for key, value in original.items() if key not in lost}


def _changes(holder: Json) -> list[tuple[str, Any]]:
    return [(key, change) for key, each in object_at(holder, "_mod").items() for change in as_list(each)]


def _apply_all(changes: list[tuple[str, Any]], whole: Json, warnings: list[str]) -> None:
    if len(changes) > _MOST_CHANGES:
        raise Refusal(f"it makes more than {_MOST_CHANGES} changes to its original.")
    for key, change in changes:
        _check_size(whole)
        targets = [each for each in _TEXT_KEYS if each in whole] if key == "*" else [key]
        if [target for target in targets if not apply_change(change, whole, target)]:
            mode = text_at(change, "mode") or change
            warnings.append(f"the change {quoted(mode)} to its original is not applied, so check it.")
    _check_size(whole)


def _check_size(entry: Json) -> None:
    if len(repr(entry)) > _LARGEST_ENTRY:
        raise Refusal("it is a copy that is far larger than any stat block.")
