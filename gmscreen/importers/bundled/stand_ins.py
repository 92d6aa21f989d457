"""The creatures and spells that we wrote ourselves, from `assets/library/`. No figure in them is a rulebook's."""

import tomllib

import msgspec
from msgspec.structs import replace

from gmscreen.folders import ASSETS
from gmscreen.importers.blocks.stat_blocks import read_named_blocks
from gmscreen.importers.draft import finish
from gmscreen.importers.reading import CharactersRead, ignore_progress
from gmscreen.model.powers import Spell
from gmscreen.rules.ruleset import RuleSet

SOURCE = "GM Screen stand-in"


def read_stand_ins(rules: RuleSet) -> CharactersRead:
    """The creatures are stat blocks with an empty line between them, each under its name."""
    blocks = [(block.partition("\n")[0], block) for block in _text(rules, "creatures.txt").split("\n\n")]
    warnings: list[str] = []
    drafts = read_named_blocks(blocks, rules, warnings, ignore_progress)
    for draft in drafts:
        draft.particulars = replace(draft.particulars, source=SOURCE, is_stand_in=True)
    return replace(finish(drafts, warnings), spells=_spells(rules))


def _spells(rules: RuleSet) -> tuple[Spell, ...]:
    spells = [
        {**fields, "name": name, "source": SOURCE, "power": {**fields["power"], "name": name}}
        for name, fields in tomllib.loads(_text(rules, "spells.toml")).items()
    ]
    return msgspec.convert(spells, tuple[Spell, ...])


def _text(rules: RuleSet, part: str) -> str:
    return (ASSETS / "library" / f"{rules.bundle}-{part}").read_text(encoding="utf-8")
