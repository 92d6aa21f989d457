"""The creatures and spells that come with each rule set."""

from gmscreen.importers.reading import CharactersRead
from gmscreen.rules.ruleset import RuleSet


def read_bundled(rules: RuleSet) -> CharactersRead:
    return CharactersRead(())
