"""The powers, traits and particulars in the text of one stat block, whatever its edition."""

from gmscreen.errors import Refusal
from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.fifth_blocks.reading import read_fifth_blocks
from gmscreen.importers.older_powers.reading import read_older_powers
from gmscreen.importers.reading import ignore_progress
from gmscreen.model.kinds import Particulars
from gmscreen.model.powers import Repertoire
from gmscreen.rules.ruleset import RuleSet


def repertoire_of(text: str, rules: RuleSet) -> tuple[Repertoire, Particulars]:
    """Reads a whole block, or free text such as “Bite +5 melee (1d6+4)”. No text is refused."""
    try:
        fifth = read_fifth_blocks(text, rules, ignore_progress)
    except Refusal:
        fifth = None
    if fifth and fifth.characters[0].repertoire.powers:
        return fifth.characters[0].repertoire, fifth.characters[0].particulars
    older = read_older_powers(cleaned(text))
    return older.repertoire, older.particulars
