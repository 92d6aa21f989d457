"""Tells which program wrote a JSON file, and hands each character in it to the reader for that program."""

import json
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.importers.compendia.fivetools.copies import Originals
from gmscreen.importers.compendia.fivetools.reading import read_fivetools
from gmscreen.importers.draft import CharacterDraft, check_count, finish
from gmscreen.importers.fifth_exports.beyond import is_beyond, read_beyond
from gmscreen.importers.fifth_exports.dnd5e import is_dnd5e, read_dnd5e
from gmscreen.importers.foundry import is_d35e, read_d35e
from gmscreen.importers.json_values import object_at, system_of, text_at
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.rules.ruleset import RuleSet

_WHAT_IS_READ = (
    "As JSON, GM Screen reads actors of Foundry's D35E and dnd5e systems, and D&D Beyond characters. "
    "It also reads the creatures and spells of 5etools."
)


def read_json(text: str, rules: RuleSet, progress: Progress, neighbours: Originals | None = None) -> CharactersRead:
    """Reads a 5etools file, one character, a list of them, or a Foundry pack, which has one to a line."""
    entries = json_entries(text)
    if compendium := read_fivetools(entries, rules, progress, neighbours):
        return compendium
    check_count(len(entries))
    drafts = []
    warnings = []
    for index, entry in enumerate(entries):
        progress(index, len(entries))
        if draft := _read_entry(entry, rules):
            drafts.append(draft)
        else:
            warnings.append(f"Entry {index + 1} is left out: it is {_what_it_is(entry)}.")
    if not drafts:
        raise Refusal(f"This JSON is {_what_it_is(entries[0] if entries else None)}. {_WHAT_IS_READ}")
    return finish(drafts, warnings)


def json_entries(text: str) -> list[Any]:
    decoder = json.JSONDecoder()
    entries: list[Any] = []
    end = len(text.rstrip())
    position = 0
    while position < end:
        if text[position].isspace():
            position += 1
            continue
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Refusal(f"This JSON is cut short or damaged at line {error.lineno}. Export it again.") from None
        except (RecursionError, ValueError):
            raise Refusal("This JSON is nested too deeply, or holds too long a number, to be a character.") from None
        entries += document if isinstance(document, list) else [document]
    return entries


def _read_entry(entry: Any, rules: RuleSet) -> CharacterDraft | None:
    for character in (entry, object_at(entry, "data"), object_at(entry, "character")):
        if is_beyond(character):
            return read_beyond(character, rules)
    # Only newer exports say which system they are from.
    system_name = text_at(entry, "_stats", "systemId") or text_at(entry, "flags", "exportSource", "system")
    if system_name in ("", "dnd5e") and is_dnd5e(entry, is_declared=bool(system_name)):
        return read_dnd5e(entry, rules)
    if system_name.lower() in ("", "d35e") and is_d35e(entry):
        return read_d35e(entry, rules)
    return None


def _what_it_is(entry: Any) -> str:
    if object_at(system_of(entry), "abilities"):
        return "not an actor that can be read, but one of another game or kind"
    return "not an actor or a character that can be read"
