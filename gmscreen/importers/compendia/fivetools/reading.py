"""Reading the `monster` and `spell` lists of 5etools files."""

from typing import Any

from gmscreen.errors import Refusal
from gmscreen.importers.compendia.fivetools.copies import Originals
from gmscreen.importers.compendia.fivetools.monsters import read_monster
from gmscreen.importers.compendia.fivetools.spells import spell_entry
from gmscreen.importers.compendia.spells import check_spell_count, finish_with_spells
from gmscreen.importers.draft import check_count
from gmscreen.importers.json_values import Json, objects_at, text_at
from gmscreen.importers.reading import CharactersRead, Progress, quoted
from gmscreen.rules.ruleset import RuleSet

_MONSTER_KEYS = {"name", "source", "ac", "str"}
_SPELL_KEYS = {"name", "level", "school", "entries"}


def read_fivetools(documents: list[Any], rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads whole files, or entries that were copied out of one. None if they hold no creature or spell."""
    monsters = _gathered(documents, "monster", _MONSTER_KEYS)
    spell_entries = _gathered(documents, "spell", _SPELL_KEYS)
    if not monsters and not spell_entries:
        return None
    check_count(len(monsters))
    check_spell_count(len(spell_entries))
    groups = {text_at(group, "name"): group for each in documents for group in objects_at(each, "legendaryGroup")}
    work = [(True, Originals(monsters), monsters), (False, Originals(spell_entries), spell_entries)]
    entries = [(is_monster, originals, entry) for is_monster, originals, listed in work for entry in listed]
    drafts = []
    spells = []
    warnings: list[str] = []
    for place, (is_monster, originals, entry) in enumerate(entries):
        progress(place, len(entries))
        its_warnings: list[str] = []
        try:
            whole = originals.resolved(entry, its_warnings)
            if is_monster:
                group = groups.get(text_at(whole, "legendaryGroup", "name"), {})
                drafts.append(read_monster(whole, group, rules, its_warnings))
            elif spell := spell_entry(whole).to_spell(warnings):
                spells.append(spell)
                warnings += [f"{spell.name}: {warning}" for warning in its_warnings]
        except Refusal as refusal:
            warnings.append(f"{quoted(text_at(entry, 'name'))} is left out: {refusal}")
        except RecursionError:
            warnings.append(f"{quoted(text_at(entry, 'name'))} is left out: it is nested too deeply.")
    return finish_with_spells(drafts, spells, warnings)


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
