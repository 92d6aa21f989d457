"""A kind of creature: a stat block as data."""

from gmscreen.model.powers import Repertoire
from gmscreen.rules.record import Count, Prose, Record
from gmscreen.rules.sheet import Sheet


class Particulars(Record, frozen=True):
    """What a block says of a creature beside its figures and powers."""

    type: str = ""  # in lower case, such as "dragon"
    challenge: str = ""  # as printed, such as "1/4". Where creatures have levels instead, it is the level.
    xp: Count | None = None
    senses: str = ""
    source: str = ""  # the book or file
    is_stand_in: bool = False  # Its figures are our own, and no rulebook's.


class Kind(Record, frozen=True):
    """A campaign holds its own copy of each kind that it uses. Each creature starts with a copy of the sheet."""

    name: str
    sheet: Sheet = Sheet()
    repertoire: Repertoire = Repertoire()
    particulars: Particulars = Particulars()
    text: Prose = ""  # the whole block
