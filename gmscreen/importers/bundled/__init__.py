"""The creatures and spells that come with each rule set."""

from gmscreen.importers.reading import CharactersRead
from gmscreen.rules.ruleset import RuleSet


def read_bundled(rules: RuleSet) -> CharactersRead:
    if rules.bundle == "srd-5.2.1":
        from gmscreen.importers.bundled.fifth import read_srd

        return read_srd(rules)
    from gmscreen.importers.bundled.stand_ins import read_stand_ins

    return read_stand_ins(rules)
