"""Telling the name of a creature from goods, things and other words."""

import re
from collections.abc import Collection

from gmscreen import names
from gmscreen.importers.adventure.vocabulary import CREATURES
from gmscreen.importers.plurals import singular
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import loose_name

WORD = r"[^\W\d_][\w’'-]{0,30}"


NAME = rf"(?P<name>{WORD}(?: {WORD}){{0,4}})"


_STOP_WORDS = """
    a an the of and or to in on at by for from with is are was were has have had who that which if as per more other
    these those their his her its feet foot ft squares square miles rounds round minutes hours days years times gp sp
    damage dead slain stuffed carved painted toy stone wooden hp points will can may when while where
    after against behind below beneath beside besides before beyond inside meanwhile near once past then unlike
"""


NOT_IN_A_NAME = frozenset(_STOP_WORDS.split())


_THING_WORDS = """
    corpse body skull head statue statuette figurine bone skin pelt egg tooth teeth cage mask carcass uniform
    costume post room tower hole trap nest web cloak robe lair den camp track carving idol claw scale banner shield
    sword dagger arrow spear helmet coin door
"""


THINGS = frozenset(_THING_WORDS.split())


_GOODS_WORDS = """
    barrel bed bolt book bottle box chair chest crate flask gem gold key piece potion ration ring sack scroll silver
    table torch vial wand
"""


GOODS = frozenset(_GOODS_WORDS.split())


_PASSING_STATES = re.compile(
    r"^(?:(?:regular|wounded|sleeping|hungry|bored|drunk|angry|armed|hidden|more|lone|single|solitary|additional"
    r"|extra|greedy|nervous|frightened|terrified|tired|starving|surviving|remaining) )+",
    re.I,
)


_NOBODY_WORDS = """
    dead animals plants players characters heroes pcs adventurers none npcs nobody someone everyone everything nothing
    she there what
"""


NOBODY = frozenset(_NOBODY_WORDS.split()) | NOT_IN_A_NAME | {"this", "treasure", "it"}


def has_goods(line: str) -> bool:
    """Whether it names goods, or ends in a thing as “orc skulls” does and “bone devils” does not."""
    words = [singular(word) for word in re.findall(r"[^\W\d_]{2,}", line.lower())]
    return not GOODS.isdisjoint(words) or not THINGS.isdisjoint(words[-1:])


def is_creature(name: str, known: Collection[str]) -> bool:
    if name.endswith(("'s", "’s")):
        return False
    one = names.fold(singular(name))
    return loose_name(one) in known or one.partition(" of ")[0].rpartition(" ")[2] in CREATURES


def group_of(name: str, count: int) -> Occupants:
    name = _PASSING_STATES.sub("", name)
    return Occupants(singular(name) if count > 1 else name, count)
