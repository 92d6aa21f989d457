"""The dice that a text names, such as 2d6 + 3."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.rules.dice import expression

_DIE = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)(?:k[hl][0-9]{1,2})?"
_TIMES = r"(?: ?[x×] ?[1-9][0-9]{0,2}(?:,?000|0)?(?![0-9]))?"
# A dash with spaces round it is punctuation when words follow, as in "1d6 - 2 goblins flee".
_MORE = rf"(?: ?\+ ?|[-−–]| [-−–] (?![0-9]{{1,4}} ?[a-zA-Z]))(?:{_DIE}|[0-9]{{1,4}})(?![^\W_]|/level| per level)"
_DICE = re.compile(rf"(?<![^\W_])(?<![#=])(?<!\w-(?=[dD])){_DIE}{_TIMES}(?![^\W_])(?:{_MORE}){{0,6}}")
_ORDINARY = re.compile(r"[1-9]?d(?:[2346]|8|10|12|20|100)(?:[+-][0-9]{1,2})?")
_MAP_KEY = re.compile(r"D[0-9]+")


class WrittenDice(NamedTuple):
    start: int
    end: int
    expression: str


def find_dice(text: str) -> list[WrittenDice]:
    """The dice in a text that can be rolled, in order. “D4” alone is taken for a room's key."""
    found = []
    for dice in _DICE.finditer(text):
        written = re.sub("[−–]", "-", re.sub("[x×]", "*", re.sub("[ ,]", "", dice[0].lower())))
        if not _MAP_KEY.match(dice[0]) and _can_be_rolled(written):
            found.append(WrittenDice(dice.start(), dice.end(), written))
    return found


@lru_cache(maxsize=1024)
def _can_be_rolled(written: str) -> bool:
    if _ORDINARY.fullmatch(written):
        return True  # without loading the parser, which would slow the start
    try:
        expression(written)
    except Refusal:
        return False
    return True
