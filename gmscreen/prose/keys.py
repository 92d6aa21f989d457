"""The keys by which a scene remembers how each check in its text went.

A key is what the check is, and the words around it: “search 15|a loose stone hides|0”. So it does not move when the
text changes elsewhere. Where those very words have changed, a check keeps the old key that is most like its own.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from gmscreen.names import fold
from gmscreen.prose.checks import WrittenCheck

_WORDS_AROUND = 5
_LETTERS_AROUND = 80
_ALIKE = 0.5  # the share of an old key's words that must still be there


class _CheckKey(NamedTuple):
    what: str
    around: str
    repeat: str  # tells apart those that are alike in all else


def keys_of(text: str, checks: Sequence[WrittenCheck], remembered: Collection[str]) -> list[str]:
    """A key for each of the checks that were found in `text`. `remembered` are the keys that the scene has."""
    keys = list(_fresh_keys(text, tuple(checks)))
    known = set(keys)
    for old in remembered:
        if old in known:
            continue
        same_check = old.partition("|")[0] + "|"
        likeness = {
            place: _likeness(old, key)
            for place, key in enumerate(keys)
            if key.startswith(same_check) and key not in remembered
        }
        if likeness and max(likeness.values()) >= _ALIKE:
            keys[max(likeness, key=likeness.__getitem__)] = old
    return keys


@lru_cache(maxsize=64)
def _fresh_keys(text: str, checks: tuple[WrittenCheck, ...]) -> tuple[str, ...]:
    seen: Counter[tuple[str, str]] = Counter()
    keys = []
    for check in checks:
        what = f"{fold(' '.join(check.skills))} {check.dc}"
        around = _around(text, check)
        keys.append("|".join(_CheckKey(what, around, str(seen[what, around]))))
        seen[what, around] += 1
    return tuple(keys)


def _around(text: str, check: WrittenCheck) -> str:
    before = text[max(0, check.start - _LETTERS_AROUND) : check.start].rpartition("\n")[2]
    after = text[check.end : check.end + _LETTERS_AROUND].partition("\n")[0]
    return " ".join((*fold(before).split()[-_WORDS_AROUND:], *fold(after).split()[:_WORDS_AROUND]))


def _likeness(old: str, new: str) -> float:
    if old.count("|") != new.count("|"):
        return 0
    was = _CheckKey(*old.split("|"))
    now = _CheckKey(*new.split("|"))
    words = set(was.around.split())
    return len(words.intersection(now.around.split())) / len(words) if words else _ALIKE
