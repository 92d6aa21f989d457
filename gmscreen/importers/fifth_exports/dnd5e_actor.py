"""The stored values of a Foundry dnd5e actor, as its active effects change them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.json_values import Json, objects_at, system_of, text_at, value_at, whole_at
from gmscreen.importers.reading import quoted

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_WORN_TYPES = ("equipment", "weapon", "consumable", "tool", "container", "backpack")


class Change(NamedTuple):
    priority: int
    mode: str
    value: Any


class Actor:
    """A Foundry dnd5e actor's data, looked up by Foundry's own paths without `system.` in front."""

    def __init__(self, document: Json, draft: CharacterDraft) -> None:
        self.document = document
        self.draft = draft
        self.system = system_of(document)
        self.items = objects_at(document, "items")
        self.known: dict[str, int] = {}  # what a formula's @ references stand for
        self.unsure: set[str] = set()  # the paths of which some part could not be worked out
        self._changes: dict[str, list[Change]] = defaultdict(list)
        self._read: set[str] = set()
        for effect in self._active_effects():
            for path, change in changes_of(effect):
                self._changes[path].append(change)

    def items_of(self, kind: str) -> list[Json]:
        return [system_of(item) for item in self.items if item.get("type") == kind]

    def has_item(self, name: str) -> bool:
        return any(item.get("name") == name for item in self.items)

    def is_changed(self, path: str) -> bool:
        return bool(self._changes.get(path))

    def warn_of_unused_changes(self) -> None:
        for path in sorted(self._changes.keys() - self._read):
            # Advantage is kept under `roll`, and changes no total.
            if path.startswith(("abilities.", "skills.", "bonuses.abilities.")) and ".roll." not in path:
                self.draft.warn(f"an effect on {quoted(path)} is left out.")

    def word(self, path: str) -> str:
        self._read.add(path)
        if changes := self._changes.get(path):
            return str(max(changes, key=lambda change: change.priority).value)
        return text_at(self.system, *path.split("."))

    def words(self, path: str) -> list[str]:
        """A set of words, such as the resistances. An effect adds one, or with a minus takes one away."""
        stored = value_at(self.system, *path.split("."))
        held = [word for word in stored if isinstance(word, str)] if isinstance(stored, list) else []
        for change in sorted(self._changes.get(path, ()), key=lambda change: change.priority):
            word = str(change.value).strip()
            if word.startswith("-"):
                held = [each for each in held if each != word[1:]]
            else:
                held = [word] if change.mode == "override" else [*held, word]
        return list(dict.fromkeys(held))

    def roll_modes(self, path: str) -> list[int]:
        """The sources of advantage (1) and disadvantage (-1) on a roll."""
        modes = [whole_at(self.system, *path.split("."))]
        for change in sorted(self._changes.get(path, ()), key=lambda change: change.priority):
            modes = [whole_at(change.value), *(() if change.mode == "override" else modes)]
        return [mode for mode in modes if mode and abs(mode) == 1]

    def flag(self, name: str) -> bool:
        """Whether one of the sheet's special traits is on."""
        if changed := self.word(f"flags.dnd5e.{name}"):
            return changed.lower() not in ("false", "0")
        return bool(value_at(self.document, "flags", "dnd5e", name))

    def number(self, path: str, unset: float = 0) -> float:
        """What cannot be worked out is left out, with a warning."""
        self._read.add(path)
        stored = value_at(self.system, *path.split("."))
        number = unset if stored in (None, "") else self._work_out(path, stored)
        if number is None:
            number = unset
        for change in sorted(self._changes.get(path, ()), key=lambda change: change.priority):
            amount = self._work_out(path, change.value)
            if amount is not None:
                number = changed_number(number, change.mode, amount)
        return max(-1e9, min(number, 1e9))

    def whole(self, *paths: str) -> int:
        """The sum of the numbers at these paths."""
        return sum(math.floor(self.number(path)) for path in paths)

    def _work_out(self, path: str, formula: Any) -> float | None:
        number = work_out(formula, self.known)
        if number is None and path not in self.unsure:
            self.unsure.add(path)
            self.draft.warn(f"{quoted(formula)} in {path} is no fixed number, so it is left out.")
        return number

    def _active_effects(self) -> list[Json]:
        items_by_id = {text_at(item, "_id"): item for item in self.items}
        effects = []
        copied_from = set()
        for effect in objects_at(self.document, "effects"):
            origin = text_at(effect, "origin").partition("Item.")[2].partition(".")[0]
            item = items_by_id.get(origin) if origin else None
            if item is not None:
                copied_from.add(origin)
            if item is None or is_in_use(item):
                effects.append(effect)
        # Old versions copy an item's effects to the actor, and they must not count twice.
        for item in self.items:
            if is_in_use(item) and text_at(item, "_id") not in copied_from:
                effects += [effect for effect in objects_at(item, "effects") if effect.get("transfer")]
        return [effect for effect in effects if not effect.get("disabled") and effect.get("type") != "enchantment"]


def changes_of(effect: Json) -> Iterator[tuple[str, Change]]:
    """Each change of an effect, with the path that it changes."""
    modes = dict(enumerate(_MODES))
    for change in objects_at(effect, "changes") or objects_at(effect, "system", "changes"):
        path = text_at(change, "key").removeprefix("system.").removeprefix("data.")
        mode = text_at(change, "type") or modes.get(whole_at(change, "mode") or 0, "custom")
        priority = whole_at(change, "priority")
        if priority is None:
            priority = 10 * _MODES.index(mode if mode in _MODES else "add")
        yield path, Change(priority, mode, change.get("value"))


def has_property(details: Json, code: str) -> bool:
    properties = details.get("properties")
    if isinstance(properties, list):
        return code in properties
    return bool(value_at(properties, code))


def is_in_use(item: Json) -> bool:
    """Whether the item is equipped and attuned, as far as it needs to be."""
    details = system_of(item)
    if item.get("type") in _WORN_TYPES and not details.get("equipped"):
        return False
    return not lacks_attunement(details)


def lacks_attunement(details: Json) -> bool:
    # Old versions write 1 for “required” and 2 for “attuned”.
    return details.get("attunement") in (1, "required") and not details.get("attuned")


def changed_number(number: float, mode: str, amount: float) -> float:
    match mode:
        case "multiply":
            return number * amount
        case "subtract":
            return number - amount
        case "downgrade":
            return min(number, amount)
        case "upgrade":
            return max(number, amount)
        case "override":
            return amount
    return number + amount
