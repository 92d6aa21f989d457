"""The creatures and spells that come with a rule set, read once."""

from functools import cache

from gmscreen.importers.bundled import read_bundled
from gmscreen.library.own_file import Contents
from gmscreen.rules.sets import rule_set


@cache
def bundled(rules_name: str) -> Contents:
    reading = read_bundled(rule_set(rules_name))
    return Contents(kinds=tuple(each.as_kind() for each in reading.characters), spells=reading.spells)
