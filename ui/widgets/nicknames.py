"""Short forms of names, for where a whole party must fit on a line.

A short form always shows that it is one, by a full stop or an ellipsis, so it is never taken for another name.
Only a description in brackets is dropped without a mark, since what is left is the whole name.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtGui import QFontMetrics

from gmscreen.model.character import Character

from .text import short

_TITLES = frozenset(
    """the old young big little sir dame lord lady master mistress brother sister father mother captain sergeant
    commander king queen prince princess baron count duke elder steward reeve widow dr mr mrs
    high grand inquisitor grandmother grandfather""".split()  # noqa: SIM905
)
_JOINING = frozenset(("the", "of", "with", "in"))
_ASIDE = re.compile(r" [-–—/] |: | (?=\()")  # as in “Varn - Wolf Form”, which is shortened like “Varn, Wolf Form”
_DESCRIBED = re.compile(r"(.+?) \([^()]+\)")
_SHORT_ENOUGH = 12
_LONGEST = 14


def nicknames(names: Iterable[str]) -> dict[str, str]:
    """A short form for each name that could stand for none of the others: K. guard 3 for Kobold guard 3."""
    forms = {name: _short_forms(name) for name in names}
    uses = Counter(form.casefold() for name, own in forms.items() for form in {name, *own})
    chosen = {}
    for name, own in forms.items():
        distinct = (form for form in own if uses[form.casefold()] == 1 and len(form) < len(name))
        chosen[name] = name if len(name) <= _SHORT_ENOUGH else next(distinct, name)
    return chosen


def nicknames_of(characters: Iterable[Character]) -> dict[int, str]:
    by_id = {who.id: who.name for who in characters}
    short_names = nicknames(by_id.values())
    return {who: short_names[name] for who, name in by_id.items()}


def name_within(name: str, metrics: QFontMetrics, width: int) -> str:
    """A name for a row of this width. One that is too long loses its description in brackets, and not half of it."""
    described = _DESCRIBED.fullmatch(name)
    return f"{described[1]}…" if described and metrics.horizontalAdvance(name) > width else name


@lru_cache(maxsize=1024)
def _short_forms(name: str) -> tuple[str, ...]:
    """The ways to shorten a name, the best first."""
    words = _ASIDE.sub(", ", name).split()
    number = f" {words.pop()}" if len(words) > 1 and words[-1].isdigit() else ""
    elided = short(name, _LONGEST)
    if len(words) < 2:
        return (elided,)
    first, second, *_ = words
    is_phrase = any("," in word for word in words) or bool(_JOINING.intersection(words[1:]))
    is_titled = first.lower().strip(".") in _TITLES
    if is_phrase and is_titled:
        forms = [f"{_cut(first, 1)} {second.strip(',')}…"]
    elif is_phrase and (second in _JOINING or first.endswith(",")):
        forms = [f"{first.strip(',')}…", f"{first}… {words[-1]}"]
    elif is_phrase and second.islower():
        forms = [f"{_cut(first, 4)} {second.strip(',')}…"]
    elif not is_phrase and (number or is_titled or words[-1].islower()):
        # A description, such as Smoldering skeleton, ends in what it is.
        letters = (1, 4) if number or is_titled else (4,)
        initials = "".join(f"{word[0]}. " for word in words[1:-1])
        forms = [f"{_cut(first, many)} {initials}{short(words[-1], _LONGEST)}" for many in letters]
    else:
        forms = [f"{short(first, _LONGEST)} {second[:many]}." for many in (1, 3)]
    if (described := _DESCRIBED.fullmatch(name)) and len(described[1]) <= _LONGEST:
        forms.insert(0, described[1])
    return (*(form + number for form in forms), elided)


def _cut(word: str, letters: int) -> str:
    return word if len(word) <= letters + 1 else f"{word[:letters]}."
