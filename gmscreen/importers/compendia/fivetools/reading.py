"""Reading the `monster` and `spell` lists of 5etools files."""

from contextlib import suppress
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.importers.compendia.fivetools.copies import Originals
from gmscreen.importers.compendia.fivetools.monsters import read_monster
from gmscreen.importers.compendia.fivetools.spells import spell_entry
from gmscreen.importers.compendia.spells import check_spell_count, finish_with_spells
from gmscreen.importers.draft import check_count
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at
from gmscreen.importers.reading import CharactersRead, Progress, quoted
from gmscreen.rules.ruleset import RuleSet

_MONSTER_KEYS = {"name", "source", "ac", "str"}
_SUPPORTING_LISTS = ("legendaryGroup", "monsterTemplate", "monsterFluff", "spellFluff")
_SPELL_KEYS = {"name", "level", "school", "entries"}


def read_fivetools(
    documents: list[Any], rules: RuleSet, progress: Progress, neighbours: Originals | None = None
) -> CharactersRead | None:
    """Reads whole files, or entries that were copied out of one. None if they hold no creature or spell.

    `neighbours` has the entries of the files that are imported with these.
    """
    monsters = _gathered(documents, "monster", _MONSTER_KEYS)
    spell_entries = _gathered(documents, "spell", _SPELL_KEYS)
    if not monsters and not spell_entries:
        serves_others = any(objects_at(each, key) for each in documents for key in _SUPPORTING_LISTS)
        return CharactersRead(()) if neighbours and serves_others else None
    check_count(len(monsters))
    check_spell_count(len(spell_entries))
    originals = Originals(lambda: [*documents, {"monster": monsters, "spell": spell_entries}], neighbours)
    entries = [*(("monster", each) for each in monsters), *(("spell", each) for each in spell_entries)]
    drafts = []
    spells = []
    warnings: list[str] = []
    for place, (kind, entry) in enumerate(entries):
        progress(place, len(entries))
        its_warnings: list[str] = []
        try:
            whole = originals.resolved(kind, entry, its_warnings)
            if kind == "monster":
                if whole.keys().isdisjoint(("ac", "hp", "str")):
                    raise Refusal("it has no armor class, hit points or scores.")
                group = _legendary_group(whole, originals, its_warnings)
                drafts.append(read_monster(whole, group, rules, its_warnings))
            elif spell := spell_entry(whole).to_spell(warnings):
                spells.append(spell)
                warnings += [f"{spell.name}: {warning}" for warning in its_warnings]
        except Refusal as refusal:
            warnings.append(f"{quoted(text_at(entry, 'name'))} is left out: {refusal}")
        except RecursionError:
            warnings.append(f"{quoted(text_at(entry, 'name'))} is left out: it is nested too deeply.")
    return finish_with_spells(drafts, spells, warnings)


def _legendary_group(monster: Json, originals: Originals, warnings: list[str]) -> Json:
    pointer = object_at(monster, "legendaryGroup")
    if not pointer:
        return {}
    with suppress(Refusal):
        if group := originals.find("legendaryGroup", pointer):
            return originals.resolved("legendaryGroup", group, warnings)
    warnings.append(f"its lair is left out: the legendary group {quoted(pointer.get('name'))} is not among the files.")
    return {}


def _gathered(documents: list[Any], key: str, telltale_keys: set[str]) -> list[Json]:
    entries = []
    for document in documents:
        if not isinstance(document, dict):
            continue
        if isinstance(document.get(key), list):
            entries += objects_at(document, key)
        elif telltale_keys <= document.keys():
            entries.append(document)
    return entries
